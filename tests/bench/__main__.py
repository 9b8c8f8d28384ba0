"""Print the speed table, and exit non-zero if a target is missed. Linux only, as it pins the bot to a core."""

import argparse
import asyncio
import gc
import os
import platform
import sys
import time

import discord

from tests.bench.answers import answers
from tests.bench.calls import calls, trip
from tests.bench.computers import computers
from tests.bench.cpu import cpu, languages
from tests.bench.disk import disk
from tests.bench.leaderboard import leaderboard
from tests.bench.load import load, load_by_dm
from tests.bench.memory import memory
from tests.bench.night import night
from tests.bench.rules import odds, rules

MEASURES = {
    each.__name__: each
    for each in (
        calls,
        trip,
        cpu,
        languages,
        disk,
        load,
        load_by_dm,
        night,
        memory,
        rules,
        odds,
        computers,
        answers,
        leaderboard,
    )
}


async def report(names):
    start, met = time.monotonic(), True
    machine = f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, discord.py {discord.__version__}, {machine}\n")
    print("| Measure | Result | Target |\n| --- | --- | --- |", flush=True)
    gc.disable()  # A pause in this process would be counted against the bot.
    for name in names:
        async for figure in MEASURES[name]():
            print(figure, flush=True)
            met &= figure.met
        gc.collect()
    print(f"\n{'Every target was met' if met else 'A target was missed'}, in {time.monotonic() - start:.0f} s.")
    return met


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(MEASURES)} (default: all)")
    names = parser.parse_args().names
    if unknown := set(names) - set(MEASURES):
        parser.error(f"no measure named {', '.join(sorted(unknown))}; choose from {', '.join(MEASURES)}")
    return not asyncio.run(report(names or MEASURES))


if __name__ == "__main__":
    sys.exit(main())
