"""The database is full, locked, damaged or too new; and it is backed up and restored."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from bot.store import files
from tests.process import checks, patched
from tests.process.books import Books
from tests.process.house import SOAK


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """No write can reach a file."""
    if sys.platform != "linux":
        pytest.skip("needs to set another process's limits")
    process = psutil.Process(bot.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("trouble", [full, locked])
async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(rig, house, trouble):
    calling, folding, joining = await house.open(3, players=2)
    moves = [
        (calling.turn[0], calling.board.now, "Call"),
        (folding.turn[0], folding.board.now, "Fold"),  # This ends a hand.
        (rig.user("Ida"), joining.board.now, "Join"),  # This makes a wallet.
    ]
    before = house.books
    with trouble(house.bot):
        for press in await asyncio.gather(*(rig.press(*move) for move in moves)):
            assert press.original.viewer is press.user and "couldn't save" in press.original.text
    assert vars(house.books) == vars(before)
    await house.caught_up()

    for move in moves:
        assert not (await rig.press(*move)).original.viewer
    books = house.books
    assert books.log(calling.channel)[-1].verb == "call"
    assert (folding.channel.id, 1) in books.finished
    assert books.chips[moves[2][0].id] == (1600, 400)
    await rig.slash(moves[2][0], joining.channel, "poker leave")
    await house.verify()


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def overwrite(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 4096)


DAMAGE = [
    (lambda path: overwrite(path, 0), "is damaged"),
    (lambda path: overwrite(path, 2 * 4096), "is damaged"),
    (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    (lambda path: execute(path, "UPDATE tables SET state = x'7b'"), "is damaged"),
    (lambda path: execute(path, "PRAGMA user_version = 999"), "newer version"),
]


async def test_a_damaged_or_newer_database_is_named_and_left_alone(rig, house):
    await house.open()
    bot = house.bot
    await bot.kill()
    execute(bot.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    sound = bot.database.read_bytes()
    for spoil, cause in DAMAGE:
        spoil(bot.database)
        spoilt = bot.database.read_bytes()
        code, output = await bot.run()
        assert (code, cause in output.splitlines()[-1], "Traceback" in output) == (1, True, False), output
        assert bot.database.read_bytes() == spoilt
        assert rig.gateway.identified == 1
        bot.database.write_bytes(sound)
    await bot.start()
    await house.verify()


async def test_a_backup_taken_in_busy_play_can_be_restored(rig, house):
    parties = await house.open(3, 4, think=0.03)
    bot = house.bot
    house.crowd.resume()
    for _ in range(20 if SOAK else 1):
        code, output = await bot.run("backup")
        assert code == 0, output
        backup = Path(output.strip())
        assert execute(backup, "PRAGMA integrity_check") == [("ok",)]
    saved = Books(backup)
    await house.settle_in()
    await house.verify()
    assert house.books.finished.keys() > saved.finished.keys()

    assert "Another copy" in (await bot.run("restore", backup))[1]
    await bot.kill()
    lost = house.books
    code, output = await bot.run("restore", backup)
    assert code == 0 and vars(Books(Path(output.split()[-1].rstrip(".")))) == vars(lost)
    house.since = time.monotonic()
    later = {copy.id for party in parties for copy in checks.copies(rig, party.channel)}
    await bot.start()
    restored = house.books
    assert {user: sum(chips) for user, chips in restored.chips.items()} == {u: sum(c) for u, c in saved.chips.items()}
    assert restored.hands == saved.finished
    await rig.until(
        lambda: all(any(each.id not in later for each in checks.copies(rig, p.channel)) for p in parties), 30
    )
    await house.verify()


async def test_an_upgrade_takes_a_backup_first(house, tmp_path, monkeypatch):
    await house.open()
    bot, before = house.bot, house.books
    await bot.kill()
    ((version,),) = execute(bot.database, "PRAGMA user_version")
    bot.launcher, bot.environment["PATCH"] = patched.__file__, "upgrade"
    await bot.start()

    (backup,) = (tmp_path / "backups").glob("standpat-2*.db")
    assert vars(Books(backup)) == vars(before)
    assert [execute(path, "PRAGMA user_version") for path in (backup, bot.database)] == [[(version,)], [(version + 1,)]]
    monkeypatch.setattr(files, "migrations", lambda: [""] * (version + 1))  # So that the audit accepts that format.
    await house.verify()


async def test_a_close_that_cannot_be_saved_is_tried_again_and_times_nobody_out(rig, house):
    (party,) = await house.open(start={"clock": 15})
    await house.settle_in()
    await house.hurry(party)
    before = house.books
    with locked(house.bot):
        rig.delete_channel(party.channel)
        await rig.until(lambda: "Could not write" in house.bot.log, 30)
    await house.refunded(party, before)
