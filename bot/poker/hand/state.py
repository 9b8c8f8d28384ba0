"""The state of one hand."""

from enum import StrEnum
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.hand.cards import Cards
from bot.poker.hand.rules import Rules

T = TypeVar("T")
Verb = Literal["ante", "small blind", "big blind", "fold", "check", "call", "bet", "raise", "draw", "return"]


class Phase(StrEnum):
    FIRST_ROUND = "first round"
    DRAW = "draw"
    LATER_ROUND = "later round"  # One follows each draw.
    OVER = "over"


class Event(Struct, frozen=True, array_like=True):
    """One public happening."""

    player: int
    verb: Verb
    amount: int = 0  # Cards for a draw; the total for a bet or raise; otherwise the chips that moved.
    all_in: bool = False
    timed_out: bool = False
    absent: bool = False  # It was made at once for a player who was away.


class Player(Struct, frozen=True):
    id: int
    seat: int
    name: str
    began: int  # The stack before any blind or ante.
    stack: int
    bet: int = 0  # In this round.
    paid: int = 0  # In this hand.
    answered: int | None = None  # The highest bet of the round, as it stood after their last action.
    drew: tuple[int, ...] = ()  # How many they took in each draw so far.
    folded: bool = False


class Holding(Struct, frozen=True):
    """What only one player may know."""

    cards: Cards
    marks: tuple[int, ...] = ()  # Positions in `cards`.
    queued: bool = False  # The marked cards are drawn when their turn comes.
    check_or_fold: bool = False
    will_call: int = 0  # The price at which they have queued a call.
    thrown: Cards = ()  # Over all of their draws, in order.
    fresh: Cards = ()  # Likewise, what they were dealt in their place.

    @property
    def kept(self) -> Cards:
        return tuple([card for position, card in enumerate(self.cards) if position not in self.marks])


class Secrets(Struct, frozen=True):
    holdings: tuple[Holding, ...] = ()  # In the order of `Hand.players`.
    deck: Cards = ()
    muck: Cards = ()


class Shown(Struct, frozen=True):
    player: int
    cards: Cards


class Pot(Struct, frozen=True):
    chips: int
    shares: dict[int, int]  # By winner.


class Hand(Struct, frozen=True):
    """Everything here is public but `secrets`."""

    number: int
    rules: Rules
    players: tuple[Player, ...]  # Clockwise from the button's left, so the button is last.
    secrets: Secrets
    phase: Phase = Phase.FIRST_ROUND
    draws: int = 0  # How many have begun.
    turn: int = 0  # A position in `players`.
    big_blind: int = 0  # Likewise. A newcomer's extra blind does not count.
    high: int = 0  # The bet to match.
    full_bet: int = 0  # The last bet that counted as a full one, and so reopened the betting.
    step: int = 0  # In pot limit and no limit, the size of the last full bet or raise.
    bets: int = 0  # How many have counted in this round.
    carried: int = 0  # From hands that nobody opened.
    practice: bool = False  # Its chips are free.
    log: tuple[Event, ...] = ()
    shown: tuple[Shown, ...] = ()
    pots: tuple[Pot, ...] = ()  # The main pot first.

    @property
    def actor(self) -> Player:
        return self.players[self.turn]

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def round(self) -> int:
        """The betting round in progress, from 1. In the draw it is the one that follows."""
        return self.draws + 1

    def may_yet_draw(self, player: Player) -> bool:
        return not (self.over or player.folded) and len(player.drew) < self.rules.draws

    def is_due_to_draw(self, player: Player) -> bool:
        """The draw in progress has yet to reach them."""
        return not player.folded and len(player.drew) < self.draws

    @property
    def pot(self) -> int:
        return self.carried + sum(player.paid for player in self.players)

    @property
    def needs_openers(self) -> bool:
        """Nobody has opened at jacks or better. The rule is waived when an ante puts anyone all-in."""
        unopened = self.rules.openers and self.phase is Phase.FIRST_ROUND and not self.high
        return unopened and all(player.began > self.rules.ante for player in self.players)

    @property
    def passed_out(self) -> bool:
        return self.over and not self.pots

    @property
    def may_show(self) -> int | None:
        """Who won without showing."""
        return next(iter(self.pots[0].shares)) if self.pots and not self.shown else None

    def hold(self, position: int, **changes: Any) -> "Hand":
        holdings = put(self.secrets.holdings, position, replace(self.secrets.holdings[position], **changes))
        return replace(self, secrets=replace(self.secrets, holdings=holdings))

    def position(self, player: int) -> int | None:
        for position, dealt in enumerate(self.players):
            if dealt.id == player:
                return position
        return None

    def actions(self, player: int) -> int:
        """How often they have checked, called, bet or raised in this hand."""
        return sum(event.player == player and event.verb in ("check", "call", "bet", "raise") for event in self.log)

    def won(self, player: int) -> int:
        return sum(pot.shares.get(player, 0) for pot in self.pots)


def put(items: tuple[T, ...], position: int, item: T) -> tuple[T, ...]:
    return (*items[:position], item, *items[position + 1 :])
