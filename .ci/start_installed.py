"""Open a table on an installed Stand Pat, against the loopback server: `start_installed.py PYTHON FOLDER`."""

import asyncio
import sys
from pathlib import Path

from tests.loopback import BotProcess, Loopback


async def open_a_table(python, folder):
    async with Loopback() as rig:
        ana, channel = rig.user("Ana"), rig.channel()
        async with BotProcess(rig, Path(folder), python=python) as bot:
            await rig.slash(ana, channel, "poker start")
            await rig.until(lambda: any("Ana" in message.text for message in rig.sees(None, channel)))
            assert await bot.terminate() == 0, bot.log
            code, report = await bot.run("audit")
    print(bot.log + report, end="")
    assert code == 0
    assert rig.violations == []


asyncio.run(open_a_table(*sys.argv[1:]))
