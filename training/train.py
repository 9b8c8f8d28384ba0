"""Rebuild the expert's strategy: `python -m training.train [--seed N] [--passes N]`."""

from argparse import ArgumentParser

import numpy as np
from msgspec import msgpack

from bot.computer.classes import CLASSES
from bot.computer.strategy import CERTAIN, FILE, Strategy
from training.deck import Deck
from training.solver import Solver
from training.tree import BIG_BLIND, BUTTON


def train(seed: int, passes: int) -> Strategy:
    deck = Deck()
    draws = deck.draws(np.random.default_rng(seed))
    solver = Solver(deck.meetings(), draws)
    for done in range(1, passes + 1):
        for seat in BIG_BLIND, BUTTON:
            solver.improve(seat, weight=done**2)
        if done % 100 == 0:
            print(f"{done:,} of {passes:,} passes", flush=True)
    return Strategy(
        dealt=np.bincount(deck.classes, deck.copies, CLASSES).astype(int).tolist(),
        draws=np.rint(draws * CERTAIN).astype(int).tolist(),
        mixes={history: np.rint(255 * mix.T).astype(np.uint8).tobytes() for history, mix in solver.strategy()},
    )


def main() -> None:
    parser = ArgumentParser(description="Rebuild the expert's strategy.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--passes", type=int, default=1_500)
    arguments = parser.parse_args()
    size = FILE.write_bytes(msgpack.encode(train(arguments.seed, arguments.passes)))
    print(f"Wrote {size:,} bytes to {FILE}")


if __name__ == "__main__":
    main()
