"""What can happen to a tournament, besides a table's moves."""

from bot.poker.hand.moves import Move
from bot.poker.table.moves import BuyInFunds


class Open(Move, frozen=True):
    funds: BuyInFunds  # The organiser's.
    play: bool = True


class CheckClock(Move, frozen=True):
    """Do whatever the tournament's own clock says is due."""


class GiveThread(Move, frozen=True):
    """Put a table that is waiting for a thread into this one."""

    thread: int


class LoseThread(Move, frozen=True):
    """A table's thread is gone or shut. Its hand waits for another."""

    thread: int


class NoThread(Move, frozen=True):
    """None can be made for a table that is waiting for one."""
