"""Group commit: the writes that wait while the disk is busy share the next transaction and its one flush."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

import aiosqlite

from bot.language import N_
from bot.poker.refusal import Refusal

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[Sequence[object]]]  # SQL, and the rows to run it with.
Write = tuple[list[Statement], asyncio.Future[None]]

# These are the disk's fault and not one write's, so trying the writes apart would not help.
DISK_TROUBLE = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_NOMEM")
EMPTYING_TRIES, EMPTYING_PAUSE_SECONDS = 15, 0.1


class Unsaved(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("I couldn't save that, so nothing has changed. Try again in a moment."))


class BatchWriter:
    def __init__(self, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor) -> None:
        self._connection, self._cursor = connection, cursor
        self._waiting: list[Write] = []
        self._task: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()

    async def commit(self, statements: Iterable[Statement]) -> None:
        """Raises `Unsaved` if the disk is full or locked, and any other error only to the write that caused it."""
        if work := [(sql, rows) for sql, rows in statements if rows]:
            done = asyncio.get_running_loop().create_future()
            self._waiting.append((work, done))
            self._task = self._task or asyncio.create_task(self._write_batches())
            await done

    async def empty_log(self) -> None:
        """A long read can get in its way. It waits for that outside the lock, so that no move does."""
        for _ in range(EMPTYING_TRIES):
            async with self._in_use:
                [(patience,)] = await self._connection.execute_fetchall("PRAGMA busy_timeout")
                await self._connection.execute_fetchall("PRAGMA busy_timeout = 0")
                try:
                    [(busy, _, _)] = await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._connection.execute_fetchall(f"PRAGMA busy_timeout = {patience}")
            if not busy:
                return
            await asyncio.sleep(EMPTYING_PAUSE_SECONDS)

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _write_batches(self) -> None:
        while self._waiting:
            async with self._in_use:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        self._task = None

    async def _write(self, batch: list[Write]) -> None:
        try:
            await self._transact([statement for work, _ in batch for statement in work])
        except Exception as error:
            if getattr(error, "sqlite_errorname", "").startswith(DISK_TROUBLE):
                log.warning("Could not write to the database: %s", error)
                _finish(batch, Unsaved())
            elif len(batch) == 1:
                _finish(batch, error)
            else:
                for write in batch:
                    await self._write([write])
        else:
            _finish(batch, None)

    async def _transact(self, statements: list[Statement]) -> None:
        """Every call is a trip to the connection's thread, so this makes as few as it can."""
        db = self._connection
        if len(statements) == len(statements[0][1]) == 1:  # One row is a transaction by itself.
            await db.execute_fetchall(statements[0][0], statements[0][1][0])
            return
        try:
            await db.execute_fetchall("BEGIN IMMEDIATE")
            for sql, alike in groupby(statements, key=lambda statement: statement[0]):
                await self._cursor.executemany(sql, [row for _, rows in alike for row in rows])
            await db.commit()
        except Exception:
            with suppress(sqlite3.Error):
                await db.rollback()
            raise


def _finish(batch: list[Write], error: Exception | None) -> None:
    for _, done in batch:
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
