"""A finished hand as plain facts, which read the same however the rules' code changes."""

from msgspec import Struct, field
from msgspec.structs import replace

from bot.poker.hand.cards import Cards
from bot.poker.hand.ranking import arrange
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Event, Hand, Pot, Shown
from bot.poker.table.state import Table


class PlayerRecord(Struct, frozen=True, array_like=True):
    """One player's part in a hand."""

    player: int
    seat: int
    began: int
    cards: Cards  # The last five that they held.
    thrown: Cards
    fresh: Cards
    paid: int
    won: int

    @property
    def dealt(self) -> Cards:
        return arrange([card for card in self.cards if card not in self.fresh] + list(self.thrown))


class Record(Struct, frozen=True):
    number: int
    rules: Rules
    players: tuple[PlayerRecord, ...] = field(name="parts")  # Clockwise from the button's left.
    log: tuple[Event, ...]
    shown: tuple[Shown, ...]
    pots: tuple[Pot, ...]  # None if nobody opened.
    carried: int = 0  # What the main pot held before the antes.
    tournament: int | None = None  # The table's id, if the chips were a tournament's.
    entry: int = 0  # That tournament's.
    practice: bool = False


def record(hand: Hand, table: Table | None = None) -> Record:
    """With `table`, it also names any tournament."""
    parts = tuple(
        PlayerRecord(p.id, p.seat, p.began, h.cards, h.thrown, h.fresh, p.paid, hand.won(p.id))
        for p, h in zip(hand.players, hand.secrets.holdings, strict=True)
    )
    facts = Record(
        hand.number, hand.rules, parts, hand.log, hand.shown, hand.pots, hand.carried, practice=hand.practice
    )
    if table and table.tournament:
        facts = replace(facts, tournament=table.id, entry=table.tournament.entry)
    return facts
