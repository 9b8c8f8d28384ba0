"""The state of one table."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.language import ENGLISH, N_, Sentence
from bot.poker.hand.cards import Card, Cards, Shuffle
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Hand, Holding, Player, Secrets
from bot.poker.people import Person, Tip, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Ending
from bot.poker.tournament.state import Tournament

LAPSES = 2  # Timing out in this many hands running sits a player out.

Lots = Callable[[Sequence[int]], Sequence[int]]  # Puts numbers in a random order.


class MoveContext(Struct, frozen=True):
    """All that a move needs from outside the table."""

    now: float
    shuffle: Shuffle
    pause: float  # Seconds between hands.
    next_hand: int  # The number that the server's next hand takes.
    think: float = 1  # Seconds that a computer takes over a move.
    lots: Lots = tuple  # For a tournament's seats.
    big_blind: int = 0  # A tournament's, for the next hand.


class Seat(Struct, frozen=True):
    number: int
    person: Person
    stack: int  # Chips outside the hand. The deal moves them into it, and its end moves them back.
    tips: tuple[Tip, ...] = ()  # What they have yet to do for the first time.
    out_since: float | None = None
    leaving: bool = False
    hurried: bool = False  # Has a third of the clock.
    lapses: int = 0
    kicked: bool = False  # They stay seated while they have a pot to play for.
    arrived: bool = False  # From another of a tournament's tables or threads, and yet to finish a hand here.

    @property
    def is_computer(self) -> bool:
        return is_computer(self.person.id)

    @property
    def present(self) -> bool:
        return self.out_since is None and not self.leaving


class Waiter(Struct, frozen=True):
    person: Person
    held_until: float | None = None  # Set while a seat is held for them.


class Table(Struct, frozen=True, omit_defaults=True):
    id: int
    guild: int
    channel: int
    rules: Rules
    language: str = ENGLISH  # Its opener's.
    host: int = 0  # Who is in charge: the owner, or while the owner is away, a stand-in.
    owner: int = 0  # Who opened the table, or took it over when that player left.
    practice: bool = False  # Its chips are free. It is so from when a computer sits in until it closes.
    seats: tuple[Seat, ...] = ()  # By number.
    hand: Hand | None = None  # The hand in progress, or else the last one.
    cut: tuple[tuple[int, Card], ...] = ()  # Who drew what for the first button.
    carried: dict[int, int] = {}  # Antes from hands that nobody opened, by who paid them.
    summons: int = 0  # The hand whose deal pings everyone.
    deadline: float = 0  # When the turn ends; between hands, when the next is dealt or the table closes.
    countdown: bool = False  # The next hand is on its way.
    ping_at: float | None = None
    pings: int = 0  # How many this turn has had. A slow game has a second.
    stopping: bool = False
    paused: bool = False  # From the end of any hand in progress.
    barred: frozenset[str] = frozenset()  # The fingerprints of those who were kicked.
    voided: int = 0  # The number of the hand that was called off, until the next is dealt.
    played: int = 0
    tally: dict[int, int] = {}  # What each player has won or lost here.
    practice_tally: dict[int, int] = {}  # The same in free chips.
    closed: Ending | None = None
    next_rules: Rules | None = None  # From the next hand.
    new_rules: bool = False  # The latest hand is the first under them.
    waiting: tuple[Waiter, ...] = ()  # For a seat, the first first.

    # A tournament sets these, along with the host, `paused` and `stopping`.
    tournament_id: int = 0
    table_number: int = 0
    on_hold: bool = False  # It may not deal.
    needs_thread: bool = False  # Until it has one, `channel` is the lobby's.
    threads_lost: int = 0
    moved: dict[int, int] = {}  # Since the last deal: who has gone to another table, and its channel if it has one.

    @property
    def live(self) -> Hand | None:
        return self.hand if self.hand and not self.hand.over else None

    @property
    def number(self) -> int:
        """The latest hand's number, or 0."""
        return self.hand.number if self.hand else 0

    @property
    def ready(self) -> list[Seat]:
        """Who would be dealt in, between hands. At a cash table nobody is, unless a person is here to play."""
        if self.tournament_id:
            return list(self.seats)
        if not any(seat.present for seat in self.people):
            return []
        return [seat for seat in self.seats if seat.present and (seat.stack or seat.is_computer)]

    @property
    def can_deal(self) -> bool:
        return len(self.ready) > 1 and not self.on_hold

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_computer]

    @property
    def absences(self) -> list[tuple[float, int]]:
        """Since when each player who could be cashed out has been sitting out."""
        return [
            (seat.out_since, seat.person.id)
            for seat in self.seats
            if seat.out_since is not None and not self.tournament_id and not self.contesting(seat.person.id)
        ]

    def seat(self, player: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.person.id == player:
                return seat
        return None

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.person.user == user), None)

    def person(self, player: int | None) -> Person | None:
        return seat.person if (seat := self.seat(player)) else None

    def waiter(self, player: int | None) -> Waiter | None:
        return next((waiter for waiter in self.waiting if waiter.person.id == player), None)

    def player_of(self, user: int | None) -> int | None:
        """Whether they are seated or waiting."""
        people = [seat.person for seat in self.seats] + [waiter.person for waiter in self.waiting]
        return next((person.id for person in people if person.user == user), None)

    @property
    def has_room(self) -> bool:
        """A newcomer could sit down now. A computer would give up its seat."""
        return not (self.stopping or self.tournament_id) and len(self.people) + len(self.waiting) < self.rules.seats

    def is_in_charge(self, player: int | None) -> bool:
        return player in (self.host, self.owner)

    def stranger(self) -> Refusal:
        advice = Sentence("Press Join to sit down.") if self.has_room and not self.barred else None
        return Refusal("You're not at this table.", advice)

    def playing(self, player: int) -> Player | None:
        """Their place in the hand in progress, folded or not."""
        hand = self.live
        return next((p for p in hand.players if p.id == player), None) if hand else None

    def contesting(self, player: int) -> bool:
        return (playing := self.playing(player)) is not None and not playing.folded

    def holding(self, player: int) -> Holding | None:
        position = self.hand.position(player) if self.hand else None
        return self.hand.secrets.holdings[position] if self.hand and position is not None else None

    def cards_to_draw_to(self, user: int) -> Cards:
        """Their own cards, while they still have a draw to make."""
        player = self.playing(self.player_of(user) or 0)
        holding = self.holding(player.id) if player and self.live and self.live.may_yet_draw(player) else None
        return holding.cards if holding else ()

    def held(self) -> Counter[int]:
        """The chips from each player's wallet that are here. Tournament and practice chips are not among them."""
        if self.practice or self.closed or self.tournament_id:
            return Counter()
        return Counter({player: chips for player, chips in self.stacks().items() if not is_computer(player)})

    def stacks(self) -> Counter[int]:
        """Each player's chips, counting a hand in progress and a carried pot as not yet played."""
        chips = Counter(self.carried)
        for seat in self.seats:
            chips[seat.person.id] += seat.stack
        for player in self.live.players if self.live else ():
            chips[player.id] += player.stack + player.paid
        return chips

    def reseat(self, seat: Seat, /, **changes: Any) -> "Table":
        seats = [replace(s, **changes) if s.person.id == seat.person.id else s for s in self.seats]
        return replace(self, seats=tuple(seats))


class SittingOut(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("You're sitting out. Press Join to play."))


class PublicTable(Table, frozen=True):
    """A table with its secrets taken out, and any tournament that it is part of. Views accept no other kind."""

    tournament: Tournament | None = None


def public(table: Table, tournament: Tournament | None = None) -> PublicTable:
    hand = replace(table.hand, secrets=Secrets()) if table.hand else None
    return PublicTable(*astuple(replace(table, hand=hand)), tournament=tournament)  # type: ignore[misc]
