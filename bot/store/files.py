"""The database as a file: checking it, migrating it and copying it."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import aiosqlite

APPLICATION_ID = 0x53504154  # "SPAT"


class StoreError(Exception):
    """The database cannot be used. The text is one line for the host."""


def migrations() -> list[str]:
    """The scripts in order. After the nth, the database's `user_version` is n."""
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise StoreError(f"Cannot use {path}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The database at {path} is damaged: {error}. Restore a backup.") from error


async def read_only(path: Path) -> aiosqlite.Connection:
    return await aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


async def value(connection: aiosqlite.Connection, sql: str) -> object:
    return next(iter(await connection.execute_fetchall(sql)))[0]


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[tuple[aiosqlite.Connection, int]]:
    """A sound database at one instant, and its version. Changes nothing, and is safe beside a running bot."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Check DATABASE_PATH.")
    with explained(path):
        connection = await read_only(path)
        try:
            await connection.execute("BEGIN")
            yield connection, await _check(connection, path)
        finally:
            await connection.close()


async def _check(connection: aiosqlite.Connection, path: Path) -> int:
    version = await value(connection, "PRAGMA user_version")
    assert isinstance(version, int)
    ours = await value(connection, "PRAGMA application_id") == APPLICATION_ID
    if not ours and await value(connection, "SELECT count(*) FROM sqlite_schema"):
        raise StoreError(f"{path} is another program's database. Check DATABASE_PATH.")
    if version > len(migrations()):
        raise StoreError(f"The database at {path} is from a newer version of Stand Pat. Upgrade the bot.")
    if (verdict := await value(connection, "PRAGMA quick_check(1)")) != "ok":
        raise sqlite3.DatabaseError(str(verdict).splitlines()[-1])
    return version


async def backup(path: Path, target: Path | None = None) -> Path:
    """Copy the database to a new file, by default in `backups` beside it."""
    name = f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    target = target or path.parent / "backups" / name
    if target.is_dir():
        target /= name
    if target.exists():
        raise StoreError(f"{target} already exists. Choose another name.")
    async with snapshot(path) as (source, _):
        with explained(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            unfinished = target.with_name(target.name + ".part")
            unfinished.touch(0o600)
            try:
                async with aiosqlite.connect(unfinished) as copy:
                    await source.backup(copy)
                    await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
                return unfinished.rename(target)
            finally:
                unfinished.unlink(missing_ok=True)


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], start=version + 1):
        stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        await connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamps} COMMIT;")
