"""`standpat status`, the log's summaries, and the backup that a start takes."""

import asyncio
import logging
import os
import re
import signal
from types import SimpleNamespace

import pytest

from bot import heartbeat, status
from bot.services.backups import Backups
from tests.process.house import eventually
from tests.sim import open_club


async def says(house, pattern):
    def check():
        is_well, lines = status.report(house.bot.database)
        assert re.search(pattern, "\n".join(lines))
        return is_well

    return await eventually(check)


async def test_it_tells_a_well_bot_from_one_that_is_cut_off_hung_or_down(rig, house, monkeypatch):
    bot = house.bot
    assert await bot.run("status") == (1, f"Stand Pat is not running on {bot.database}.{os.linesep}")
    await house.open()
    rig.wire.refuse(lambda request: request.by == "bot", 503)
    await house.settle_in()
    assert await says(
        house, r"and connected.*\n.*\nOpen tables: 1,.*\nHands today \(UTC\): 1\n.*: 1\nLast backup: \d+ seconds"
    )
    assert (await bot.run("status"))[0] == 0 and len(list((bot.folder / "backups").iterdir())) == 1

    rig.gateway.drop()
    assert not await says(house, "not connected to Discord")
    rig.gateway.restore()
    if os.name == "posix":
        monkeypatch.setattr(status, "HUNG_SECONDS", 1)
        bot.process.send_signal(signal.SIGSTOP)
        assert not await says(house, "no sign of life")
    await bot.kill()
    assert not await says(house, "not running")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
async def test_a_failed_backup_shows_and_the_last_line_sums_up(house):
    (house.bot.folder / "taken").touch()
    house.bot.environment["BACKUP_DIR"] = "taken"
    await house.open()
    assert await says(house, "(?s)and connected.*Last backup: none yet\nThe last attempt at a backup failed. .*taken")
    await house.bot.terminate()
    assert "WARNING bot.services.backups: Could not back up" in house.bot.log
    assert "Stopped after 0.0 hours. Hands: 0. Open tables, kept for the next start: 1" in house.bot.log


async def test_the_log_gets_a_line_for_an_hour_with_play_and_none_for_one_without(tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "bot.heartbeat")
    async with open_club(tmp_path) as club:
        backups = Backups(SimpleNamespace(fingerprint=lambda *_: ""), club.settings)
        beat = heartbeat.Heartbeat(club.settings, club.app.tables, club.app.health, backups, 0)
        await club.deal("Ana", "Ben")
        await club.bets("Fold")
    monkeypatch.setattr(heartbeat, "HOUR", 0)
    monkeypatch.setattr(heartbeat, "LOOK_SECONDS", 0)
    running = asyncio.create_task(beat.run())
    while not caplog.messages:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    running.cancel()
    [line] = caplog.messages
    assert re.fullmatch(r"In the last hour: hands 1, failed calls \d+\. Open tables: 1", line)
