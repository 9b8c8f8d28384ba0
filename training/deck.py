"""Every hand in the deck, as arrays. A card is its place in `DECK`."""

from itertools import chain, combinations, combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.computer.classes import CLASSES, COUNTS, GRADES, classify, grade
from bot.computer.discards import keep, natural
from bot.poker.hand.cards import DECK, Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import high

Array = NDArray[Any]

_RANK_OF = {
    2 * sum(5 ** (value - 2) for value in values) + suited: high(values, suited)
    for values in combinations_with_replacement(range(14, 1, -1), 5)
    for suited in (False, True)
    if values[0] != values[4] and (not suited or len(set(values)) == 5)
}
_KEYS = np.array(sorted(_RANK_OF))
RANKINGS = [_RANK_OF[key] for key in sorted(_RANK_OF)]  # The 7,462 ranks that a hand can have, in no useful order.
GRADE_OF = np.array([grade(ranking) for ranking in RANKINGS])
_HELD = _KEYS[:, None] // 2 // 5 ** np.arange(13) % 5  # How many of each rank.
_FLUSHES = np.flatnonzero(_KEYS % 2)  # Each comes just after the same ranks unsuited.
_CHOOSE = np.array([[comb(left, taken) for taken in range(5)] for left in range(5)])


def evaluate(hands: Array) -> Array:
    """The place in `RANKINGS` of each five cards along the last axis."""
    suited = (hands % 4 == hands[..., :1] % 4).all(-1)
    places: Array = np.searchsorted(_KEYS, 2 * (5 ** (np.arange(52) // 4))[hands].sum(-1) + suited)
    return places


def numbers(cards: Cards) -> list[int]:
    return [DECK.index(card) for card in cards]


def finishes(held: Cards, kept: Cards) -> Array:
    """The exact chance of each of `RANKINGS` when drawing to `kept`."""
    unseen, have = np.ones((13, 4), int), np.zeros((13, 4), int)
    unseen.flat[numbers(held)], have.flat[numbers(kept)] = 0, 1
    needed = _HELD - have.sum(1)
    possible, ways = (needed >= 0).all(1), np.zeros(len(RANKINGS))
    ways[possible] = _CHOOSE[unseen.sum(1), needed[possible]].prod(1)
    suits = have.sum(0) == len(kept)
    ways[_FLUSHES] = possible[_FLUSHES] * (needed[_FLUSHES] @ (1 - unseen[:, suits]) == 0).sum(1)
    ways[_FLUSHES - 1] -= ways[_FLUSHES]
    return ways / comb(47, 5 - len(kept))


class Deck:
    """All 2,598,960 hands, and the 134,459 patterns that remain when suits are interchangeable."""

    def __init__(self) -> None:
        self.hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
        bits = 1 << (self.hands // 4).astype(np.int16)
        suits = np.sort(np.stack([(bits * (self.hands % 4 == suit)).sum(1) for suit in range(4)], 1))
        _, first, self.pattern, self.copies = np.unique(suits @ (1 << 13 * np.arange(4)), True, True, True)
        self.patterns = [HIGH.arrange([DECK[card] for card in hand]) for hand in self.hands[first].tolist()]
        self.classes = np.array([classify(cards) for cards in self.patterns])
        self.kept = [np.array([numbers(keep(cards, count)) for cards in self.patterns]) for count in range(COUNTS)]

    def natural_counts(self) -> Array:
        """How many cards most hands of each class draw when they have nothing to hide."""
        hands = np.zeros((CLASSES, COUNTS))
        np.add.at(hands, (self.classes, np.array([natural(cards) for cards in self.patterns])), self.copies)
        counts: Array = hands.argmax(1)
        return counts

    def stubs(self, random: np.random.Generator) -> Array:
        """For each pattern, the other 47 cards, shuffled."""
        unseen = (np.arange(52)[:, None] != self.kept[0][:, None]).all(-1)
        return random.permuted(np.nonzero(unseen)[1].reshape(-1, 47), axis=1)

    def draws(self, random: np.random.Generator) -> Array:
        """The chance of each grade, by [count, class, grade].

        Each pattern draws from all 47 places in its stub, which is exact for a draw of one and close for more.
        """
        stubs, ways = self.stubs(random), np.zeros((COUNTS, CLASSES * GRADES))
        for count, kept in enumerate(self.kept):
            for place in range(47):
                drawn = stubs[:, (place + np.arange(count)) % 47]
                grades = GRADE_OF[evaluate(np.hstack([kept, drawn]))]
                ways[count] += np.bincount(self.classes * GRADES + grades, self.copies, CLASSES * GRADES)
        by_class = ways.reshape(COUNTS, CLASSES, GRADES)
        chances: Array = by_class / np.maximum(by_class.sum(-1, keepdims=True), 1)
        return chances

    def meetings(self) -> Array:
        """The exact chance that two players are dealt each pair of classes.

        Pairs of hands with no card in common are counted by inclusion and exclusion over the cards they share.
        """
        classes = self.classes[self.pattern]
        choose = np.array([[comb(card, size + 1) for card in range(52)] for size in range(4)])
        pairs: Array = -np.diag(np.bincount(classes, minlength=CLASSES)).astype(float)
        for size in range(5):
            holding = np.zeros((comb(52, size), CLASSES))  # How many of a class hold each set of `size` cards.
            for places in combinations(range(5), size):
                shared = choose[np.arange(size), self.hands[:, list(places)]].sum(1)
                np.add.at(holding, (shared, classes), 1)
            pairs += (-1) ** size * (holding.T @ holding)
        return pairs / (comb(52, 5) * comb(47, 5))
