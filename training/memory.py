"""What self-play has learnt: for each spot and bucket, how much each choice is regretted and how often it is made."""

from typing import Any

import numpy as np

from bot.computer.spots import LEVELS
from training.compiled import Array, compiled, inlined, record
from training.lookup import EMPTY, SLOTS, WIDEST, Described, row_of, slot_of

BUCKETS = 40
MOST_ROWS = 12_000
SHARED = 0.1  # So often, a turn also counts toward the coarser spots that describe it, which stand in for rare ones.
FAINT = np.float32(1e-20)

Memory = Any  # A record of `MEMORY`.
MEMORY = np.dtype(
    [
        ("regrets", "f4", (MOST_ROWS, WIDEST, BUCKETS)),
        ("played", "f4", (MOST_ROWS, WIDEST, BUCKETS)),
        ("spots", "i8", (SLOTS, 2)),
        ("demand", "f8", SLOTS),  # For a spot that has no row: how often it has come up, and for how much.
        ("parents", "i8", SLOTS),  # And the row that has served for it.
        ("rows_used", "i8"),
        ("slots_used", "i8"),
    ]
)


def blank() -> Memory:
    return record(MEMORY, spots=np.full((SLOTS, 2), EMPTY))


@inlined
def visit(learnt: Memory, described: Described, demand: float) -> tuple[int, int]:
    """As `row_of`, but this notes the demand for a finer row, and makes the roughest if even that is missing."""
    level, row = row_of(learnt.spots, described)
    if row == EMPTY or (level < LEVELS - 1 and learnt.slots_used < SLOTS // 2):
        slot = slot_of(learnt.spots, described[level + 1])
        learnt.slots_used += learnt.spots[slot, 0] == EMPTY
        learnt.spots[slot, 0] = described[level + 1]
        if row == EMPTY:
            level, row = 0, learnt.rows_used
            learnt.spots[slot, 1], learnt.rows_used = row, row + 1
        else:
            learnt.parents[slot] = row
            learnt.demand[slot] += demand * (6.0, 1.3, 1.0)[level]
    return level, row


@inlined
def regrets(learnt: Memory, row: int, choices: int, weights: Array) -> None:
    """A choice is made in proportion to how much better it would have done, or all alike if none would."""
    if row == EMPTY:
        weights[:] = FAINT
        return
    for choice in range(choices):
        for bucket in range(BUCKETS):
            weights[choice, bucket] = max(FAINT, learnt.regrets[row, choice, bucket])


@compiled
def update(
    learnt: Memory, described: Described, level: int, row: int, choices: int, work: Any, held: Array, weight: float
) -> None:
    """Fill `work.value` from each choice's `mix` and `worth`, and learn from it as often as each bucket is `held`."""
    work.value[:] = 0
    for choice in range(choices):
        for bucket in range(BUCKETS):
            work.value[bucket] += work.mix[choice, bucket] * work.worth[choice, bucket]
    for choice in range(choices):
        for bucket in range(BUCKETS):
            regret = work.worth[choice, bucket] - work.value[bucket]
            learnt.regrets[row, choice, bucket] += np.float32(weight) * held[bucket] * regret
    for each in range(0 if np.random.random() < SHARED else level, level + 1):
        played = learnt.played[learnt.spots[slot_of(learnt.spots, described[each]), 1]]
        for choice in range(choices):
            for bucket in range(BUCKETS):
                played[choice, bucket] += np.float32(weight) * held[bucket] * work.mix[choice, bucket]


def fade(learnt: Memory, share: float) -> None:
    learnt.regrets[: learnt.rows_used] *= share
    learnt.played[: learnt.rows_used] *= share**4


def refine(learnt: Memory, count: int) -> None:
    """Give rows of their own to the spots most in need. Each starts as a faint copy of the row that served for it."""
    for slot in np.argsort(-learnt.demand, kind="stable")[: max(0, count)]:
        if learnt.demand[slot]:
            for table in (learnt.regrets, learnt.played):
                table[learnt.rows_used] = 1e-6 * table[learnt.parents[slot]]
            learnt.spots[slot, 1], learnt.demand[slot] = learnt.rows_used, 0
            learnt.rows_used += 1
    learnt.demand[:] *= 0.6


def average(learnt: Memory) -> dict[int, Array]:
    """For each spot, the share of each [choice, bucket]. A bucket that cannot come up copies its neighbour."""
    shares = {}
    for spot, row in learnt.spots[learnt.spots[:, 1] != EMPTY].tolist():
        played = learnt.played[row].astype(float)
        if len(known := np.flatnonzero(played.sum(0))):
            played = played[:, known[abs(known - np.arange(BUCKETS)[:, None]).argmin(1)]]
            shares[spot] = played / played.sum(0)
    return shares
