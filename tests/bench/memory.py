"""Memory over a long run. The hands are heads-up and mostly short, so that it takes minutes and not hours."""

import asyncio
import gc

from tests.bench.figure import Figure
from tests.bench.scene import scene
from tests.crowd import Crowd

HANDS, SAMPLES, TABLES = 50_000, 10, 100
MIX = {"Fold": 20, "Call": 1, "Check": 1}
SECONDS_A_SAMPLE = 300
FLAT = 2  # Megabytes gained over the second half.


async def memory():
    async with scene(pause=0) as (rig, bot):
        crowd = Crowd(rig, TABLES, players=2, think=0.05, panels=1, mix=MIX)
        bot.knows(crowd)
        sizes = []
        async with crowd:
            for sample in range(1, SAMPLES + 1):
                async with asyncio.timeout(SECONDS_A_SAMPLE):
                    while crowd.hands < HANDS * sample / SAMPLES:
                        await asyncio.sleep(0.2)
                sizes.append(bot.megabytes)
                rig.forget(30)
                gc.collect()
    gained = sizes[-1] - sizes[SAMPLES // 2 - 1]
    measure = f"Memory after each {HANDS // SAMPLES:,} of {HANDS:,} hands"
    yield Figure(measure, ", ".join(f"{size:.1f}" for size in sizes) + " MB", "flat", gained < FLAT)
