"""The time of day, and noticing when it passes without us: the machine sleeps, or its clock is set."""

import asyncio
import math
import time
from collections.abc import Callable

BEAT_SECONDS = 1
JUMP_SECONDS = 2


class Clock:
    def __init__(self, time_of_day: Callable[[], float], on_jump: Callable[[float], None]) -> None:
        """`on_jump` gets the seconds that nobody could use, before any caller gets the new time."""
        self._time_of_day, self._on_jump = time_of_day, on_jump
        self._last: tuple[float, float] | None = None  # The time of day and the steady clock's.
        self._longest_gap = math.inf

    def now(self) -> float:
        last, self._last = self._last, (self._time_of_day(), time.monotonic())
        now, steady = self._last
        if last and abs(lost := now - last[0] - min(steady - last[1], self._longest_gap)) > JUMP_SECONDS:
            self._on_jump(lost)
        return now

    async def watch(self) -> None:
        """Some systems' steady clocks run on while they sleep. Only a missed beat shows that."""
        while True:
            self.now()
            self._longest_gap = BEAT_SECONDS
            await asyncio.sleep(BEAT_SECONDS)
