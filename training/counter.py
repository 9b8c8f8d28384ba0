"""The best answer that can be computed to the expert's heads-up strategy, for real cards rather than classes.

It knows the strategy, weighs all 32 draws, and takes the cards that it has seen out of the expert's range.
After the first round, arrays run over [line, the counter's count, the expert's count, step].
"""

from itertools import combinations
from random import Random

import numpy as np

from bot.computer import heads_up, spot, strategy
from bot.computer.classes import CLASSES, COUNTS, grade
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Bet, Draw
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Hand, Holding, Phase
from training.deck import RANKINGS, Array, Deck, evaluate, finishes, numbers
from training.tree import BUTTON, FIRST, SECOND, Round

SAMPLE = 600_000  # Of the expert's hands, each with its draws.

# Steps are finer than grades, so that the counter profits from the kickers that the expert overlooks.
_STEP = {
    (kind, top): (grade((kind, top)), kind, top[: 2 if kind <= Category.TWO_PAIR else 1]) for kind, top in RANKINGS
}
STEPS = sorted(set(_STEP.values()))
STEP_OF = np.array([STEPS.index(_STEP[ranking]) for ranking in RANKINGS])
STAKED = np.array([FIRST.matched(line) for line in FIRST.calls]).reshape(-1, 1, 1, 1)


def _mix(history: str, width: int = 3) -> Array:
    weights = np.frombuffer(strategy.load().mixes[history], np.uint8).reshape(-1, width).T
    mix: Array = weights / weights.sum(0)
    return mix


def _reach(tree: Round, seat: int, before: str) -> dict[str, Array]:
    """How often each of the expert's hands plays its part in each line of the round that follows `before`."""
    reach = {"": np.ones_like(_mix(before)[0])}
    for line, moves in tree.turns.items():
        for move in moves:
            share = _mix(before + line)["fcr".index(move)] if tree.actor(line) == seat else 1
            reach[line + move] = reach[line] * share
    return reach


def _bits(cards: Array) -> Array:
    bits: Array = (1 << cards).sum(-1)
    return bits


def _best(tree: Round, seat: int, values: dict[str, Array]) -> dict[str, Array]:
    """Work back from the finished lines, with `seat` always making its best move."""
    for line, moves in reversed(tree.turns.items()):
        after = np.stack([values[line + move] for move in moves])
        values[line] = after.max(0) if tree.actor(line) == seat else after.sum(0)
    return values


def _second_round(seat: int, staked: Array | float, ranges: dict[str, Array]) -> dict[str, Array]:
    """What each line is worth to each step, given the expert's range at each end."""
    values = {}
    for line in SECOND.folds + SECOND.calls:
        held = ranges[line]
        total = held.sum(-1, keepdims=True)
        won = SECOND.sign(line, seat) * total + 0 * held if line.endswith("f") else 2 * held.cumsum(-1) - held - total
        values[line] = (staked + SECOND.matched(line)) * won
    return _best(SECOND, seat, values)


class Habits:
    """How the expert plays from one seat."""

    def __init__(self, seat: int) -> None:
        self.first = _reach(FIRST, seat, "")
        self.draws = np.zeros((len(FIRST.calls), COUNTS, COUNTS, CLASSES))
        shape = (len(FIRST.calls), COUNTS, COUNTS, len(STEPS))
        self.second = {line: np.zeros(shape) for line in SECOND.folds + SECOND.calls}
        for at, other, own in np.ndindex(len(FIRST.calls), COUNTS, COUNTS):
            early = FIRST.calls[at]
            before = f"{early}{other}" if seat == BUTTON else early
            self.draws[at, other, own] = self.first[early] * _mix(before, COUNTS)[own]
            reach = _reach(SECOND, seat, f"{before}{own}" if seat == BUTTON else f"{before}{own}{other}")
            for line, by_step in self.second.items():
                by_step[at, other, own] = reach[line][[step[0] for step in STEPS]]


