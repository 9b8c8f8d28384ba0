"""A timer for each table, whose `Tick` pings, times out, deals or moves a computer, and one for each tournament."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.poker.people import is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import deadlines
from bot.poker.table.moves import Tick
from bot.poker.table.state import Table
from bot.poker.tournament import deadlines as tournament_deadlines
from bot.poker.tournament.moves import CheckClock
from bot.services.requests import Request, Update
from bot.services.tables import RETRY_SECONDS, Tables
from bot.services.tasks import Tasks, log_bug

Alarm = tuple[Callable[[int], Awaitable[None]], int]  # What to do, and to which game.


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
        self._timers: dict[Alarm, asyncio.TimerHandle] = {}
        tables.subscribe(self._follow)

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _follow(self, update: Update) -> None:
        now = self._tables.clock.now()
        for table in (change.table for change in update.changes):
            self._set((self._do_what_is_due, table.id), math.inf if table.closed else deadlines.alarm(table) - now)
        if update.tournament:
            tournament = update.tournament.tournament
            seconds = math.inf if tournament.closed else tournament_deadlines.alarm(tournament) - now
            self._set((self._check_clock, tournament.id), seconds)

    def _set(self, alarm: Alarm, seconds: float) -> None:
        if timer := self._timers.pop(alarm, None):
            timer.cancel()
        if seconds < math.inf:
            self._timers[alarm] = asyncio.get_running_loop().call_later(max(0, seconds), self._ring, alarm)

    def _ring(self, alarm: Alarm) -> None:
        if self._connection.is_up:
            self._tasks.start(self._tick(alarm))

    async def _tick(self, alarm: Alarm) -> None:
        act, game = alarm
        try:
            await act(game)
        except Exception as error:
            if not isinstance(error, Refusal):
                log_bug(f"The clock of table {game} failed", error)
            if alarm in self._timers:
                self._set(alarm, RETRY_SECONDS)

    async def _check_clock(self, tournament: int) -> None:
        await self._tables.submit(Request(tournament, CheckClock()))

    async def _do_what_is_due(self, table_id: int) -> None:
        now, table = self._tables.clock.now(), self._tables[table_id]
        timing_out = bool(table.live and now >= table.deadline and not is_computer(table.live.actor.id))
        if timing_out and (owed := await self._connection.claim_time_owed(table)):
            self._tables.give_back(owed, only=table_id)
        elif self._connection.is_up:
            # If the deadline passes while this waits for the lock, the timeout is left to the next tick, which checks.
            await self._tables.submit(Request(table_id, Tick(time_out=timing_out)))
