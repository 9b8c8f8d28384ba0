"""The process is killed, stopped, or started twice."""

import asyncio
import os
import random
import sqlite3
import time
from contextlib import closing
from itertools import cycle

import pytest

from tests import slow_disk
from tests.leaks import cards_in
from tests.process import checks
from tests.process.house import CALLERS, SOAK, eventually, soak_only

KILLS = 200 if SOAK else 4
GAMES = [
    ("start", {"chips": 100}),
    ("tournament", {"betting": "no-limit"}),
    ("start", {"betting": "pot-limit", "openers": "jacks"}),
    ("start", {"betting": "no-limit", "chips": 100}),
    ("tournament", {"speed": "turbo" if SOAK else "normal"}),
]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


async def test_kills_at_random_moments_lose_nothing_that_was_shown(rig, house, capsys):
    parties = house.gather(8 if SOAK else len(GAMES), 4, think=0.03, slash=0.2, panels=0.3, reopen=True)
    for party, game in zip(parties, cycle(GAMES)):
        party.command, party.start = game
    if slow_disk.AVAILABLE:  # So that moves share batches, and a kill often comes while one is being flushed.
        house.bot.environment |= slow_disk.slow_disk(house.bot.folder, 0.02)
    await house.start()
    crowd, chance, checked, extra = house.crowd, random.Random(1), 0, set()
    for _ in range(KILLS):
        crowd.resume()
        goal = crowd.presses + chance.randint(1, 100 if SOAK else 25)
        await rig.until(lambda goal=goal: crowd.presses >= goal, 60)
        await asyncio.sleep(chance.uniform(0, 0.03))
        await house.bot.kill()
        await crowd.pause()
        await rig.quiet(0.02)

        books = house.books
        checks.assert_kept(house.shown(checked), books)
        checked = time.monotonic()
        assert all(party.channel.id in books.tables for party in crowd.parties if party.command == "start")
        live = {copy.id for party in crowd.parties for copy in checks.copies(rig, party.channel)}
        extra |= live - set(books.boards.values())
        await house.bot.start()

    await crowd.play()
    await crowd.pause()
    await rig.quiet()
    if SOAK:
        with capsys.disabled():
            print(f"\n{KILLS} kills, {crowd.hands} hands, {crowd.presses} presses, {len(extra)} stray copies cleared.")
    await house.verify()
    checks.assert_kept([each for each in house.shown() if "✕" not in str(each.buttons)], house.books)


@pytest.mark.parametrize("button", [None, "Call", "My cards", "Join"])  # A move, a private answer and a refusal.
async def test_a_copy_left_by_a_kill_is_found_in_the_channels_history_or_else_goes_when_pressed(rig, house, button):
    (party,) = await house.open()
    if button:
        rig.deny(party.channel, "read_message_history")
    with closing(sqlite3.connect(house.bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        old = party.board
        unsaved = (await rig.slash(party.users[0], party.channel, "poker table")).original
        await rig.until(lambda: old.deleted)
        await house.bot.kill()
    await house.bot.start()
    if button:
        await rig.until(lambda: len(checks.copies(rig, party.channel)) == 2, 30)
        await rig.press(party.turn[0], unsaved, button)
    await rig.until(lambda: unsaved.deleted, 30)
    assert (house.books.log(party.channel)[-1].verb == "call") == (button == "Call")
    await house.verify()


async def test_a_copy_is_still_found_if_the_table_moves_on_and_a_second_kill_comes_before_the_search(rig, house):
    (party,) = await house.open()
    with closing(sqlite3.connect(house.bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        unsaved = (await rig.slash(party.users[0], party.channel, "poker table")).original
        await house.bot.kill()
    await house.bot.start()
    for _ in range(3):
        await rig.slash(party.users[0], party.channel, "poker table")
        await rig.quiet(0.1)
    await house.bot.restart()
    await rig.until(lambda: unsaved.deleted, 30)
    await house.verify()


async def test_an_old_dm_draws_the_marked_cards_after_two_restarts(rig, house):
    (party,) = await house.open(mix=CALLERS)
    await house.reach("draw")
    user, _ = party.turn
    dm, before = party.picker(user), house.books
    thrown = cards_in(" ".join(dm.labels[3:5]))
    for button in dm.buttons[3:5]:
        await rig.press(user, dm, button.custom_id)
    await house.bot.restart()
    await house.bot.restart()
    assert (house.books.chips, house.books.hands) == (before.chips, before.hands)

    await rig.press(user, dm, "Draw 2")
    await rig.until(lambda: "new:" in dm.text)
    assert len(thrown) == 2 and not thrown & checks.named(dm.now)
    await house.verify()


@posix_only
async def test_sigterm_finishes_the_moves_in_flight(rig, house):
    parties = await house.open(3)
    rig.wire.delay = 0.4
    presses = [rig.press(party.turn[0], party.board, "Call") for party in parties]
    await rig.until(lambda: any(press.answered for press in presses))
    assert await house.bot.terminate(timeout=10) == 0
    assert all(press.answered for press in presses)
    await house.caught_up()
    assert any(house.books.log(party.channel)[-1].verb == "call" for party in parties)

    rig.wire.delay = 0
    await house.bot.start()
    await house.verify()


@posix_only
@soak_only
async def test_sigterm_in_busy_play_leaves_every_table_current(rig, house):
    await house.open(4, slash=0.3)
    rig.wire.delay = 0.05
    for _ in range(20):
        house.crowd.resume()
        goal = house.crowd.presses + 30
        await rig.until(lambda goal=goal: house.crowd.presses >= goal, 60)
        assert await house.bot.terminate(timeout=10) == 0
        await house.caught_up()
        await house.bot.start()
    await house.verify()


@posix_only
@soak_only
async def test_sigterm_does_not_wait_for_a_discord_that_hangs(rig, house):
    (party,) = await house.open()
    moves = len(house.books.log(party.channel))
    rig.press(party.turn[0], party.board, "Call")
    rig.wire.delay = 600

    def committed():
        assert len(house.books.log(party.channel)) > moves

    await eventually(committed)
    assert await house.bot.terminate(timeout=10) == 0
    rig.wire.delay = 0
    await house.bot.start()
    await house.verify()


async def test_a_second_copy_says_why_and_disturbs_nothing(rig, house):
    await house.open()
    house.crowd.resume()
    code, output = await house.bot.run()
    assert (code, "Another copy" in output) == (1, True), output
    assert sum(request.route == "/users/@me" for request in rig.requests) == 1
    await house.verify()