class Dossier:
    """All that the counter knows before it sees its cards."""

    def __init__(self, deck: Deck, random: np.random.Generator) -> None:
        self.habits = Habits(0), Habits(1)
        patterns = random.choice(len(deck.copies), SAMPLE, p=deck.copies / deck.copies.sum())
        suits = random.permuted(np.tile(np.arange(4), (SAMPLE, 1)), axis=1)

        def suited(cards: Array) -> Array:
            return np.asarray(cards // 4 * 4 + np.take_along_axis(suits, cards % 4, 1))

        drawn = suited(random.permuted(deck.stubs(random).astype(np.int8)[patterns], axis=1)[:, : COUNTS - 1])
        self.classes, self.dealt = deck.classes[patterns], _bits(suited(deck.kept[0][patterns]))
        self.seen = [self.dealt | _bits(drawn[:, :count]) for count in range(COUNTS)]
        self.fates = [
            self.classes * len(STEPS) + STEP_OF[evaluate(np.hstack([suited(kept[patterns]), drawn[:, :count]]))]
            for count, kept in enumerate(deck.kept)
        ]
        steps = STEP_OF[evaluate(deck.hands)]
        holding = [np.bincount(steps[(deck.hands == card).any(1)], minlength=len(STEPS)) for card in range(52)]
        self.without = 1 - np.array(holding) / np.bincount(steps)  # The share of each step that lacks each card.

    def opponent(self, cards: Cards) -> tuple[Array, Array]:
        """The chance of each class against these cards, and of each [count, class, step]."""
        mine = _bits(np.array(numbers(cards)))
        classes = np.bincount(self.classes, self.dealt & mine == 0, CLASSES)
        fates = zip(self.fates, self.seen, strict=True)
        ways = np.array([np.bincount(fate, seen & mine == 0, CLASSES * len(STEPS)) for fate, seen in fates])
        by_class, chances = ways.reshape(COUNTS, CLASSES, -1), classes / classes.sum()
        return chances, by_class * (chances[:, None] / np.maximum(by_class.sum(-1, keepdims=True), 1))


class Counter:
    """The counter-strategy for one dealt hand, from either seat."""

    def __init__(self, dossier: Dossier, cards: Cards) -> None:
        self.dossier = dossier
        self.discards = [thrown for count in range(6) for thrown in combinations(cards, count)]
        kept = [tuple(card for card in cards if card not in thrown) for thrown in self.discards]
        steps = np.array([np.bincount(STEP_OF, finishes(cards, keep)) for keep in kept])
        counts = [min(len(thrown), COUNTS - 1) for thrown in self.discards]
        classes, fates = dossier.opponent(cards)
        self.ranges, self.draws, self.first = [], [], []
        for seat, habits in enumerate(reversed(dossier.habits)):
            ranges = np.stack([habits.draws[:, :, count] @ fates[count] for count in range(COUNTS)], 2)
            second = _second_round(seat, STAKED, {line: ranges * reach for line, reach in habits.second.items()})
            draws = np.einsum("ldes,ds->lde", second[""][:, counts], steps)  # By line, discards and expert's count.
            called = draws.max(1).sum(1) if seat == BUTTON else draws.sum(2).max(1)
            values = dict(zip(FIRST.calls, called, strict=True))
            for line in FIRST.folds:
                values[line] = FIRST.sign(line, seat) * FIRST.matched(line) * (classes @ habits.first[line])
            self.ranges.append(ranges)
            self.draws.append(draws)
            self.first.append(_best(FIRST, seat, values))

    def __call__(self, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
        seat, history = hand.turn, heads_up.history(hand)
        if hand.phase is Phase.FIRST_ROUND:
            tree, line, values = FIRST, history, self.first[seat]
        else:
            late = history.lstrip("cr")
            early = history.removesuffix(late)
            at = FIRST.calls.index(early)
            if hand.phase is Phase.DRAW:
                draws = self.draws[seat][at]
                return Draw(self.discards[(draws[:, int(late)] if seat == BUTTON else draws.sum(1)).argmax()])
            where = at, int(late[seat]), int(late[1 - seat])
            held = self.ranges[seat][where] * self.dossier.without[numbers(holding.fresh)].prod(0)
            ranges = {line: held * reach[where] for line, reach in self.dossier.habits[1 - seat].second.items()}
            step, by_step = (
                STEPS.index(_STEP[HIGH.rank(holding.cards)]),
                _second_round(seat, FIRST.matched(early), ranges),
            )
            tree, line, values = SECOND, late[2:], {line: value[step] for line, value in by_step.items()}
        move = max(tree.turns[line], key=lambda move: float(values[line + move]))
        return spot.move(hand, holding, spot.Choice("fcr".index(move)))
