"""Limits on people: each interaction is handled once, and nobody goes faster than the stated rates."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.language import N_
from bot.poker.refusal import Refusal

REMEMBERED = 5_000  # Interaction ids: 25 seconds of them, at the busiest.


class Limits(Struct, frozen=True):
    presses: int = 30  # And commands, for one person in 10 seconds.
    tables: int = 10  # Opened by one person in 10 minutes.
    burst: int = 6  # Calls with the bot's own token that may go out at once.
    unwatched_seconds: float = 15  # Between such calls for a table that nobody is looking at.
    glance_seconds: float = 0.6  # A costly button that is pressed sooner after it appears was not meant.


class Allowance:
    """So many for each person in each span of time. It forgets everyone between spans, so it stays small."""

    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._span = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        if (span := time.monotonic() // self._seconds) != self._span:
            self._span, self._used = span, Counter()
        if self._used[user] >= self._most:
            raise Refusal(self._refusal)
        self._used[user] += 1

    @contextmanager
    def trying(self, user: int) -> Iterator[None]:
        """Spend one first, so that a burst cannot slip through, and give it back if the attempt is refused."""
        self.spend(user)
        try:
            yield
        except Refusal:
            self._used[user] -= 1
            raise


class RateLimits:
    def __init__(self, limits: Limits) -> None:
        self.presses = Allowance(limits.presses, 10, N_("That's too fast for me. Wait ten seconds, then try again."))
        self.tables = Allowance(limits.tables, 600, N_("You've opened a lot of tables. Try again in ten minutes."))
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_repeat(self, interaction: int) -> bool:
        """Discord may deliver any event more than once."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False
