"""What the commands that train and measure the computer players have in common."""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from secrets import randbelow
from typing import TypeVar

Job = TypeVar("Job")


def options(description: str, jobs: Iterable[str], seed: int) -> tuple[list[str], int, float]:
    """The jobs that were asked for, the seed and the scale."""
    parser = ArgumentParser(description=description)
    parser.add_argument("words", nargs="*", help="do only those with all of these in their names")
    parser.add_argument("--seed", type=int, default=seed, help="%(default)s if not given")
    parser.add_argument("--scale", type=float, default=1, help="play this many times the usual number of hands")
    arguments = parser.parse_args()
    return [name for name in jobs if all(word in name for word in arguments.words)], arguments.seed, arguments.scale


def run(description: str, jobs: Mapping[str, Job], measure: Callable[[Job, int, float], tuple[str, bool]]) -> bool:
    """Print what `measure` says of each job that was asked for. Returns whether any missed its target."""
    (names, seed, scale), missed = options(description, jobs, randbelow(10**6)), False
    print(f"Seed {seed}. Thousandths of a big blind a hand, with 95% intervals.")
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = threads.map(lambda name: measure(jobs[name], seed, scale), names)
        for name, (text, met) in zip(names, results, strict=True):
            print(f"{name}: {text}{'' if met else ' MISSED'}", flush=True)
            missed |= not met
    return missed
