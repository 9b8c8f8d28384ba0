"""Rebuild the strategies: `python -m training.train [--seed N] [--scale X] [words in a strategy's name]`."""

import os
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from threading import Lock
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from bot.computer import strategy
from bot.computer.choices import CHOICES, COUNTS
from bot.computer.hands import Hands
from bot.computer.strategy import FOLDER, Strategy
from bot.poker.hand.games import GAMES, GameName
from bot.poker.hand.rules import Betting, Rules
from training import buckets, command_line, exact, solver
from training.compiled import Array
from training.deck import deck
from training.engine import BETTING
from training.memory import BUCKETS

HEADS_UP, MORE, ANY = (0, 0, 1), (0, 0, 0, 4, 3, 2, 7, 1, 2), (0, 0, 5, 3, 2, 1, 5, 1, 1)  # By number of players.
EFFORT: dict[
    tuple[Betting, int], tuple[int, float]
] = {  # For the other games, by betting and draws: a plan's `hands` and `dull`.
    ("no-limit", 1): (160_000, solver.DULL),
    ("no-limit", 2): (200_000, 0.006),
    ("no-limit", 3): (160_000, 0.008),
    ("fixed-limit", 1): (160_000, solver.DULL),
    ("fixed-limit", 2): (200_000, 0.015),
    ("fixed-limit", 3): (250_000, 0.025),
}
SOLVED_BUCKETS = 200


class Plan(NamedTuple):
    rules: Rules
    seats: tuple[int, ...]
    rows: int
    hands: int
    dull: float = solver.DULL
    steps: int = 20  # A share is kept in this many parts.

    @property
    def name(self) -> str:
        return strategy.name(self.rules, [0] * (2 if self.seats == HEADS_UP else 3))


PLANS = [
    Plan(Rules(betting="no-limit"), MORE, 11_000, 2_000_000),
    Plan(Rules(betting="no-limit"), HEADS_UP, 11_000, 2_400_000),
    Plan(Rules(betting="pot-limit"), MORE, 7000, 1_500_000),
    Plan(Rules(betting="pot-limit"), HEADS_UP, 5000, 1_000_000),
    Plan(Rules(), MORE, 7000, 1_500_000),
    Plan(Rules(), HEADS_UP, 2000, 500_000),
    *(
        Plan(Rules(betting=betting, game_name=game, draws=draws), ANY, 1500, *effort, steps=12)
        for game in GAMES
        for (betting, draws), effort in EFFORT.items()
        if (game, draws) != ("high", 1)
    ),
]
BUILDING = Lock()


@cache
def build_hands(game: GameName, draws: int, size: int, seed: int) -> tuple[str, Hands]:
    name, hands = f"{game}-{draws}-{size}", buckets.build(deck(game), draws, size, np.random.default_rng(seed))
    (FOLDER / f"{name}.hands").write_bytes(zlib.compress(msgpack.encode(hands), 9))
    return name, hands


def train(plan: Plan, seed: int, scale: float) -> Strategy:
    rules, choices = plan.rules, CHOICES[plan.rules.betting]
    with BUILDING:
        name, hands = build_hands(rules.game_name, rules.draws, BUCKETS, seed)
    pot_limit = 0.3 if plan.name.endswith("big-bet") else 0.0
    tables = solver.Tables(BETTING[rules.betting], pot_limit, np.array(plan.seats), rules.game.takes_openers)
    game = solver.describe(hands, deck(rules.game_name), choices, plan.dull)
    shares = solver.solve(game, tables, plan.rows, round(plan.hands * scale), seed)
    return packed(name, choices, shares, plan.steps, squared=rules.draws > 1)


def solve_exactly(seed: int, scale: float) -> Strategy:
    name, hands = build_hands("high", 1, SOLVED_BUCKETS, seed)
    cards, passes = buckets.as_record(hands, deck("high")), round(exact.PASSES * scale)
    return packed(
        name, CHOICES["fixed-limit"], exact.solve(deck("high"), cards, passes, np.random.default_rng(seed)), 250
    )


def packed(hands_name: str, choices: int, shares: dict[int, Array], steps: int, squared: bool = False) -> Strategy:
    """With several draws, most of a rare choice's share is sampling noise. Squaring the weights makes it rarer."""
    rows = {}
    for spot in sorted(shares):
        weights = np.rint(steps * shares[spot][: max(choices, COUNTS)]) ** (1 + squared)
        rows[spot] = zlib.compress(weights.astype(np.uint8).tobytes(), 9)
    return Strategy(hands_name, choices, rows)


def save(name: str, seed: int, scale: float) -> None:
    began, trained = time.monotonic(), JOBS[name](seed, scale)
    size = (FOLDER / f"{name}.strategy").write_bytes(msgpack.encode(trained))
    print(f"{name}: {len(trained.rows):,} spots, {size:,} bytes, {time.monotonic() - began:.0f} s", flush=True)


JOBS: dict[str, Callable[[int, float], Strategy]] = {
    strategy.SOLVED: solve_exactly,
    **{plan.name: partial(train, plan) for plan in PLANS},
}


def main() -> None:
    names, seed, scale = command_line.options("Rebuild the computer players' strategies.", JOBS, 1)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(lambda name: save(name, seed, scale), names))


if __name__ == "__main__":
    main()
