"""CPU for a press over whole six-player hands, against a bare client pressed at the same pace."""

import asyncio
import os
import sys
from random import Random
from statistics import median

from tests.bench.figure import Figure
from tests.bench.scene import cpu_seconds, deal, pin, play, scene, seat
from tests.crowd import Crowd
from tests.loopback import TOKEN, Loopback
from tests.loopback.messages import V2

TABLES, HANDS, THINK = 20, 4, 0.125
RUNS = 5
FLOOR_PRESSES = 80  # At each table.
SIX_LANGUAGES = "en-US es-ES fr de ru ja".split()  # The first opens the table, which the crowd must be able to read.


async def cpu():
    runs = [(await floor(), *await whole_hands()) for _ in range(RUNS)]
    floors, ours, presses, grown = zip(*runs, strict=True)
    ratios = [cost / bare for bare, cost in zip(floors, ours, strict=True)]
    yield Figure("CPU for a press: the floor", f"{median(floors) * 1000:.2f} ms")
    result = f"{median(ours) * 1000:.2f} ms, {median(ratios):.1f} × the floor ({min(ratios):.1f} to {max(ratios):.1f})"
    yield Figure(f"CPU for a press over whole hands, median of {RUNS}", result, "at most 4 ×", median(ratios) <= 4)
    yield Figure("Presses in a six-player hand", f"{median(presses):.0f}")
    yield Figure("Database for a six-player hand", f"{round(median(grown), -2):,.0f} bytes")


async def languages():
    pairs = [((await whole_hands())[0], (await whole_hands(SIX_LANGUAGES))[0]) for _ in range(RUNS)]
    ratios = [mixed / english for english, mixed in pairs]
    result = f"{median(ratios):.2f} × English ({min(ratios):.2f} to {max(ratios):.2f})"
    yield Figure(f"CPU for a press in six languages, median of {RUNS}", result, "at most 1.10 ×", median(ratios) <= 1.1)


async def whole_hands(locales=()):
    """The CPU for a press, and the presses and the bytes of database for a hand."""
    async with scene(pause=0) as (rig, bot):
        crowd = Crowd(rig, TABLES, players=6, think=THINK, patience=5)
        bot.knows(crowd)
        for party in crowd.parties:
            for user, locale in zip(party.users, locales, strict=False):
                user.locale = locale
            await seat(party)
            await deal(party)
        await rig.quiet()
        start, size = cpu_seconds(bot.process.pid), bot.database_bytes
        await asyncio.gather(*(play(party, HANDS) for party in crowd.parties))
        await rig.quiet()  # Each table has now dealt as many hands as it has finished.
        used, grown = cpu_seconds(bot.process.pid) - start, bot.database_bytes - size
    return used / crowd.presses, crowd.presses / crowd.hands, grown / crowd.hands


async def floor():
    async with Loopback(schema=False, history=False) as rig:
        user, random = rig.user("Ana"), Random(0)
        blank = {"flags": V2, "components": [{"type": 10, "content": "Press"}]}
        messages = [rig.post(rig.channel(), blank, {}) for _ in range(TABLES)]

        async def press(message, times):
            for _ in range(times):
                await asyncio.sleep(THINK * random.uniform(0.5, 1.5))
                await rig.press(user, message, custom_id="0")

        command = sys.executable, "-m", "tests.bench.bare", str(rig.port)
        bare = await asyncio.create_subprocess_exec(*command, env=os.environ | {"DISCORD_TOKEN": TOKEN})
        try:
            pin(bare.pid)
            await rig.until(lambda: rig.gateway.connected, timeout=30)
            await asyncio.gather(*(press(message, 5) for message in messages))
            start = cpu_seconds(bare.pid)
            await asyncio.gather(*(press(message, FLOOR_PRESSES) for message in messages))
            return (cpu_seconds(bare.pid) - start) / (TABLES * FLOOR_PRESSES)
        finally:
            bare.kill()
            await bare.wait()
