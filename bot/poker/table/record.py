"""A finished hand as plain facts, which read the same however the rules' code changes."""

from msgspec import Struct, field

from bot.poker.hand.cards import Cards
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Event, Hand, Pot, Shown


class PlayerRecord(Struct, frozen=True, array_like=True):
    """One player's part in a hand."""

    player: int
    seat: int
    began: int
    cards: Cards  # The last five that they held.
    thrown: Cards  # Over all of their draws, in order.
    fresh: Cards
    paid: int
    won: int


class Exchange(Struct, frozen=True):
    """One player's cards at one draw."""

    kept: Cards
    thrown: Cards
    fresh: Cards


class Record(Struct, frozen=True):
    number: int
    rules: Rules
    players: tuple[PlayerRecord, ...] = field(name="parts")  # Clockwise from the button's left.
    log: tuple[Event, ...]
    shown: tuple[Shown, ...]
    pots: tuple[Pot, ...]  # None if nobody opened.
    carried: int = 0  # What the main pot held before the antes.
    tournament: int | None = None  # Its id, if the chips were a tournament's.
    entry: int = 0  # That tournament's.
    practice: bool = False

    def exchanges(self, part: PlayerRecord) -> list[Exchange]:
        """Their draws in order, worked back from their last cards."""
        counts = [event.amount for event in self.log if (event.player, event.verb) == (part.player, "draw")]
        exchanges: list[Exchange] = []
        cards, end = part.cards, len(part.thrown)
        for count in reversed(counts):
            thrown, fresh = part.thrown[end - count : end], part.fresh[end - count : end]
            exchanges.insert(0, Exchange(tuple(card for card in cards if card not in fresh), thrown, fresh))
            cards, end = self.rules.game.arrange(exchanges[0].kept + thrown), end - count
        return exchanges

    def dealt(self, part: PlayerRecord) -> Cards:
        exchanges = self.exchanges(part)
        return self.rules.game.arrange(exchanges[0].kept + exchanges[0].thrown) if exchanges else part.cards

    def stages(self) -> list[list[Event]]:
        """The log as the first round, the first draw, the round after it, and so on. A round may be empty."""
        stages: list[list[Event]] = [[]]
        for event in self.log:
            is_draw, in_draw = event.verb == "draw", len(stages) % 2 == 0
            if is_draw != in_draw:
                stages.append([])
            elif is_draw and any(earlier.player == event.player for earlier in stages[-1]):
                stages += [[], []]
            stages[-1].append(event)
        return stages


def record(hand: Hand) -> Record:
    parts = tuple(
        PlayerRecord(p.id, p.seat, p.began, h.cards, h.thrown, h.fresh, p.paid, hand.won(p.id))
        for p, h in zip(hand.players, hand.secrets.holdings, strict=True)
    )
    return Record(hand.number, hand.rules, parts, hand.log, hand.shown, hand.pots, hand.carried, practice=hand.practice)
