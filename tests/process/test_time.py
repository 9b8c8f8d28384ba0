"""The machine sleeps, or its clock is set. Only time in which a player could have moved counts."""

import asyncio
import os
import re
import signal
import time

import pytest

from tests.process import patched

HOUR = 3600


def shown_deadline(party):
    return int(re.search(r"<t:(\d+):R>", party.board.text)[1])


def set_clock(house, seconds):
    (house.bot.folder / "new").write_text(str(seconds))
    (house.bot.folder / "new").replace(house.bot.folder / "shift")


async def test_a_clock_that_steps_forward_folds_nobody_and_closes_no_lobby(rig, house):
    house.bot.launcher, house.bot.environment["PATCH"] = patched.__file__, "time"
    (party,) = await house.open()
    await house.settle_in()
    lobby = rig.channel()
    await rig.slash(rig.user("Ida"), lobby, "poker tournament")
    before, deadline = house.books, shown_deadline(party)
    set_clock(house, 30 * HOUR)
    await rig.until(lambda: shown_deadline(party) > deadline + HOUR, 30)
    await rig.quiet(0.5)
    assert shown_deadline(party) == pytest.approx(deadline + 30 * HOUR, abs=5)
    assert (house.books.hands, house.books.tables.keys()) == (before.hands, before.tables.keys())
    await house.verify()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_clock_that_steps_back_on_a_computers_turn_stops_nothing(rig, house, restart):
    house.bot.launcher, house.bot.environment["PATCH"] = patched.__file__, "time"
    ana, channel = rig.user("Ana"), rig.channel()
    await house.bot.start()
    for command in ("start", "computer", "deal", "call"):  # If the call is out of turn, the computer is to act already.
        await rig.slash(ana, channel, f"poker {command}")
    moves = len(house.books.log(channel))
    set_clock(house, -HOUR)
    if restart:
        await house.bot.restart()
    await rig.until(lambda: house.books.tables[channel.id].played or len(house.books.log(channel)) > moves, 30)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
async def test_a_machine_that_sleeps_through_a_turn_folds_nobody(rig, house):
    (party,) = await house.open(start={"clock": 15})
    await house.settle_in()
    await house.hurry(party)
    before, deadline = house.books, shown_deadline(party)
    house.bot.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(deadline - time.time() + 1)
    house.bot.process.send_signal(signal.SIGCONT)
    await rig.until(lambda: party.board and "<t:" in party.board.text and shown_deadline(party) > deadline + 2, 30)
    assert house.books.hands == before.hands
