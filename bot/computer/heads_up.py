"""The expert in heads-up fixed limit: looking up the solved game."""

from random import Random

from bot.computer import strategy
from bot.computer.classes import COUNTS, classify, grade
from bot.computer.spot import Choice
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.state import Hand, Phase

LETTERS = {"fold": "f", "check": "c", "call": "c", "bet": "r", "raise": "r"}


def solved(hand: Hand) -> bool:
    """Whether this hand is, so far, the game that was solved."""
    blinds = hand.rules.fixed and not hand.rules.ante
    return blinds and len(hand.players) == 2 and all(player.stack for player in hand.players)


def history(hand: Hand) -> str:
    """The hand so far: "rc31c" is a raise, a call, draws of three and one, and a check."""
    return "".join(
        str(min(event.amount, COUNTS - 1)) if event.verb == "draw" else LETTERS.get(event.verb, "")
        for event in hand.log
    )


def bet(hand: Hand, cards: Cards, random: Random) -> Choice:
    row = classify(cards) if hand.phase is Phase.FIRST_ROUND else grade(HIGH.rank(cards))
    return Choice(_sample(hand, row, len(Choice), random))


def count(hand: Hand, cards: Cards, random: Random) -> int:
    return _sample(hand, classify(cards), COUNTS, random)


def _sample(hand: Hand, row: int, width: int, random: Random) -> int:
    weights = strategy.load().mixes[history(hand)][row * width : (row + 1) * width]
    return random.choices(range(width), weights)[0]
