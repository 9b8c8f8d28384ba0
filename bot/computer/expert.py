"""The `expert` player: the solved game where it applies, and reckoning against ranges elsewhere in fixed limit."""

from random import Random

from bot.computer import after, before, heads_up, normal
from bot.computer.spot import Choice
from bot.poker.hand.cards import Cards
from bot.poker.hand.state import Hand, Phase


def bet(hand: Hand, cards: Cards, random: Random) -> Choice:
    if not hand.rules.fixed:
        return normal.bet(hand, cards, random)
    if heads_up.solved(hand):
        return heads_up.bet(hand, cards, random)
    return before.bet(hand, cards) if hand.phase is Phase.FIRST_ROUND else after.bet(hand, cards, random)


def count(hand: Hand, cards: Cards, random: Random) -> int:
    if not hand.rules.fixed:
        return normal.count(hand, cards, random)
    return heads_up.count(hand, cards, random) if heads_up.solved(hand) else before.count(hand, cards, random)
