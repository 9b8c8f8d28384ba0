"""The running bot's two connections: one that writes, a task at a time, and one for reports."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from bot.language import N_
from bot.poker.refusal import Refusal
from bot.store import files
from bot.store.files import StoreError
from bot.store.fingerprints import fingerprint

log = logging.getLogger(__name__)

# Together these leave time to refuse a move within the three seconds that Discord allows.
QUEUE_SECONDS = 1.5
BUSY_SECONDS = 0.5

Statement = tuple[str, Sequence[Sequence[object]]]  # SQL, and the rows to run it with.


class Unsaved(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("I couldn't save that, so nothing has changed. Try again in a moment."))


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def rows(self, sql: str, /, *values: object, **named: object) -> list[Any]:
        return list(await self.connection.execute_fetchall(sql, named or values))

    async def row(self, sql: str, /, *values: object, **named: object) -> Any:
        return next(iter(await self.rows(sql, *values, **named)), None)


class Transactions(aiosqlite.Connection):
    """Runs a whole transaction in one visit to the connection's thread, as each visit waits on the event loop."""

    async def run(self, statements: Sequence[Statement]) -> None:
        def transact(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for sql, rows in statements:
                    connection.executemany(sql, rows)

        await self._execute(transact, self._conn)  # type: ignore[no-untyped-call]


class Writer(Reader):
    connection: Transactions

    def __init__(self, connection: Transactions, key: bytes) -> None:
        super().__init__(connection)
        self._key = key

    def fingerprint(self, guild: int, user: int) -> str:
        return fingerprint(self._key, guild, user)

    async def commit(self, *statements: Statement) -> None:
        """Run all of the statements, or none."""
        try:
            if work := [(sql, rows) for sql, rows in statements if rows]:
                await self.connection.run(work)
        except sqlite3.OperationalError as error:
            log.warning("Could not write to the database: %s", error)
            raise Unsaved from error


class Database:
    def __init__(self, writer: Writer, reader: Reader) -> None:
        self.reader, self.fingerprint = reader, writer.fingerprint
        self._writer = writer
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Writer]:
        """Be the only writer, so that what is read inside stays true until it is committed."""
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise Unsaved from None
        try:
            yield self._writer
        finally:
            self._lock.release()


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the database for this process alone, creating or migrating it first if need be."""
    async with AsyncExitStack() as stack:
        with files.explained(path):
            files.expect_usable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            files.expect_permission(path)
            try:
                stack.enter_context(FileLock(f"{path.resolve()}.lock", blocking=False))
            except Timeout:
                raise StoreError(f"Another copy of Stand Pat is using {path}. Stop that one first.") from None
            if not path.exists():
                path.touch(0o600)  # It holds the cards of hands in progress.
            async with files.snapshot(path) as (_, version):
                log.info("Database: %s%s", path.resolve(), "" if version else " (new)")
            connect = partial(sqlite3.connect, path, isolation_level=None, timeout=BUSY_SECONDS)
            writer = Transactions(connect, iter_chunk_size=64)
            await stack.enter_async_context(writer)
            await files.expect_writable(writer, path)
            if 0 < version < len(files.migrations()):
                log.info("Backed up to %s before upgrading the database", await files.backup(path))
            await writer.executescript(f"{files.FLUSH} PRAGMA secure_delete = ON;")
            await files.migrate(writer, version)
            await writer.executescript("PRAGMA foreign_keys = ON;")
            [(key,)] = await writer.execute_fetchall("SELECT fingerprint_key FROM secrets")
            reader = await files.read_only(path)
            stack.push_async_callback(reader.close)
        yield Database(Writer(writer, key), Reader(reader))
