"""The running bot's database: one connection that reads what is committed, and one that writes in batches."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.settings import Settings
from bot.store import backups, files
from bot.store.batches import BatchWriter, Statement
from bot.store.fingerprints import fingerprint

log = logging.getLogger(__name__)

BUSY_SECONDS = 0.5  # How long a write waits for another program's lock. Discord wants an answer in three seconds.
LOG_PAGES = 10_000  # Emptying the log takes several flushes, so it is done seldom: at 40 MB.


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, /, *values: object, **named: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, named or values))

    async def row(self, sql: str, /, *values: object, **named: object) -> Any:
        return next(iter(await self.rows(sql, *values, **named)), None)


class Database(Reader):
    def __init__(self, reading: aiosqlite.Connection, writer: BatchWriter, fingerprint_key: bytes) -> None:
        super().__init__(reading)
        self._writer, self._fingerprint_key = writer, fingerprint_key
        self._last_id = 0

    async def commit(self, *statements: Statement) -> None:
        """Return once all of the statements are on disk, or raise with none of them made."""
        await self._writer.commit(statements)

    async def empty_log(self) -> None:
        """Drop the earlier copies of rows that the write-ahead log holds."""
        await self._writer.empty_log()

    def fingerprint(self, guild: int, user: int) -> str:
        return fingerprint(self._fingerprint_key, guild, user)

    async def new_player_id(self) -> int:
        """One that no player has, whether saved or about to be. A computer takes its negative."""
        [saved] = await self.row("SELECT max((SELECT max(id) FROM players), (SELECT -min(id) FROM players))")
        self._last_id = max(self._last_id, saved or 0) + 1
        return self._last_id


@asynccontextmanager
async def open_database(path: Path, backup_folder: Path | None = None) -> AsyncIterator[Database]:
    """Open the database for this process alone, creating or migrating it first if need be."""
    async with AsyncExitStack() as stack:
        with files.explained(path):
            files.expect_usable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            files.expect_permission(path)
            stack.enter_context(files.exclusive(path))
            if not path.exists():
                path.touch(0o600)  # It holds the cards of hands in progress.
            async with files.snapshot(path) as (_, version):
                log.info("Database: %s%s", path.resolve(), "" if version else " (new)")
            writing = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
            )
            await files.expect_writable(writing, path)
            if 0 < version < len(files.migrations()):
                copy = await backups.backup(path, backup_folder or Settings(database_path=path).backup_folder)
                log.info("Backed up to %s before upgrading the database", copy)
            await writing.executescript(f"{files.FLUSH} PRAGMA secure_delete = ON;")
            await files.migrate(writing, version)
            await writing.executescript(f"PRAGMA foreign_keys = ON; PRAGMA wal_autocheckpoint = {LOG_PAGES};")
            [(key,)] = await writing.execute_fetchall("SELECT fingerprint_key FROM secrets")
            reading = await files.read_only(path)
            stack.push_async_callback(reading.close)
            writer = BatchWriter(writing, await stack.enter_async_context(writing.cursor()))
            stack.push_async_callback(writer.finish)
        yield Database(reading, writer, key)
