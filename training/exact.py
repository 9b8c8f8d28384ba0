"""Heads-up fixed limit with blinds is small enough to solve whole, by CFR+ over every bucket at once.

That is far closer than sampling gets, so it has a strategy of its own. After the first round, arrays run over
[line, big blind's count, button's count], and then over buckets.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from bot.computer.choices import COUNTS
from bot.computer.spots import spots
from training.compiled import Array
from training.dealer import Cards
from training.deck import CHOOSE, Deck, all_hands
from training.tree import BIG_BLIND, BUTTON, FIRST, SECOND, STAKED, Round, facts_after

PASSES = 600
SAMPLES = 20 * 47
TREMBLE = 1e-5  # Every hand reaches every draw this often, so that there is a sound answer to bad play too.
LINES = len(FIRST.calls)


def solve(deck: Deck, cards: Cards, passes: int, random: np.random.Generator) -> dict[int, Array]:
    """For each spot, the share of each [choice, bucket]."""
    size, (before, after) = cards.bucket_count, cards.buckets[:2].astype(int)
    ways = np.zeros((COUNTS, size * size))
    for count, keeps in enumerate(cards.keeps[:, deck.patterns]):
        fates = before[deck.patterns, None] * size + after[deck.patterns][deck.draws(keeps, SAMPLES, random)]
        ways[count] = np.bincount(fates.ravel(), deck.chances.repeat(SAMPLES), size * size)
    draws = ways.reshape(COUNTS, size, size)
    allowed = np.arange(COUNTS)[:, None] == cards.counts[0, :size, :COUNTS].T
    solver = Solver(meetings(before[deck.of_hand], size), draws / draws.sum(2, keepdims=True), allowed)
    for done in range(1, passes + 1):
        for seat in BIG_BLIND, BUTTON:
            solver.improve(seat, done**2)
    return {spots(facts_after(history, drawing), 0)[-1]: mix for history, drawing, mix in solver.strategy()}


def meetings(buckets: Array, size: int) -> Array:
    """The exact chance that two players are dealt each pair of buckets, given the bucket of every hand.

    Pairs of hands with no card in common are counted by inclusion and exclusion over the cards they share.
    """
    pairs: Array = -np.diag(np.bincount(buckets, minlength=size)).astype(float)
    for common in range(5):
        holding = np.zeros((comb(52, common), size))  # How many of a bucket hold each set of that many cards.
        for places in combinations(range(5), common):
            np.add.at(holding, (CHOOSE[all_hands()[:, list(places)], np.arange(common) + 1].sum(1), buckets), 1)
        pairs += (-1) ** common * (holding.T @ holding)
    return pairs / (comb(52, 5) * comb(47, 5))


class Decision:
    """The regrets and the average strategy at one turn. The first axis is the move."""

    def __init__(self, allowed: Array, *shape: int) -> None:
        self.allowed = allowed.astype(np.float32)
        self.regrets = np.zeros((len(allowed), *shape), np.float32)
        self.played = np.zeros_like(self.regrets)
        self.mix = self._matched()

    def _matched(self) -> Array:
        weights = (self.regrets + 1e-25) * self.allowed
        mix: Array = weights / weights.sum(0)
        return mix

    def learn(self, values: Array, weight: Array) -> Array:
        """Shift toward the moves that did best, and return what the old mix was worth."""
        value: Array = (self.mix * values).sum(0)
        self.played += weight * self.mix
        self.regrets = np.maximum(self.regrets + values - value, 0)
        self.mix = self._matched()
        return value


def shares(weights: Array) -> Array:
    total = weights.sum(0)
    mix: Array = np.divide(weights, total, out=np.full_like(weights, 1 / len(weights)), where=total > 0)
    return mix


class Betting:
    """The decisions of one round."""

    def __init__(self, tree: Round, *shape: int) -> None:
        self.tree, self.shape = tree, shape
        self.decisions = {
            line: Decision(np.ones((len(moves), *[1] * len(shape))), *shape) for line, moves in tree.turns.items()
        }

    def reach(self, seat: int) -> dict[str, Array]:
        """How often each of a seat's hands plays its part in each line."""
        reach: dict[str, Array] = {"": np.ones(self.shape, np.float32)}
        for line, moves in self.tree.turns.items():
            for move, share in zip(moves, self.decisions[line].mix, strict=True):
                reach[line + move] = reach[line] * share if self.tree.actor(line) == seat else reach[line]
        return reach

    def learn(self, seat: int, values: dict[str, Array], reach: dict[str, Array], weight: Array | float) -> None:
        """Work back from the `values` of the finished lines."""
        for line, moves in reversed(self.tree.turns.items()):
            after = np.stack([values[line + move] for move in moves])
            mine = self.tree.actor(line) == seat
            values[line] = self.decisions[line].learn(after, weight * reach[line]) if mine else after.sum(0)


