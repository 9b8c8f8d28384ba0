"""Migrations and backups."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import backups, files, wallets
from bot.store.audit import audit
from bot.store.database import open_database
from bot.store.files import StoreError


async def with_one_player(path):
    async with open_database(path) as db:
        await wallets.wallet(db, wallets.GuildUser(1, 1, "Ana"), 0)


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


async def test_a_migration_is_preceded_by_a_backup(path, monkeypatch):
    await with_one_player(path)
    known = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*known, "CREATE TABLE later (id);"])
    async with open_database(path):
        [backup] = (path.parent / "backups").iterdir()
    assert (version(backup), version(path)) == (len(known), len(known) + 1)
    assert "Chips: 2,000" in (await audit(path)).summary


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    await with_one_player(path)
    known = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*known, "DELETE FROM ledger; SELECT nonsense;"])
    with pytest.raises(StoreError, match="nonsense"):
        await with_one_player(path)
    monkeypatch.undo()
    assert (await audit(path)).problems == []


async def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE notes (text)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="another program's database"):
        await with_one_player(path)
    assert path.read_bytes() == before


async def test_a_backup_never_overwrites(path):
    await with_one_player(path)
    with pytest.raises(StoreError, match="already exists"):
        await backups.backup_as(path, path)


async def test_a_backup_makes_the_folder_that_it_is_sent_to(path, tmp_path):
    await with_one_player(path)
    copies = [await backups.backup(path, tmp_path / "usb" / "backups") for _ in range(2)]
    assert sorted((tmp_path / "usb" / "backups").iterdir()) == copies


async def test_every_write_asks_macos_to_reach_the_disk(db):
    await db.commit(("CREATE TABLE asked AS SELECT * FROM pragma_synchronous, pragma_fullfsync", [()]))
    assert await db.rows("SELECT * FROM asked") == [(2, 1)]


async def test_an_old_sqlite_is_named_before_anything_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.37 or later"):
        await with_one_player(path)
    assert not path.parent.exists()
