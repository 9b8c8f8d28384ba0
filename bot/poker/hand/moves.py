"""What a player can do within a hand."""

from msgspec import Struct

from bot.poker.hand.cards import Cards


class Move(Struct, frozen=True):
    pass


class Fold(Move, frozen=True):
    pass


class Check(Move, frozen=True):
    pass


class Call(Move, frozen=True):
    pass


class Raise(Move, frozen=True):
    """A bet or a raise. In fixed limit `to` may be left out."""

    to: int | None = None


class AllIn(Move, frozen=True):
    pass


class Mark(Move, frozen=True):
    position: int
    on: bool
    draw: int = 0  # How many draws they had made, so that a second tap cannot reach the next.


class Confirm(Move, frozen=True):
    """Draw to the marks, provided that they are still the ones that the player saw."""

    marks: tuple[int, ...]
    draw: int = 0


class Draw(Move, frozen=True):
    discards: Cards


class CheckOrFold(Move, frozen=True):
    """Queue it for one turn of one betting round, or take it back."""

    on: bool
    round: int
    acted: int  # `Hand.actions` when they asked, so that it cannot outlive the turn that it was meant for.


class CallInTurn(Move, frozen=True):
    """Queue a call for as long as its price stays the same, or with a price of 0, take it back."""

    price: int
    round: int
    acted: int


Bet = Fold | Check | Call | Raise | AllIn
Pick = Mark | Confirm | Draw
Queue = CheckOrFold | CallInTurn
Play = Bet | Pick | Queue
