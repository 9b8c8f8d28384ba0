"""Heads-up fixed limit, solved by CFR+ over every class and grade at once.

After the first round, arrays run over [line, big blind's count, button's count], and then over classes or grades.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bot.computer.classes import CLASSES, COUNTS, GRADES
from training.deck import Array
from training.tree import BIG_BLIND, BUTTON, FIRST, SECOND, Round

TREMBLE = 1e-5  # Every hand reaches every draw this often, so that there is a sound answer to bad play too.
LINES = len(FIRST.calls)
STAKED = np.array([FIRST.matched(line) for line in FIRST.calls], np.float32).reshape(-1, 1, 1, 1)
BEATS = np.sign(np.subtract.outer(np.arange(GRADES), np.arange(GRADES))).astype(np.float32)


class Decision:
    """The regrets and the average strategy at one turn. The first axis is the move."""

    def __init__(self, *shape: int) -> None:
        self.regrets = np.zeros(shape, np.float32)
        self.played = np.zeros(shape, np.float32)
        self.mix: Array = shares(self.regrets)

    def learn(self, values: Array, weight: Array) -> Array:
        """Shift toward the moves that did best, and return what the old mix was worth."""
        value: Array = (self.mix * values).sum(0)
        self.played += weight * self.mix
        self.regrets = np.maximum(self.regrets + values - value, 0)
        self.mix = shares(self.regrets)
        return value


def shares(weights: Array) -> Array:
    total = weights.sum(0)
    mix: Array = np.divide(weights, total, out=np.full_like(weights, 1 / len(weights)), where=total > 0)
    return mix


class Betting:
    """The decisions of one round."""

    def __init__(self, tree: Round, *shape: int) -> None:
        self.tree, self.shape = tree, shape
        self.decisions = {line: Decision(len(moves), *shape) for line, moves in tree.turns.items()}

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

    first: dict[str, Array]  # By class.
    drawn: Array  # By class, through the first round and the draw.
    second: dict[str, Array]  # By grade, from the draw on.


class Solver:
    def __init__(self, meetings: Array, draws: Array) -> None:
        self.meetings = meetings.astype(np.float32)
        self.draws = draws.astype(np.float32)[:, None], draws.astype(np.float32)  # Along each seat's own axis.
        self.first = Betting(FIRST, CLASSES)
        self.counts = Decision(COUNTS, LINES, CLASSES), Decision(COUNTS, LINES, COUNTS, CLASSES)
        self.second = Betting(SECOND, LINES, COUNTS, COUNTS, GRADES)

    def reach(self, seat: int) -> Reach:
        first, mix = self.first.reach(seat), self.counts[seat].mix
        arrivals = np.stack([first[line] for line in FIRST.calls])[:, None, None]
        counts = np.moveaxis(mix, 0, 2) if seat == BUTTON else np.moveaxis(mix, 0, 1)[:, :, None]
        return Reach(first, arrivals * counts + TREMBLE, self.second.reach(seat))

    def blend(self, seat: int, players: Sequence[Reach], chances: Sequence[float]) -> Reach:
        """A seat taken, unseen, by one of `players`. After the draw each counts as often as it holds the grade."""
        drawn = [chance * player.drawn for player, chance in zip(players, chances, strict=True)]
        held = np.stack([(self.meetings.sum(0) * each)[..., None, :] @ self.draws[seat] for each in drawn])
        who = shares(held[..., 0, :])
        first = {
            line: np.array(chances, np.float32) @ [player.first[line] for player in players]
            for line in players[0].first
        }
        second = {line: (who * [player.second[line] for player in players]).sum(0) for line in players[0].second}
        return Reach(first, np.sum(drawn, 0), second)

    def improve(self, seat: int, theirs: Reach, weight: float) -> None:
        """One pass for one seat against the other, which counts for `weight` in the average strategy."""
        mine = self.reach(seat)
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
        """Learn the second round, and return what it is worth to each class after each draw."""
        my_hands, their_hands = mine.drawn[..., None] * self.draws[seat], theirs.drawn[..., None] * self.draws[1 - seat]
        facing = self.meetings @ their_hands  # Their grades given my class: this is the card removal.
        held = self.meetings.sum(0) @ my_hands
        against = my_hands.swapaxes(-1, -2) @ facing / np.maximum(held, 1e-20)[..., None]  # And given my grade.
        values: dict[str, Array] = {}
        payoffs = np.zeros_like(against)  # By my grade and theirs.
        for lines, wins in (SECOND.folds, np.ones_like(BEATS)), (SECOND.calls, BEATS):
            signs = [SECOND.sign(line, seat) if line.endswith("f") else 1 for line in lines]
            stakes = [sign * (STAKED + SECOND.matched(line)) for sign, line in zip(signs, lines, strict=True)]
            paid = np.stack([stake * theirs.second[line] for stake, line in zip(stakes, lines, strict=True)], -2)
            values |= zip(lines, np.moveaxis(paid @ (against * wins).swapaxes(-1, -2), -2, 0), strict=True)
            payoffs += wins * (np.stack([mine.second[line] for line in lines], -1) @ paid)
        self.second.learn(seat, values, mine.second, weight * held)
        worth: Array = np.einsum("...g,...g->...", self.draws[seat] @ payoffs, facing)
        return worth

    def strategy(self) -> Iterator[tuple[str, Array]]:
        """Each turn's history and average mix, by [move, hand]. A bet always has rows to fold, call and raise."""
        for line, decision in self.first.decisions.items():
            yield line, _padded(FIRST.turns[line], shares(decision.played))
        big_blind, button = (shares(decision.played) for decision in self.counts)
        second = {
            line: _padded(SECOND.turns[line], shares(decision.played))
            for line, decision in self.second.decisions.items()
        }
        for at, early in enumerate(FIRST.calls):
            yield early, big_blind[:, at]
            for one in range(COUNTS):
                yield f"{early}{one}", button[:, at, one]
                for other in range(COUNTS):
                    for late, mix in second.items():
                        yield f"{early}{one}{other}{late}", mix[:, at, one, other]


def _padded(moves: str, mix: Array) -> Array:
    return np.stack([mix[moves.index(move)] if move in moves else 0 * mix[0] for move in "fcr"])
