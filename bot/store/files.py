"""The database as a file: checking it, locking it and migrating it."""

import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.migrations import to_format_2

APPLICATION_ID = 0x53504154  # "SPAT"
LOCK_SECONDS = 0.3
LEAST_SQLITE = (3, 37)  # For STRICT tables.
CONVERSIONS = {2: to_format_2.convert}
STAMP = "backup_stamp"  # A table that only a backup has.
FLUSH = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"  # On macOS, only the second reaches the disk.


class StoreError(Exception):
    """The database cannot be used. The text is one line for the host."""


class InUse(StoreError):
    """A running bot has the database."""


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


def expect_usable(path: Path) -> None:
    """Refuse an old SQLite, and a link to a disk that is not mounted, where we would otherwise start afresh."""
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise StoreError(
            f"Stand Pat needs SQLite {LEAST_SQLITE[0]}.{LEAST_SQLITE[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a newer system, Docker, or a Python from conda-forge or uv."
        )
    for link in (path, *path.parents):
        if link.is_symlink() and not link.exists():
            raise StoreError(f"{link} is a link to {link.readlink()}, which is not there. Is its disk mounted?")


async def read_only(path: Path) -> aiosqlite.Connection:
    return await aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


async def value(connection: aiosqlite.Connection, sql: str) -> object:
    return next(iter(await connection.execute_fetchall(sql)))[0]


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[tuple[aiosqlite.Connection, int]]:
    """A sound database at one instant, and its version. Changes nothing, and is safe beside a running bot."""
    expect_usable(path)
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


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Hold the database for this process alone. It waits a moment, in case `standpat status` is trying the lock."""
    try:
        lock = FileLock(f"{path.resolve()}.lock").acquire(timeout=LOCK_SECONDS)
    except Timeout:
        raise InUse(f"Another copy of Stand Pat is using {path}. Stop that one first.") from None
    with lock:
        yield


def expect_permission(path: Path) -> None:
    """Checked before opening it, as SQLite gives the files that it makes beside it the same permissions."""
    real = path.resolve()
    for file in (real.parent, real, Path(f"{real}-wal"), Path(f"{real}-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            raise StoreError(f"{file} is read-only. The bot's user must be able to write to it.")


async def expect_writable(connection: aiosqlite.Connection, path: Path) -> None:
    """SQLite opens a read-only file without complaint, and fails only at the first write."""
    try:
        await connection.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; CREATE TABLE trial (x); ROLLBACK;")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
            raise
        raise StoreError(f"{path} is read-only. The bot's user must be able to write to it and its folder.") from error


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Each step is one transaction, so a step that fails leaves the format before it."""
    for number, script in enumerate(migrations()[version:], start=version + 1):
        stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        await connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamps}")
        if number in CONVERSIONS:
            await CONVERSIONS[number](connection)
        await connection.execute("COMMIT")
