"""CPU for a press over whole six-player hands, against a bare client pressed at the same pace."""

import asyncio
import os
import sys
from random import Random

from tests.bench.figure import Figure
from tests.bench.scene import cpu_seconds, deal, pin, play, scene, seat
from tests.crowd import Crowd
from tests.loopback import TOKEN, Loopback
from tests.loopback.messages import V2

TABLES, HANDS, THINK = 20, 4, 0.125
FLOOR_PRESSES = 40  # At each table.


async def cpu():
    before = await floor()
    async with scene(pause=0) as (rig, bot):
        crowd = Crowd(rig, TABLES, players=6, think=THINK, patience=5)
        bot.knows(crowd)
        for party in crowd.parties:
            await seat(party)
            await deal(party)
        await rig.quiet()
        start, size = cpu_seconds(bot.process.pid), bot.database_bytes
        await asyncio.gather(*(play(party, HANDS) for party in crowd.parties))
        await rig.quiet()  # Each table has now dealt as many hands as it has finished.
        ours, grown = (cpu_seconds(bot.process.pid) - start) / crowd.presses, bot.database_bytes - size
    after = await floor()
    ratio = ours / min(before, after)
    yield Figure("CPU for a press: the floor, before and after", f"{before * 1000:.2f} ms, {after * 1000:.2f} ms")
    result = f"{ours * 1000:.2f} ms, {ratio:.1f} × the lower floor"
    yield Figure("CPU for a press, averaged over whole hands", result, "at most 4 ×", ratio <= 4)
    yield Figure("Presses in a six-player hand", f"{crowd.presses / crowd.hands:.0f}")
    yield Figure("Database for a six-player hand", f"{round(grown / crowd.hands, -2):,.0f} bytes")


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
