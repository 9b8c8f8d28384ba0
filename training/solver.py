"""Counterfactual regret minimisation, by self-play at tables of every size and depth.

A player leans toward whatever would have done best so far. The strategy is the average of how it has played, with later
hands counting for more.
"""

from typing import Any, NamedTuple

import numpy as np

from bot.computer.choices import COUNTS, NATURAL, pick
from bot.computer.hands import Hands
from training import engine, memory
from training.compiled import SEATS, Array, compiled, inlined, record
from training.deck import Deck
from training.engine import FIXED_LIMIT, POT_LIMIT, STAKES
from training.memory import BUCKETS, Memory
from training.walk import GAME, NODE, WORK, Game, Node, walk

EPOCHS, GROWING = 100, 50  # Finer spots are added during the first of these.
DEEPEST = 64  # Turns of one player in one hand.
DULL = 0.004  # As in `GAME`. More makes each hand quicker to play, and what it teaches noisier.


class Tables(NamedTuple):
    """Which tables to play at."""

    betting: int
    pot_limit: float  # The share that play pot limit instead.
    seats: Any  # The weight of each number of players.
    openers: bool  # Some of those with antes play jacks or better.


def describe(hands: Hands, deck: Deck, choices: int, dull: float = DULL) -> Game:
    draws, every = len(hands.becomes), np.arange(BUCKETS)
    becomes = np.frombuffer(b"".join(hands.becomes), np.uint8).reshape(draws, COUNTS, BUCKETS, BUCKETS) ** 2.0
    becomes /= becomes.sum(-1, keepdims=True)
    counts = np.frombuffer(b"".join(hands.counts), np.uint8).reshape(draws, BUCKETS, -1).swapaxes(1, 2)
    ends = [np.eye(BUCKETS)]
    for stage in reversed(range(draws)):
        ends.insert(0, becomes[stage, counts[stage, NATURAL], every] @ ends[0])
    stages = [np.frombuffer(table, np.uint8)[deck.patterns] for table in hands.buckets]
    held, wilds = np.array(hands.dealt), []
    for stage, buckets in enumerate(stages):
        wilds.append(_wilds(deck, buckets, held))
        held = held @ becomes[stage, counts[stage, NATURAL], every] if stage < draws else held
    return record(
        GAME,
        dealt=hands.dealt,
        can_open=np.bincount(stages[0], deck.chances * (deck.order >= deck.openers)) > np.array(hands.dealt) / 2,
        can_draw=counts[:, :COUNTS] == np.arange(COUNTS)[:, None],
        becomes=becomes,
        ends=ends[:-1],
        wilds=wilds,
        has_wilds=deck.wild >= 0,
        draws=draws,
        choices=choices,
        dull=dull,
    )


def _wilds(deck: Deck, buckets: Array, held: Array) -> Array:
    """A stage of `Game.wilds`, from the bucket of each pattern and how often each bucket is `held`.

    The scale gives two hands the covariance that sharing four wild cards does. The cap keeps every chance positive.
    """
    in_pattern = (deck.examples // 4 == deck.wild).sum(1)
    means = np.bincount(buckets, deck.chances * in_pattern) / np.bincount(buckets, deck.chances)
    scaled: Array = np.minimum(means - held @ means, 1.5) / 3**0.5
    return scaled


def solve(game: Game, tables: Tables, rows: int, hands: int, seed: int) -> dict[int, Array]:
    """For each spot, the share of each [choice, bucket]."""
    learnt = memory.blank()
    for epoch in range(1, EPOCHS + 1):
        early = epoch <= GROWING  # These are short, so that most hands are played with every spot in place.
        _play(learnt, game, tables, hands * (1 if early else 3) // (3 * EPOCHS - 2 * GROWING), seed * EPOCHS + epoch)
        memory.fade(learnt, epoch / (epoch + 1))
        if early:
            memory.refine(learnt, (rows - learnt.rows_used) // (GROWING + 1 - epoch))
    return memory.average(learnt)


@compiled
def _play(learnt: Memory, game: Game, tables: Tables, hands: int, seed: int) -> None:
    np.random.seed(seed)
    nodes, works, stacks = np.zeros(DEEPEST, NODE), np.zeros(DEEPEST, WORK), np.zeros(SEATS, np.int64)
    for _ in range(hands):
        _begin(nodes[0], game, tables, stacks)
        walk(learnt, game, nodes, works, 0, np.random.randint(nodes[0].seats), 1.0, 1.0, np.random.randint(1 << 60))


@inlined
def _begin(node: Node, game: Game, tables: Tables, stacks: Array) -> None:
    """Stacks are the usual buy-in, or all alike at some other depth, or each its own."""
    seats, kind = pick(tables.seats, np.random.random()), np.random.random()
    betting = POT_LIMIT if np.random.random() < tables.pot_limit else tables.betting
    usual, share, alike = (40, 0.8, 0.0) if betting == FIXED_LIMIT else (100, 0.45, _any_depth())
    for seat in range(seats):
        stacks[seat] = STAKES * (usual if kind < share else alike if kind < 0.7 else _any_depth())
        for bucket in range(BUCKETS):
            node.ranges[seat, bucket] = game.dealt[bucket]
    ante = (10, 10, 20, 20, 50, 100)[np.random.randint(6)] if np.random.random() < 0.3 else 0
    engine.begin(
        node, game.draws, betting, stacks[:seats], ante, tables.openers and ante > 0 and np.random.random() < 0.2
    )


@inlined
def _any_depth() -> float:
    return float(2 * 100 ** np.random.random())
