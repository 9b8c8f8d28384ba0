"""Every hand in the deck, as arrays, and the exact worth of every draw. A card is its place in `DECK`."""

from functools import cache
from itertools import chain, combinations
from math import comb

import numpy as np

from bot.computer.hands import PATTERNS, pattern, wild_rank
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES, GameName, Lowball
from bot.poker.hand.play import OPENERS
from training.compiled import Array, compiled

KEEPS = 32  # A keep has a bit for each card, lowest card first.
THROWN = np.array([5 - keep.bit_count() for keep in range(KEEPS)])
CHOOSE = np.array([[comb(card, size) for size in range(6)] for card in range(52)])


@cache
def all_hands() -> Array:
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)


class Deck:
    """One game's view of the deck. Its arrays run over the patterns that can be dealt, which `patterns` lists."""

    def __init__(self, name: GameName) -> None:
        game, hands = GAMES[name], all_hands()
        self.wild, self.lowball = wild_rank(game), isinstance(game, Lowball)
        suits = np.bitwise_count(np.bitwise_or.reduce(1 << hands % 4, 1))
        varied_first = np.argsort(-suits.astype(np.int8), kind="stable")  # So that no example has a chance three-flush.
        self.of_hand = patterns(hands, self.wild)
        self.patterns, first, copies = np.unique(self.of_hand[varied_first], return_index=True, return_counts=True)
        self.examples, self.chances = hands[varied_first[first]], copies / len(hands)
        ranks = [game.rank([DECK[card] for card in hand]) for hand in self.examples.tolist()]
        places = {rank: place for place, rank in enumerate(sorted({*ranks, OPENERS}))}
        self.order, self.openers = np.array([places[rank] for rank in ranks]), places[OPENERS]

    def spread(self, values: Array) -> Array:
        """The same values, with a place for every pattern along the last axis."""
        table = np.zeros((*values.shape[:-1], PATTERNS), values.dtype)
        table[..., self.patterns] = values
        return table

    def expected(self, values: Array) -> Array:
        """The mean of `values` over every draw to each [pattern, keep]."""
        ways = np.array([comb(47, thrown) for thrown in THROWN])
        means: Array = _totals(all_hands(), self.spread(values)[self.of_hand], self.examples) / ways
        return means

    def draws(self, keeps: Array, samples: int, random: np.random.Generator) -> Array:
        """Where in `patterns` some draws end, by [pattern, sample], when each makes its keep in `keeps`."""
        ends = _draws(self.examples, keeps, samples, self.wild, random)
        places: Array = self.spread(np.arange(len(self.patterns), dtype=np.int32))[ends]
        return places


deck = cache(Deck)


@compiled
def patterns(hands: Array, wild: int) -> Array:
    return np.array([pattern(hand.astype(np.int64), wild) for hand in hands])


@compiled
def _subset(hand: Array, keep: int) -> tuple[int, int]:
    """How many cards `keep` keeps, and a number for them among all sets of that size."""
    size = number = 0
    for place in range(5):
        if keep >> place & 1:
            size += 1
            number += CHOOSE[hand[place], size]
    return size, number


@compiled
def _totals(hands: Array, values: Array, examples: Array) -> Array:
    """Sum over the hands that hold each set of cards, then take out those that also hold a discard."""
    holding = np.zeros((6, len(hands)))
    for at in range(len(hands)):
        for keep in range(KEEPS):
            holding[_subset(hands[at], keep)] += values[at]
    totals = np.zeros((len(examples), KEEPS))
    for at in range(len(examples)):
        for keep in range(KEEPS):
            totals[at, keep] = holding[_subset(examples[at], keep)]
        for place in range(5):
            for keep in range(KEEPS):
                if not keep >> place & 1:
                    totals[at, keep] -= totals[at, keep | 1 << place]
    return totals


@compiled
def _draws(examples: Array, keeps: Array, samples: int, wild: int, random: np.random.Generator) -> Array:
    """The first new card goes round the stub, so that a draw of one is exact if `samples` is a multiple of 47."""
    ends, cards = np.zeros((len(examples), samples), np.int32), [0] * 5
    for at in range(len(examples)):
        stub = np.array([card for card in range(52) if card not in examples[at]])
        for sample in range(samples):
            if sample % 47 == 0:
                random.shuffle(stub)
            taken = sample
            for place in range(5):
                kept = keeps[at] >> place & 1
                card = examples[at, place] if kept else stub[taken % 47]
                taken += 1 - kept
                while place and cards[place - 1] > card:
                    cards[place] = cards[place - 1]
                    place -= 1
                cards[place] = card
            ends[at, sample] = pattern(cards, wild)
    return ends
