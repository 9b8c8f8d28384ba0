"""The state of one table."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.poker.cards import Card, Shuffle
from bot.poker.hand import Hand, Holding, Player, Secrets
from bot.poker.moves import Person
from bot.poker.rules import Rules

LAPSES = 2  # Timing out in this many hands running sits a player out.


class World(Struct, frozen=True):
    """All that a move needs from outside the table."""

    now: float
    shuffle: Shuffle
    pause: float  # Seconds between hands.
    next_hand: int  # The number that the server's next hand takes.


class Seat(Struct, frozen=True):
    number: int
    person: Person
    stack: int  # Chips outside the hand. The deal moves them into it, and its end moves them back.
    novice: bool = False
    out_since: float | None = None
    leaving: bool = False
    hurried: bool = False  # Has a third of the clock.
    lapses: int = 0

    @property
    def present(self) -> bool:
        return self.out_since is None and not self.leaving


class Table(Struct, frozen=True):
    id: int
    guild: int
    channel: int
    rules: Rules
    host: int = 0
    seats: tuple[Seat, ...] = ()  # By number.
    hand: Hand | None = None  # The hand in progress, or else the last one.
    cut: tuple[tuple[int, Card], ...] = ()  # Who drew what for the first button.
    deadline: float = 0  # When the turn ends; between hands, when the next is dealt or the table closes.
    countdown: bool = False  # The next hand is on its way.
    ping_at: float | None = None
    pinged: bool = False
    stopping: bool = False
    closed: str | None = None  # Why.

    @property
    def live(self) -> Hand | None:
        return self.hand if self.hand and not self.hand.over else None

    @property
    def number(self) -> int:
        """The latest hand's number, or 0."""
        return self.hand.number if self.hand else 0

    @property
    def ready(self) -> list[Seat]:
        """Who would be dealt in, between hands."""
        return [seat for seat in self.seats if seat.present and seat.stack]

    def seat(self, player: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.person.id == player:
                return seat
        return None

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.person.user == user), None)

    def playing(self, player: int) -> Player | None:
        """Their place in the hand in progress, folded or not."""
        hand = self.live
        return next((p for p in hand.players if p.id == player), None) if hand else None

    def contesting(self, player: int) -> bool:
        return (playing := self.playing(player)) is not None and not playing.folded

    def holding(self, player: int) -> Holding | None:
        position = self.hand.position(player) if self.hand else None
        return self.hand.secrets.holdings[position] if self.hand and position is not None else None

    def held(self) -> Counter[int]:
        """Each player's chips here, counting a hand in progress as not yet played."""
        chips = Counter({seat.person.id: seat.stack for seat in self.seats})
        for player in self.live.players if self.live else ():
            chips[player.id] += player.stack + player.paid
        return chips

    def reseat(self, seat: Seat, /, **changes: Any) -> "Table":
        seats = [replace(s, **changes) if s.number == seat.number else s for s in self.seats]
        return replace(self, seats=tuple(seats))


class Public(Table, frozen=True):
    """A table with its secrets taken out. Views accept no other kind."""


def public(table: Table) -> Public:
    hand = replace(table.hand, secrets=Secrets()) if table.hand else None
    return Public(*astuple(replace(table, hand=hand)))
