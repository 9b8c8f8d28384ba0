"""What the commands that measure the computer players have in common."""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from secrets import randbelow
from typing import TypeVar

Job = TypeVar("Job")


def run(description: str, jobs: Mapping[str, Job], measure: Callable[[Job, int, float], tuple[str, bool]]) -> bool:
    """Print what `measure` says of each job that was asked for. Returns whether any missed its target."""
    parser = ArgumentParser(description=description)
    parser.add_argument("words", nargs="*", help="do only those with all of these in their names")
    parser.add_argument("--seed", type=int, default=randbelow(10**6), help="a fresh one by default")
    parser.add_argument("--scale", type=float, default=1, help="play this many times the usual number of hands")
    arguments, missed = parser.parse_args(), False
    names = [name for name in jobs if all(word in name for word in arguments.words)]
    print(f"Seed {arguments.seed}. Thousandths of a big blind a hand, with 95% intervals.")
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = threads.map(lambda name: measure(jobs[name], arguments.seed, arguments.scale), names)
        for name, (text, met) in zip(names, results, strict=True):
            print(f"{name}: {text}{'' if met else ' MISSED'}", flush=True)
            missed |= not met
    return missed
