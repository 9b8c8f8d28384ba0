"""One timer per table."""

import asyncio
from collections.abc import Callable


class Alarms:
    def __init__(self, ring: Callable[[int], object]) -> None:
        self._ring = ring
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self.on = False

    def set(self, table: int, seconds: float) -> None:
        self.clear(table)
        if self.on:
            self._timers[table] = asyncio.get_running_loop().call_later(max(0, seconds), self._ring, table)

    def clear(self, table: int) -> None:
        if timer := self._timers.pop(table, None):
            timer.cancel()

    def switch_off(self) -> None:
        self.on = False
        for table in list(self._timers):
            self.clear(table)
