"""What five cards are worth."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from bot.poker.hand.cards import SUITS, VALUE, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


Rank = tuple[Category, tuple[int, ...]]  # The category, then the values that break ties. Higher wins.

WHEEL = (14, 5, 4, 3, 2)
SHAPES: dict[tuple[int, ...], Category] = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def rank(cards: Sequence[Card]) -> Rank:
    a, b, c, d, e = cards
    values = sorted((VALUE[a], VALUE[b], VALUE[c], VALUE[d], VALUE[e]), reverse=True)
    return rank_values(tuple(values), a[1] == b[1] == c[1] == d[1] == e[1])


@cache
def rank_values(values: tuple[int, ...], suited: bool) -> Rank:
    """Rank five values, given highest first."""
    order = tuple(sorted(dict.fromkeys(values), key=values.count, reverse=True))
    if len(order) < 5:
        return SHAPES[tuple(map(values.count, order))], order
    if values == WHEEL or values[0] - values[4] == 4:
        top = 5 if values == WHEEL else values[0]
        return Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,)
    return Category.FLUSH if suited else Category.HIGH_CARD, values


def arrange(cards: Sequence[Card]) -> Cards:
    """Sort as a player would: sets first, then high to low, with the ace last in a low straight."""
    values = [VALUE[card] for card in cards]
    ordered = sorted(cards, key=lambda card: (-values.count(VALUE[card]), -VALUE[card], SUITS.index(card[1])))
    if tuple(sorted(values, reverse=True)) == WHEEL:
        ordered.append(ordered.pop(0))
    return tuple(ordered)


def making(cards: Cards) -> Cards:
    """The cards that give a hand its name: all but the kickers."""
    category, _ = rank(cards)
    if category == Category.HIGH_CARD:
        return arrange(cards)[:1]
    ranks = [card[0] for card in cards]
    return tuple(card for card in cards if ranks.count(card[0]) > 1) or cards
