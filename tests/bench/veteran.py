"""A very large server: 100,000 players, and a million hands that the same six people played."""

import time
from contextlib import asynccontextmanager

from discord import Permissions

from tests.bench.figure import Figure, ms, percentile, waits
from tests.bench.scene import deal, play, running, scene, seat
from tests.crowd import Crowd

HANDS, PLAYERS, REAL = 1_000_000, 100_000, 10

# Copy the hands that were really played, with their results and ledger entries, and add the other players.
GROW = f"""
    PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000;
    CREATE TEMP TABLE steps AS
        WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {PLAYERS}) SELECT n FROM up;
    CREATE TEMP VIEW copies AS SELECT n * {REAL} AS shift FROM steps WHERE n < {HANDS // REAL};
    INSERT INTO hands (club, number, channel, at, record)
        SELECT club, number + shift, channel, at,
            CAST(json_set(CAST(record AS TEXT), '$.number', number + shift) AS BLOB)
        FROM copies CROSS JOIN hands;
    INSERT INTO results
        SELECT player, hand + shift, net, dealt, at + shift, winnings, practice FROM results CROSS JOIN copies;
    DROP TRIGGER ledger_moves_chips;
    INSERT INTO ledger (player, club, source, target, chips, reason, hand, at)
        SELECT player, club, source, target, chips, reason, hand + shift, at - 86400
        FROM copies CROSS JOIN ledger WHERE hand;
    INSERT INTO players (id, club, user, name, total) SELECT 100 + n, 1, n, 'Player ' || n, n * 7919 % 9973 FROM steps;
    INSERT INTO standings SELECT id, 'all', 0, 1, total - 2000 FROM players WHERE id > 100;
    UPDATE clubs SET hands = {HANDS};
"""


@asynccontextmanager
async def big_server():
    """Yields the rig, the bot, the six veterans' party, and how long the bot took to start."""
    async with scene(pause=0) as (rig, bot):
        [party] = Crowd(rig, 1, players=6, think=0.001).parties
        await seat(party)
        await deal(party)
        await play(party, REAL)
        await rig.quiet()
        party.users[0].permissions |= Permissions(manage_guild=True).value
        asked = await rig.slash(party.users[0], party.channel, "poker-admin close")
        await rig.press(party.users[0], asked.original, "Close it now")
        await bot.terminate()
        with bot.sql() as db:
            [trigger] = db.execute("SELECT sql FROM sqlite_schema WHERE type = 'trigger'").fetchone()
            db.executescript(f"{GROW} {trigger};")
        bot.environment |= {"HAND_PAUSE_SECONDS": 600, "BACKUPS_KEPT": 0}
        start = time.monotonic()
        await bot.start(timeout=300)
        yield rig, bot, party, time.monotonic() - start


async def beside(rig, bot, veterans):
    """How fast other tables are answered while the big server exports and resets."""
    admin, channel = veterans.users[0], veterans.channel
    crowd = Crowd(rig, 30, players=3, think=0.3, mix={"Check": 1, "Call": 1, "Raise": 3, "Bet": 3})

    async def nothing():
        pass

    async def export_hands():
        await rig.press(admin, (await rig.slash(admin, channel, "history")).original, "Export my hands")

    async def export_ledger():
        await rig.slash(admin, channel, "poker-admin ledger")

    async def reset():
        await rig.press(admin, (await rig.slash(admin, channel, "poker-admin reset")).original, "Delete it all")

    for name, job in [
        ("nothing else", nothing),
        ("a backup", nothing),
        ("an export of a million hands", export_hands),
        ("an export of the ledger", export_ledger),
        ("a reset", reset),
    ]:
        await bot.kill()
        bot.environment |= {"HAND_PAUSE_SECONDS": 0, "BACKUPS_KEPT": int(name == "a backup")}
        bot.environment["BACKUP_DIR"] = bot.folder / "empty"  # So that one is due at start-up.
        backups = bot.log.count("Backed up")
        await bot.start(timeout=300)
        async with running(party.run() for party in crowd.parties):
            await crowd.rig.until(lambda goal=crowd.presses + 100: crowd.presses > goal, 60)
            assert bot.log.count("Backed up") == backups, "It was over too soon to be measured"
            presses = []
            crowd.on_press = presses.append
            await job()
            if name == "a backup":
                await rig.until(lambda backups=backups: bot.log.count("Backed up") > backups, 300)
            else:
                await rig.until(lambda presses=presses: len(presses) > 1000, 60)
        await rig.until(lambda presses=presses: all(press.answered or press.overdue for press in presses), 10)
        times = waits(presses)
        result = f"{ms(percentile(times, 50))}; 99% in {ms(percentile(times, 99))}"
        yield Figure(f"Other tables' presses beside {name}", result)
