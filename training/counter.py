"""The best answer that can be computed to the expert's heads-up strategy, for real cards rather than buckets.

It knows the strategy, weighs all 32 draws, and takes the cards that it has seen out of the expert's range.
After the first round, arrays run over [line, the counter's count, the expert's count, step].
"""

from random import Random

import numpy as np

from bot.computer.choices import COUNTS
from bot.computer.facts import FOLDED
from bot.computer.hands import NUMBER, PATTERNS, pattern_of
from bot.computer.skills import as_move
from bot.poker.hand import betting
from bot.poker.hand.cards import DECK, Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Bet, Draw
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Hand, Holding, Phase
from training import habits
from training.compiled import Array, compiled
from training.deck import KEEPS, THROWN, all_hands, deck, patterns
from training.habits import Habits
from training.tree import BUTTON, FIRST, SECOND, STAKED, Round

SAMPLE = 600_000  # Of the expert's hands, each with its draws.


def _bits(cards: Array) -> Array:
    bits: Array = (1 << cards.astype(np.int64)).sum(-1)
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


@compiled
def _finishes(hands: Array, steps: Array, mine: Array) -> Array:
    """Every hand in the deck is the end of one draw to `mine`. This counts them by [keep, step]."""
    bits, ways = np.zeros(52, np.int64), np.zeros((KEEPS, steps.max() + 1))
    bits[mine] = 1 << np.arange(5)
    for at in range(len(hands)):
        keep = 0
        for place in range(5):
            keep |= bits[hands[at, place]]
        ways[keep, steps[at]] += 1
    return ways


class Dossier:
    """All that the counter knows before it sees its cards."""

    def __init__(self, random: np.random.Generator) -> None:
        high, hands = deck("high"), habits.expert().hands
        before, after = (np.frombuffer(table, np.uint8).astype(int) for table in hands.buckets)
        # Steps are finer than buckets, so that the counter profits from the kickers that the expert overlooks.
        ranks = [HIGH.rank([DECK[card] for card in example]) for example in high.examples.tolist()]
        named = [
            (bucket, kind, top[: 2 if kind <= Category.TWO_PAIR else 1])
            for bucket, (kind, top) in zip(after[high.patterns].tolist(), ranks, strict=True)
        ]
        steps = {name: step for step, name in enumerate(sorted(set(named)))}
        self.shape, self.step_of = (len(hands.dealt), len(steps)), high.spread(np.array([steps[n] for n in named]))
        self.habits = [Habits(seat, np.array([name[0] for name in steps])) for seat in (0, 1)]

        shuffled = random.permuted(np.tile(np.arange(52, dtype=np.int8), (SAMPLE, 1)), axis=1)
        dealt, fresh = np.sort(shuffled[:, :5]), shuffled[:, 5:10]
        self.buckets, self.dealt, self.seen, self.fates = before[patterns(dealt, -1)], _bits(dealt), [], []
        for keeps in np.frombuffer(hands.keeps, np.uint8).reshape(COUNTS, PATTERNS)[:, patterns(dealt, -1)]:
            ends = np.sort(np.where(keeps[:, None] >> np.arange(5) & 1, dealt, fresh))
            self.seen.append(self.dealt | _bits(ends))
            self.fates.append(self.buckets * len(steps) + self.step_of[patterns(ends, -1)])
        self.steps = self.step_of[high.of_hand].astype(np.int16)
        holding = [np.bincount(self.steps[(all_hands() == card).any(1)], minlength=len(steps)) for card in range(52)]
        self.without = 1 - np.array(holding) / np.bincount(self.steps)  # The share of each step that lacks each card.

    def opponent(self, cards: Array) -> tuple[Array, Array]:
        """The chance of each bucket against these cards, and of each [count, bucket, step]."""
        mine = _bits(cards)
        buckets = np.bincount(self.buckets, self.dealt & mine == 0, self.shape[0])
        fates = zip(self.fates, self.seen, strict=True)
        ways = np.array([np.bincount(fate, seen & mine == 0, self.shape[0] * self.shape[1]) for fate, seen in fates])
        by_bucket, chances = ways.reshape(COUNTS, *self.shape), buckets / buckets.sum()
        return chances, by_bucket * (chances[:, None] / np.maximum(by_bucket.sum(-1, keepdims=True), 1))


class Counter:
    """The counter-strategy for one dealt hand, from either seat."""

    def __init__(self, dossier: Dossier, cards: Cards) -> None:
        self.dossier = dossier
        self.discards = [tuple(c for at, c in enumerate(cards) if not keep >> at & 1) for keep in range(KEEPS)]
        numbers = np.array([NUMBER[card] for card in cards])
        steps = _finishes(all_hands(), dossier.steps, numbers)
        steps, counts = steps / steps.sum(1, keepdims=True), THROWN.clip(0, COUNTS - 1)
        buckets, fates = dossier.opponent(numbers)
        self.ranges, self.draws, self.first = [], [], []
        for seat, theirs in enumerate(reversed(dossier.habits)):
            ranges = np.stack([theirs.draws[:, :, count] @ fates[count] for count in range(COUNTS)], 2)
            second = _second_round(seat, STAKED, {line: ranges * reach for line, reach in theirs.second.items()})
            draws = np.einsum("ldes,ds->lde", second[""][:, counts], steps)  # By line, discards and expert's count.
            called = draws.max(1).sum(1) if seat == BUTTON else draws.sum(2).max(1)
            values = dict(zip(FIRST.calls, called, strict=True))
            for line in FIRST.folds:
                values[line] = FIRST.sign(line, seat) * FIRST.matched(line) * (buckets @ theirs.first[line])
            self.ranges.append(ranges)
            self.draws.append(draws)
            self.first.append(_best(FIRST, seat, values))

    def __call__(self, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
        seat, history = hand.turn, habits.history(hand)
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
            held = self.ranges[seat][where] * self.dossier.without[[NUMBER[card] for card in holding.fresh]].prod(0)
            ranges = {line: held * reach[where] for line, reach in self.dossier.habits[1 - seat].second.items()}
            step = self.dossier.step_of[pattern_of(holding.cards, HIGH)]
            by_step = _second_round(seat, FIRST.matched(early), ranges)
            tree, line, values = SECOND, late[2:], {line: value[step] for line, value in by_step.items()}
        move = max(tree.turns[line], key=lambda move: float(values[line + move]))
        return as_move(hand, betting.legal(hand).raises[0] if move == "r" else FOLDED if move == "f" else 0)
