"""The expert's heads-up fixed limit strategy, laid out along the whole betting tree for the counter-strategy."""

from functools import cache

import numpy as np

from bot.computer import strategy
from bot.computer.choices import COUNTS
from bot.computer.facts import is_capped
from bot.poker.hand.state import Hand
from training.compiled import Array
from training.tree import BUTTON, FIRST, SECOND, Round, facts_after

LETTERS = {"fold": "f", "check": "c", "call": "c", "bet": "r", "raise": "r"}


def expert() -> strategy.Strategy:
    return strategy.load(strategy.SOLVED)


def history(hand: Hand) -> str:
    return "".join(str(min(e.amount, COUNTS - 1)) if e.verb == "draw" else LETTERS.get(e.verb, "") for e in hand.log)


@cache
def mix(past: str, drawing: bool) -> Array:
    """How often each bucket makes each move, which is a count or a place in "fcr"."""
    facts, hands = facts_after(past, drawing), expert().hands
    weights, moves = np.array([list(row) for row in expert().mixes(facts, 0)]), np.zeros((COUNTS, len(hands.dealt)))
    least, most = int(not facts.call), 2 - is_capped(facts)
    for choice, bucket in np.ndindex(weights.shape):
        move = hands.count(0, bucket, choice) if drawing else min(max(choice, least), most)
        moves[move, bucket] += weights[choice, bucket]
    shares: Array = moves / moves.sum(0)
    return shares


def _reach(tree: Round, seat: int, before: str) -> dict[str, Array]:
    """How often each of the expert's hands plays its part in each line of the round that follows `before`."""
    reach = {"": np.ones(len(expert().hands.dealt))}
    for line, moves in tree.turns.items():
        for move in moves:
            share = mix(before + line, False)["fcr".index(move)] if tree.actor(line) == seat else 1
            reach[line + move] = reach[line] * share
    return reach


class Habits:
    """How the expert plays from one seat. After the first round, arrays run over [line, rival's count, its count]."""

    def __init__(self, seat: int, bucket_of_step: Array) -> None:
        self.first = _reach(FIRST, seat, "")
        shape = len(FIRST.calls), COUNTS, COUNTS
        self.draws = np.zeros((*shape, len(expert().hands.dealt)))
        self.second = {line: np.zeros((*shape, len(bucket_of_step))) for line in SECOND.folds + SECOND.calls}
        for at, other, own in np.ndindex(shape):
            early = FIRST.calls[at]
            before = f"{early}{other}" if seat == BUTTON else early
            self.draws[at, other, own] = self.first[early] * mix(before, True)[own]
            reach = _reach(SECOND, seat, f"{before}{own}" if seat == BUTTON else f"{before}{own}{other}")
            for line, by_step in self.second.items():
                by_step[at, other, own] = reach[line][bucket_of_step]
