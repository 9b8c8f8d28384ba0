"""A small Discord on 127.0.0.1, to run the real process against.

async with Loopback() as rig, BotProcess(rig, tmp_path):
    ana, channel = rig.user("Ana"), rig.channel()
    table = (await rig.slash(ana, channel, "poker start", stakes=10)).original
    await rig.press(rig.user("Ben"), table, "Join")
    await rig.until(lambda: "Ben" in table.text)
    assert rig.violations == []
"""

from tests.loopback.launch import redirect
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.world import TOKEN

__all__ = ["TOKEN", "BotProcess", "Loopback", "redirect"]
