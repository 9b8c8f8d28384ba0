"""Heads-up fixed limit with blinds is small enough to solve whole, by CFR+ over every bucket at once.

That is far closer than sampling gets, so it has a strategy of its own. Each seat is solved against a rival who may make
any draw, and who has a clue from its own cards to the ranks that the expert holds. So the expert learns to spread its
bluffs and calls over many ranks, where a rival as blind as itself would let it keep them to a few.

After the first round, arrays run over [line, big blind's count, button's count], and then over clues and buckets.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from bot.computer.choices import COUNTS, NATURAL
from bot.computer.spots import spots
from training.compiled import Array
from training.dealer import Cards
from training.deck import CHOOSE, Deck, all_hands
from training.tree import BIG_BLIND, BUTTON, FIRST, SECOND, STAKED, Round, facts_after

PASSES = 300
SAMPLES = 20 * 47
TREMBLE = 1e-5  # Every hand reaches every draw this often, so that there is a sound answer to bad play too.
LINES = len(FIRST.calls)
RANKS, CLUES = 13, 16
UNNATURAL = 0.02  # Roughly how often a hand makes any one draw but its natural one.
SPREAD = 0.3  # About the standard deviation of how many of a rank there are in one kicker or discard.


def solve(deck: Deck, cards: Cards, passes: int, random: np.random.Generator) -> dict[int, Array]:
    """For each spot, the share of each [choice, bucket]."""
    size, before = cards.bucket_count, cards.buckets[0].astype(int)
    draws, seen = map(np.stack, zip(*(fates(deck, cards, count, random) for count in range(COUNTS)), strict=True))
    allowed = np.arange(COUNTS)[:, None] == cards.counts[0, :size, :COUNTS].T
    dealt = meetings(before[deck.of_hand], size)
    mixes: dict[int, Array] = {}
    for expert in BIG_BLIND, BUTTON:
        solver = Solver(expert, dealt, draws, allowed, clues(seen))
        for done in range(1, passes + 1):
            for seat in BIG_BLIND, BUTTON:
                solver.improve(seat, done**3)
        mixes |= {spots(facts_after(history, drawing), 0)[-1]: mix for history, drawing, mix in solver.strategy()}
    return mixes


def fates(deck: Deck, cards: Cards, count: int, random: np.random.Generator) -> tuple[Array, Array]:
    """For draws of `count`: the chance of each [bucket before, bucket after], and the cards seen by [rank, after].

    The cards seen are the final hand and the discards, on average over the hands that make such a draw.
    """
    size, (before, after) = cards.bucket_count, cards.buckets[:2, deck.patterns].astype(int)
    keeps = cards.keeps[count, deck.patterns]
    ends = deck.draws(keeps, SAMPLES, random)
    ways = np.stack([np.bincount(after[each], minlength=size) for each in ends])  # By [pattern, bucket after].
    draws = (np.eye(size)[before].T * deck.chances) @ ways

    ranks = np.eye(RANKS)[deck.examples // 4]  # By [pattern, card, rank].
    thrown = (ranks * (1 - (keeps[:, None] >> np.arange(5) & 1))[..., None]).sum(1)
    often = deck.chances * np.where(cards.counts[0, before, NATURAL] == count, 1, UNNATURAL)
    ended = np.bincount(ends.ravel(), often.repeat(SAMPLES), len(ends))
    seen = (thrown.T * often) @ ways + (ranks.sum(1).T * ended) @ np.eye(size)[after]
    return draws / draws.sum(1, keepdims=True), seen / np.maximum(often @ ways, 1e-20)


def clues(seen: Array) -> Array:
    """The chance of each clue by [rival's count, expert's count, clue, expert's bucket].

    A clue stands for the rival's kickers and discards. It says of each rank that they held more of it than usual, or
    fewer. The clues are rows of a Hadamard matrix, so that no two ranks go together.
    """
    signs = (-1.0) ** np.bitwise_count(np.arange(CLUES)[:, None] & np.arange(1, RANKS + 1))
    spreads = SPREAD * np.sqrt(2 * np.arange(COUNTS) + 1).reshape(-1, 1, 1, 1)
    odds = (1 + spreads * (signs @ (seen - seen.mean(1, keepdims=True))) / 4).clip(0)
    chances: Array = odds / odds.sum(-2, keepdims=True)
    return chances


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
        weights = (self.regrets + ~self.regrets.any(0)) * self.allowed
        mix: Array = weights / weights.sum(0)
        return mix

    def learn(self, values: Array, weight: Array) -> Array:
        """Shift toward the moves that did best, and return what the old mix was worth."""
        value: Array = (self.mix * values).sum(0)
        self.played += weight * self.mix
        self.regrets = np.maximum(self.regrets + values - value, 0) * self.allowed
        self.mix = self._matched()
        return value


def shares(weights: Array) -> Array:
    total = weights.sum(0)
    mix: Array = np.divide(weights, total, out=np.full_like(weights, 1 / len(weights)), where=total > 0)
    return mix


class Betting:
    """One seat's decisions in one round."""

    def __init__(self, tree: Round, seat: int, *shape: int) -> None:
        self.tree, self.shape = tree, shape
        self.decisions = {
            line: Decision(np.ones((len(moves), *[1] * len(shape))), *shape)
            for line, moves in tree.turns.items()
            if tree.actor(line) == seat
        }

    def reach(self) -> dict[str, Array]:
        """How often each of the seat's hands plays its part in each line."""
        reach: dict[str, Array] = {"": np.ones(self.shape, np.float32)}
        for line, moves in self.tree.turns.items():
            for at, move in enumerate(moves):
                reach[line + move] = (
                    reach[line] * self.decisions[line].mix[at] if line in self.decisions else reach[line]
                )
        return reach

    def learn(self, values: dict[str, Array], reach: dict[str, Array], weight: Array | float) -> None:
        """Work back from the `values` of the finished lines."""
        for line, moves in reversed(self.tree.turns.items()):
            after = np.stack([values[line + move] for move in moves])
            mine = line in self.decisions
            values[line] = self.decisions[line].learn(after, weight * reach[line]) if mine else after.sum(0)


class Reach(NamedTuple):
    """How often a seat's hands play their part in each line: all that its opponent needs to know of it."""

    first: dict[str, Array]  # By bucket before the draw.
    drawn: Array  # The same, through the first round and the draw.
    second: dict[str, Array]  # By clue and bucket after the draw, from there on.


class Solver:
    """The expert in one seat, and its rival in the other."""

    def __init__(self, expert: int, meetings: Array, draws: Array, allowed: Array, clues: Array) -> None:
        size, seats = len(meetings), (BIG_BLIND, BUTTON)
        self.expert, self.meetings = expert, meetings.astype(np.float32)
        self.beats = np.sign(np.subtract.outer(np.arange(size), np.arange(size))).astype(np.float32)
        self.draws = draws.astype(np.float32)[:, None], draws.astype(np.float32)  # Along each seat's own axis.
        self.clues = (clues.swapaxes(0, 1) if expert == BIG_BLIND else clues).astype(np.float32)
        self.first = [Betting(FIRST, seat, size) for seat in seats]
        big_blind, button = (allowed | (seat != expert) for seat in seats)
        self.counts = Decision(big_blind[:, None], LINES, size), Decision(button[:, None, None], LINES, COUNTS, size)
        self.second = [
            Betting(SECOND, seat, LINES, COUNTS, COUNTS, 1 if seat == expert else CLUES, size) for seat in seats
        ]

    def reach(self, seat: int) -> Reach:
        first, mix = self.first[seat].reach(), self.counts[seat].mix
        arrivals = np.stack([first[line] for line in FIRST.calls])[:, None, None]
        counts = np.moveaxis(mix, 0, 2) if seat == BUTTON else np.moveaxis(mix, 0, 1)[:, :, None]
        return Reach(first, arrivals * counts + TREMBLE, self.second[seat].reach())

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
        self.first[seat].learn(values | dict(zip(FIRST.calls, called, strict=True)), mine.first, weight)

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
            stakes = np.stack(
                [sign * (STAKED + SECOND.matched(line)) for sign, line in zip(signs, lines, strict=True)], 3
            )
            ours, paid = (np.stack([each.second[line] for line in lines], 3) for each in (mine, theirs))
            paid, chances = paid * stakes[..., None], self.clues[..., None, :, :]
            ours, paid = (ours * chances, paid) if seat == self.expert else (ours, paid * chances)
            won = (_rows(paid) @ (against * wins).swapaxes(-1, -2)).reshape(paid.shape)
            won = (won * chances).sum(-2, keepdims=True) if seat == self.expert else won
            values |= zip(lines, np.moveaxis(won, 3, 0), strict=True)
            payoffs += wins * (_rows(ours).swapaxes(-1, -2) @ _rows(paid))
        self.second[seat].learn(values, mine.second, weight * held[..., None, :])
        worth: Array = np.einsum("...g,...g->...", self.draws[seat] @ payoffs, facing)
        return worth

    def strategy(self) -> Iterator[tuple[str, bool, Array]]:
        """Each of the expert's turns: its history, whether it is to draw, and its average mix by [choice, bucket]."""
        for line, decision in self.first[self.expert].decisions.items():
            yield line, False, _padded(FIRST.turns[line], shares(decision.played))
        counts = shares(self.counts[self.expert].played)
        for at, early in enumerate(FIRST.calls):
            if self.expert == BIG_BLIND:
                yield early, True, counts[:, at]
            else:
                yield from ((f"{early}{one}", True, counts[:, at, one]) for one in range(COUNTS))
        for late, decision in self.second[self.expert].decisions.items():
            mix = _padded(SECOND.turns[late], shares(decision.played))
            for at, one, other in np.ndindex(LINES, COUNTS, COUNTS):
                yield f"{FIRST.calls[at]}{one}{other}{late}", False, mix[:, at, one, other, 0]


def _rows(by_line: Array) -> Array:
    """One row for each pair of a second-round line and a clue."""
    return by_line.reshape(LINES, COUNTS, COUNTS, -1, by_line.shape[-1])


def _padded(moves: str, mix: Array) -> Array:
    return np.stack([mix[moves.index(move)] if move in moves else 0 * mix[0] for move in "fcr"])
