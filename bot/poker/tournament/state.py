"""The state of one tournament. Its tables are values of their own."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from bot.language import ENGLISH
from bot.poker.hand.rules import Rules
from bot.poker.people import Person, Tip, is_computer
from bot.poker.table.moves import Ending

Speed = Literal["normal", "turbo"]

STACK = 1_500
MOST_PLAYERS = 120
LOBBY_SECONDS = 86_400
PAUSE_SECONDS = 86_400  # The most for one pause of a cash table, and for all of a tournament's together.


class Finish(Struct, frozen=True):
    person: Person
    place: int
    prize: int


class Tournament(Struct, frozen=True):
    id: int
    guild: int
    channel: int  # The lobby's.
    rules: Rules
    entry: int
    players: int  # The most entrants.
    speed: Speed = "normal"
    name: str = ""
    starts: float | None = None  # Without a time, the host's `Deal` starts it.
    late: int = 0  # Seconds of play in which it still takes entries.
    language: str = ENGLISH  # Its opener's.
    organiser: Person | None = None  # They are in charge throughout. Without one, the role moves as at a cash table.
    host: int = 0
    owner: int = 0

    entrants: tuple[Person, ...] = ()
    tips: dict[int, tuple[Tip, ...]] = {}  # The entrants', until they have seats to carry them.
    barred: frozenset[str] = frozenset()  # The fingerprints of those who were kicked.
    reminded: bool = False
    deadline: float | None = None  # When the lobby, a pause or everyone's absence runs out.

    tables: tuple[int, ...] = ()  # The ids of those that are open.
    opened: int = 0  # How many it has ever had.
    played: int = 0  # Hands, over all tables.
    level: int = 0  # From 0, for the next hand.
    clock: float = 0  # Seconds of play, up to `clock_read`.
    clock_read: float | None = None  # None while the clock stands still.
    rises_at: float | None = None  # On that clock. Until there are several tables, levels go by hands instead.
    paused: bool = False
    pause_left: float = PAUSE_SECONDS
    stopping: bool = False
    hand_for_hand: bool = False
    unplaced: tuple[tuple[int, int], ...] = ()  # Who has busted in this round of it: starting stack, and player.
    busted: tuple[tuple[int, ...], ...] = ()  # The first out first. Players in one group share their places.
    standings: tuple[Finish, ...] = ()  # Once it has ended.
    closed: Ending | None = None

    @property
    def started(self) -> bool:
        return self.opened > 0

    @property
    def in_threads(self) -> bool:
        """Otherwise it has one table, which is its channel's."""
        return self.starts is not None or self.players > self.rules.seats

    @property
    def people(self) -> list[Person]:
        return [person for person in self.entrants if not is_computer(person.id)]

    @property
    def practice(self) -> bool:
        return any(is_computer(person.id) for person in self.entrants)

    @property
    def left(self) -> int:
        return len(self.entrants) - len(self.unplaced) - sum(map(len, self.busted))

    @property
    def takes_entries(self) -> bool:
        return not (self.stopping or self.closed) and (not self.started or self.clock < self.late)

    @property
    def has_room(self) -> bool:
        """A newcomer could enter now. Before the start, a computer would give up its place."""
        return self.takes_entries and len(self.entrants if self.started else self.people) < self.players

    def entrant(self, player: int | None) -> Person | None:
        return next((person for person in self.entrants if person.id == player), None)

    def person(self, player: int | None) -> Person | None:
        """An entrant, or the organiser."""
        return self.organiser if self.organiser and self.organiser.id == player else self.entrant(player)

    def player_of(self, user: int | None) -> int | None:
        return next((each.id for each in (self.organiser, *self.entrants) if each and each.user == user), None)

    def held(self) -> Counter[int]:
        """The escrow: the chips from each player's wallet that will become the prizes."""
        return Counter({} if self.closed else {person.id: self.entry for person in self.people})

    def table_id(self, number: int) -> int:
        """A table in the channel takes over the lobby's id. Others differ in the bits that name Discord's worker."""
        return self.id + (number << 12) * self.in_threads
