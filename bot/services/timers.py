"""One timer for each table. It sends the `Tick` that pings, times out, deals, or moves a computer."""

import asyncio
from typing import Protocol

from bot.poker.people import is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import deadlines
from bot.poker.table.moves import Tick
from bot.poker.table.state import Table
from bot.services.requests import Request, Update
from bot.services.tables import RETRY_SECONDS, Tables
from bot.services.tasks import Tasks, log_bug


class Connection(Protocol):
    """What the timers must know of Discord."""

    @property
    def is_up(self) -> bool:
        """Presses can reach us. When it comes back up, it gives the lost time back, which sets every timer again."""

    async def claim_time_owed(self, table: Table) -> float:
        """The seconds of this turn in which the player to act could not have moved."""


class Timers:
    def __init__(self, tables: Tables, connection: Connection, tasks: Tasks) -> None:
        self._tables, self._connection, self._tasks = tables, connection, tasks
        self._timers: dict[int, asyncio.TimerHandle] = {}
        tables.subscribe(self._follow)

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _follow(self, update: Update) -> None:
        table = update.change.table
        if table.closed:
            self._clear(table.id)
        else:
            self._set(table.id, max(0, deadlines.alarm(table) - self._tables.clock.now()))

    def _set(self, table: int, seconds: float) -> None:
        self._clear(table)
        self._timers[table] = asyncio.get_running_loop().call_later(seconds, self._ring, table)

    def _clear(self, table: int) -> None:
        if timer := self._timers.pop(table, None):
            timer.cancel()

    def _ring(self, table: int) -> None:
        if self._connection.is_up:
            self._tasks.start(self._tick(table))

    async def _tick(self, table: int) -> None:
        try:
            await self._do_what_is_due(table)
        except Exception as error:
            if not isinstance(error, Refusal):
                log_bug(f"The clock of table {table} failed", error)
            if table in self._timers:
                self._set(table, RETRY_SECONDS)

    async def _do_what_is_due(self, table_id: int) -> None:
        now, table = self._tables.clock.now(), self._tables[table_id]
        timing_out = bool(table.live and now >= table.deadline and not is_computer(table.live.actor.id))
        if timing_out and (owed := await self._connection.claim_time_owed(table)):
            self._tables.give_back(owed, only=table_id)
        elif self._connection.is_up:
            # If the deadline passes while this waits for the lock, the timeout is left to the next tick, which checks.
            await self._tables.submit(Request(table_id, Tick(time_out=timing_out)))
