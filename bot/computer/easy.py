"""The `easy` player: loose and passive."""

from random import Random

from bot.computer import spot
from bot.computer.discards import OPEN_ENDED, best_four, natural
from bot.computer.spot import Choice
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Hand, Phase


def bet(hand: Hand, cards: Cards, random: Random) -> Choice:
    category, _ = HIGH.rank(cards)
    early = hand.phase is Phase.FIRST_ROUND
    if category >= Category.STRAIGHT or (category >= Category.TWO_PAIR and not hand.high):
        return Choice.RAISE
    if hand.needs_openers and random.random() < 0.5:  # Or a table of them would seldom play a hand.
        return Choice.RAISE
    if category >= Category.PAIR or (early and best_four(cards)[0] >= OPEN_ENDED):
        return Choice.CALL
    curious = spot.price(hand) <= 0.4 and random.random() < (0.7 if early else 0.2)
    return Choice.CALL if curious else Choice.FOLD


def count(hand: Hand, cards: Cards, random: Random) -> int:
    return natural(cards)
