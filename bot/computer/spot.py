"""What the player to act can read from the table, and how a choice becomes a legal move."""

from enum import IntEnum

from bot.poker.hand import betting, play
from bot.poker.hand.moves import Bet, Call, Check, Fold, Raise
from bot.poker.hand.state import Event, Hand, Holding, Phase, Player


class Choice(IntEnum):
    FOLD = 0  # Or check, when that is free.
    CALL = 1  # Or check.
    RAISE = 2  # Or bet.


def opponents(hand: Hand) -> list[Player]:
    return [player for player in hand.players if not player.folded and player is not hand.actor]


def this_round(hand: Hand) -> list[Event]:
    """The folds, checks, calls, bets and raises of the round in progress."""
    events: list[Event] = []
    for event in hand.log:
        if event.verb == "draw":
            events.clear()
        elif event.verb in ("fold", "check", "call", "bet", "raise"):
            events.append(event)
    return events


def price(hand: Hand) -> float:
    """The share of what the actor could win that a call would cost."""
    call = betting.legal(hand).call
    reach = hand.actor.paid + call
    return call / (hand.carried + call + sum(min(player.paid, reach) for player in hand.players))


def move(hand: Hand, holding: Holding, choice: Choice) -> Bet:
    """The nearest thing to `choice` that the rules allow."""
    options = betting.legal(hand)
    if choice is Choice.RAISE and options.raises and (not hand.needs_openers or play.can_open(holding)):
        return Raise(_size(hand, options))
    if not options.call:
        return Check()
    return Fold() if choice is Choice.FOLD else Call()


def _size(hand: Hand, options: betting.Options) -> int:
    """The pot before the draw and two thirds of it after, or everything if little would be left."""
    to = options.pot if hand.phase is Phase.FIRST_ROUND else (options.pot + 2 * options.half_pot) // 3
    if 5 * to >= 2 * (hand.actor.bet + hand.actor.stack):
        return options.raises[-1]
    return min(max(to, options.raises[0]), options.raises[-1])
