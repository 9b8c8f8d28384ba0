"""Rebuild the expert's strategy: `python -m training.train [--seed N] [--passes N]`."""

from argparse import ArgumentParser
from copy import deepcopy

import numpy as np
from msgspec import msgpack

from bot.computer.classes import CLASSES
from bot.computer.strategy import CERTAIN, FILE, Strategy
from training.deck import Deck
from training.mistakes import FLAWS, flawed
from training.solver import Solver
from training.tree import BIG_BLIND, BUTTON

SOUND_PASSES = 300
FLAWED = 0.4  # How often the expert's opponent is one of the flawed players.


def train(seed: int, passes: int) -> Strategy:
    deck = Deck()
    draws = deck.draws(np.random.default_rng(seed))
    solver = Solver(deck.meetings(), draws)
    for done in range(1, SOUND_PASSES + 1):
        for seat in BIG_BLIND, BUTTON:
            solver.improve(seat, solver.reach(1 - seat), done**2)
    # A restricted Nash response: the rival learns to punish whatever the expert risks against the flawed players.
    rival, natural = deepcopy(solver), deck.natural_counts()
    players = [flawed(solver, flaw, natural) for flaw in FLAWS]
    crowd = [
        solver.blend(seat, [player.reach(seat) for player in players], [1 / len(players)] * len(players))
        for seat in (BIG_BLIND, BUTTON)
    ]
    for done in range(SOUND_PASSES + 1, SOUND_PASSES + passes + 1):
        for seat, other in (BIG_BLIND, BUTTON), (BUTTON, BIG_BLIND):
            opponent = solver.blend(other, [rival.reach(other), crowd[other]], [1 - FLAWED, FLAWED])
            solver.improve(seat, opponent, done**2)
            rival.improve(other, solver.reach(seat), done**2)
        if done % 100 == 0:
            print(f"{done:,} of {SOUND_PASSES + passes:,} passes", flush=True)
    return Strategy(
        dealt=np.bincount(deck.classes, deck.copies, CLASSES).astype(int).tolist(),
        draws=np.rint(draws * CERTAIN).astype(int).tolist(),
        mixes={history: np.rint(255 * mix.T).astype(np.uint8).tobytes() for history, mix in solver.strategy()},
    )


def main() -> None:
    parser = ArgumentParser(description="Rebuild the expert's strategy.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--passes", type=int, default=900, help="against the rival and the flawed players")
    arguments = parser.parse_args()
    size = FILE.write_bytes(msgpack.encode(train(arguments.seed, arguments.passes)))
    print(f"Wrote {size:,} bytes to {FILE}")


if __name__ == "__main__":
    main()