class Reach(NamedTuple):
    """How often a seat's hands play their part in each line: all that its opponent needs to know of it."""

    first: dict[str, Array]  # By bucket before the draw.
    drawn: Array  # The same, through the first round and the draw.
    second: dict[str, Array]  # By bucket after the draw, from there on.


class Solver:
    def __init__(self, meetings: Array, draws: Array, allowed: Array) -> None:
        size = len(meetings)
        self.meetings = meetings.astype(np.float32)
        self.beats = np.sign(np.subtract.outer(np.arange(size), np.arange(size))).astype(np.float32)
        self.draws = draws.astype(np.float32)[:, None], draws.astype(np.float32)  # Along each seat's own axis.
        self.first = Betting(FIRST, size)
        self.counts = Decision(allowed[:, None], LINES, size), Decision(allowed[:, None, None], LINES, COUNTS, size)
        self.second = Betting(SECOND, LINES, COUNTS, COUNTS, size)

    def reach(self, seat: int) -> Reach:
        first, mix = self.first.reach(seat), self.counts[seat].mix
        arrivals = np.stack([first[line] for line in FIRST.calls])[:, None, None]
        counts = np.moveaxis(mix, 0, 2) if seat == BUTTON else np.moveaxis(mix, 0, 1)[:, :, None]
        return Reach(first, arrivals * counts + TREMBLE, self.second.reach(seat))

    def improve(self, seat: int, weight: float) -> None:
        """One pass for one seat against the other, which counts for `weight` in the average strategy."""
        mine, theirs = self.reach(seat), self.reach(1 - seat)
        values = {
            line: FIRST.sign(line, seat) * FIRST.matched(line) * (self.meetings @ theirs.first[line])
            for line in FIRST.folds
        }
        drawn = self._improve_second(seat, mine, theirs, weight)
        arrivals = weight * (np.stack([mine.first[line] for line in FIRST.calls]) + TREMBLE)
        if seat == BIG_BLIND:
            called = self.counts[seat].learn(np.moveaxis(drawn.sum(2), 1, 0), arrivals)
        else:
            called = self.counts[seat].learn(np.moveaxis(drawn, 2, 0), arrivals[:, None]).sum(1)
        self.first.learn(seat, values | dict(zip(FIRST.calls, called, strict=True)), mine.first, weight)

    def _improve_second(self, seat: int, mine: Reach, theirs: Reach, weight: float) -> Array:
        """Learn the second round, and return what it is worth to each dealt bucket after each draw."""
        my_hands, their_hands = mine.drawn[..., None] * self.draws[seat], theirs.drawn[..., None] * self.draws[1 - seat]
        facing = self.meetings @ their_hands  # What they end with, given what I am dealt: this is the card removal.
        held = self.meetings.sum(0) @ my_hands
        against = my_hands.swapaxes(-1, -2) @ facing / np.maximum(held, 1e-20)[..., None]  # And given my end.
        values: dict[str, Array] = {}
        payoffs = np.zeros_like(against)  # By my end and theirs.
        for lines, wins in (SECOND.folds, np.ones_like(self.beats)), (SECOND.calls, self.beats):
            signs = [SECOND.sign(line, seat) if line.endswith("f") else 1 for line in lines]
            stakes = [sign * (STAKED + SECOND.matched(line)) for sign, line in zip(signs, lines, strict=True)]
            paid = np.stack([stake * theirs.second[line] for stake, line in zip(stakes, lines, strict=True)], -2)
            values |= zip(lines, np.moveaxis(paid @ (against * wins).swapaxes(-1, -2), -2, 0), strict=True)
            payoffs += wins * (np.stack([mine.second[line] for line in lines], -1) @ paid)
        self.second.learn(seat, values, mine.second, weight * held)
        worth: Array = np.einsum("...g,...g->...", self.draws[seat] @ payoffs, facing)
        return worth

    def strategy(self) -> Iterator[tuple[str, bool, Array]]:
        """Each turn's history, whether it is to draw, and its average mix by [choice, bucket]."""
        for line, decision in self.first.decisions.items():
            yield line, False, _padded(FIRST.turns[line], shares(decision.played))
        big_blind, button = (shares(decision.played) for decision in self.counts)
        second = {
            line: _padded(SECOND.turns[line], shares(decision.played))
            for line, decision in self.second.decisions.items()
        }
        for at, early in enumerate(FIRST.calls):
            yield early, True, big_blind[:, at]
            for one in range(COUNTS):
                yield f"{early}{one}", True, button[:, at, one]
                for other in range(COUNTS):
                    for late, mix in second.items():
                        yield f"{early}{one}{other}{late}", False, mix[:, at, one, other]


def _padded(moves: str, mix: Array) -> Array:
    return np.stack([mix[moves.index(move)] if move in moves else 0 * mix[0] for move in "fcr"])
