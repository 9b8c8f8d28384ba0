"""A tournament over many threads on the real process, through kills and lost threads."""

import asyncio
import random
import re
import sqlite3
from contextlib import closing, suppress

from bot.store.audit import audit
from tests.field import MIX, Field
from tests.process import checks
from tests.process.house import SOAK, eventually

PLAYERS, KILLS = (60, 50) if SOAK else (9, 2)
WILD = MIX | {"All-in": 30, "Call": 30}


async def start(rig, house, size, **options):
    field = Field(rig, size)
    await house.bot.start()
    await field.enter(betting="no-limit", **options)
    await rig.press(field.users[0], field.lobby, "Deal")
    return field


async def a_move_between_tables(house, seconds):
    """Return as soon as one is on disk, which is before Discord has heard of it."""

    def seating():
        with closing(sqlite3.connect(house.bot.database)) as db:
            seats = "tables, json_each(CAST(state AS TEXT), '$.seats')"
            return dict(db.execute(f"SELECT json_extract(value, '$.person.id'), tables.id FROM {seats}"))

    before = seating()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while all(before.get(player, table) == table for player, table in seating().items()):
                await asyncio.sleep(0.002)
            return True
    return False


async def test_a_field_plays_through_kills_to_the_right_prizes(rig, house, capsys):
    rig.wire.delay, chance, mid_move = 0.02, random.Random(0), 0
    field = await start(rig, house, PLAYERS, seats=6 if SOAK else 4)
    playing = asyncio.create_task(field.run())
    for kill in range(KILLS):
        field.mix = MIX | {"All-in": 0.25} if SOAK else WILD
        mid_move += await a_move_between_tables(house, chance.uniform(3, 8) if kill else 0.05)
        await house.bot.kill()
        assert house.books.tournaments
        assert (await house.bot.run("audit"))[0] == 0 if SOAK else (await audit(house.bot.database)).problems == []
        await house.bot.start()
    field.mix = WILD
    await rig.until(lambda: "One player has all the chips" in field.lobby.text, 600)
    playing.cancel()
    await rig.quiet()

    books = house.books
    prizes = [int(prize.replace(",", "")) for prize in re.findall(r"\*\*([\d,]+)\*\*", field.lobby.text)]
    wallets = sorted((wallet - 1900 for wallet, _ in books.chips.values()), reverse=True)
    assert (wallets[: len(prizes)], sum(wallets), books.tables) == (prizes, 100 * PLAYERS, {})
    assert mid_move and " ERROR " not in house.bot.log and rig.violations == []
    checks.assert_no_leaks(house.shown(), books)
    assert (await audit(house.bot.database)).problems == []
    if SOAK:
        with capsys.disabled():
            print(f"\n{PLAYERS} players, {KILLS} kills, {mid_move} mid-move, {len(books.finished)} hands.")


async def test_a_thread_that_goes_while_the_bot_is_off_is_replaced_and_a_blocked_name_is_left_out(rig, house):
    field = await start(rig, house, 9, name="Rude night")
    await rig.until(lambda: all(map(field.panel, field.users)))
    await house.bot.kill()
    gone, before = field.threads[0], house.books
    rig.delete_channel(gone)
    field.channel.guild.blocked_word = "Rude"
    await house.bot.start()
    await rig.until(lambda: len(field.threads) == 2 and checks.copies(rig, field.threads[1]), 30)
    assert house.books.tables[field.threads[1].id].hand == before.tables[gone.id].hand
    assert field.threads[1].name.startswith("Poker · Table")


async def test_without_the_permission_for_threads_at_the_start_everyone_gets_their_entry_back(rig, house):
    field = Field(rig, 9)
    await house.bot.start()
    await field.enter()
    rig.deny(field.channel, "create_public_threads")
    await rig.press(field.users[0], field.lobby, "Deal")
    await rig.until(
        lambda: "couldn't keep a thread open" in field.lobby.text and rig.sees(field.users[8], field.users[8].dm)
    )

    def refunded():
        assert set(house.books.chips.values()) == {(2000, 0)}

    await eventually(refunded)
