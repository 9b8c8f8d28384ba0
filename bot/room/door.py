"""Who gets in: each interaction once, and nobody faster than the stated limits."""

from collections import Counter, OrderedDict
from collections.abc import Callable

from msgspec import Struct

from bot.poker.refusal import Refusal

REMEMBERED = 20_000  # Interaction ids: minutes' worth, at the busiest.


class Limits(Struct, frozen=True):
    presses: int = 30  # And commands, for one person in 10 seconds.
    tables: int = 10  # Opened by one person in 10 minutes.
    burst: int = 6  # Calls with the bot's own token that may go out at once.
    think: float = 1  # Seconds that a computer takes over a move.


class Allowance:
    """So many for each person in each span of time. It forgets everyone between spans, so it stays small."""

    def __init__(self, most: int, seconds: int, now: Callable[[], float], refusal: str) -> None:
        self._most, self._seconds, self._now, self._refusal = most, seconds, now, refusal
        self._span = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        if (span := self._now() // self._seconds) != self._span:
            self._span, self._used = span, Counter()
        if self._used[user] >= self._most:
            raise Refusal(self._refusal)
        self._used[user] += 1

    def refund(self, user: int) -> None:
        self._used[user] -= 1


class Door:
    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self.presses = Allowance(limits.presses, 10, now, "That's too fast for me. Wait ten seconds, then try again.")
        self.tables = Allowance(limits.tables, 600, now, "You've opened a lot of tables. Try again in ten minutes.")
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_repeat(self, interaction: int) -> bool:
        """Discord may deliver any event more than once."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False
