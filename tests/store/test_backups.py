"""The daily backup, and restoring one."""

import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.services.backups import DAY, Backups
from bot.settings import Settings
from bot.store import backups, stamp
from bot.store.audit import audit
from bot.store.database import open_database
from bot.store.files import StoreError
from bot.store.restoring import restore
from tests.store.test_files import with_one_player
from tests.store.test_released import load


@pytest.fixture
def days(monkeypatch):
    """Moves the daily backup's calendar on."""
    passed = []
    monkeypatch.setattr("bot.services.backups.time", SimpleNamespace(time=lambda: time.time() + DAY * sum(passed)))
    return passed.append


def names(folder):
    return sorted(file.name for file in folder.iterdir())


async def test_there_is_one_a_day_and_only_its_own_oldest_are_pruned(db, path, days, tmp_path):
    folder = tmp_path / "usb"
    by_hand = await backups.backup(path, folder)
    async with open_database(tmp_path / "other" / path.name) as other:
        await Backups(other, Settings(database_path=tmp_path / "other" / path.name, backup_dir=folder)).make_if_due()
    foreign, made = names(folder), []
    for _ in range(5):
        for _restart in range(2):
            await Backups(db, Settings(database_path=path, backup_dir=folder, backups_kept=3)).make_if_due()
        [new] = set(names(folder)) - {*foreign, *made}
        made.append(new)
        (folder / f"{new}.part").touch()
        days(1)
    (folder / f"{new}.part").unlink()
    assert names(folder) == sorted(foreign + made[-3:]) and by_hand.name in foreign
    assert (await audit(folder / made[-1])).problems == []


async def test_zero_turns_them_off(db, path):
    await Backups(db, Settings(database_path=path, backups_kept=0)).run()
    assert not path.with_name("backups").exists()


async def test_a_failure_prunes_nothing_is_logged_once_and_clears_when_it_works_again(
    db, path, days, monkeypatch, caplog
):
    daily = Backups(db, Settings(database_path=path, backups_kept=1))
    await daily.make_if_due()
    before = names(path.with_name("backups"))
    days(1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.SPARE_BYTES))
        await daily.make_if_due()
        await daily.make_if_due()
    assert "There is no room" in daily.failure and names(path.with_name("backups")) == before
    assert [record.levelname for record in caplog.records].count("WARNING") == 1
    await daily.make_if_due()
    assert daily.failure is None and len(names(path.with_name("backups"))) == 1
    assert names(path.with_name("backups")) != before


async def test_a_copy_of_a_damaged_database_is_not_kept(db, path, days):
    daily = Backups(db, Settings(database_path=path, backups_kept=1))
    await daily.make_if_due()
    before = names(path.with_name("backups"))
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - 4096)
        file.write(b"\xff" * 4096)
    days(1)
    await daily.make_if_due()
    assert "damaged" in daily.failure and names(path.with_name("backups")) == before


def unbalanced(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE players SET wallet = wallet + 1")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_text("hello" * 1000), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "is damaged"),
        (unbalanced, "fails its audit"),
    ],
)
async def test_a_bad_file_is_not_restored(path, tmp_path, spoil, why):
    await with_one_player(path)
    spoil(copy := await backups.backup(path, tmp_path))
    before = path.read_bytes()
    with pytest.raises(StoreError, match=why):
        await restore(path, copy)
    with pytest.raises(StoreError, match="the database itself"):
        await restore(path, path)
    assert path.read_bytes() == before


async def test_a_backup_of_an_older_format_is_restored_where_there_is_no_database_and_its_hands_are_void(
    path, tmp_path
):
    assert await restore(path, load("1", tmp_path / "old.db")) is None
    async with open_database(path) as db:
        assert await stamp.is_restored(db)
    assert (await audit(path)).problems == []


async def test_backups_that_a_wrong_clock_dated_in_the_future_go_before_real_ones(db, path, days):
    daily = Backups(db, Settings(database_path=path, backups_kept=2))
    for step in (3650, -3650, 1):
        days(step)
        await daily.make_if_due()
    assert [
        name[-18:-14] < time.strftime("%Y", time.gmtime(time.time() + 1000 * DAY)) for name in names(daily.folder)
    ] == [True] * 2


async def test_a_new_database_beside_the_backups_of_a_lost_one_says_how_to_restore(path, caplog):
    for _ in range(2):
        path.unlink(missing_ok=True)
        async with open_database(path) as db:
            await Backups(db, Settings(database_path=path)).make_if_due()
    [warning] = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert "standpat restore" in warning and len(names(path.with_name("backups"))) == 2
