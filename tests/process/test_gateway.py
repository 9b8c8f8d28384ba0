"""The gateway drops or goes quiet, and has more than one shard."""

import asyncio
import time

import pytest

from tests.process.house import CALLERS, SOAK

OUTAGES = {
    "silent": lambda gateway: gateway.silence(),
    "closed": lambda gateway: gateway.drop(),
    "forgotten": lambda gateway: gateway.drop(resumable=False),
}


@pytest.mark.parametrize("outage", OUTAGES if SOAK else ["silent", "closed"])
async def test_nobody_is_timed_out_while_the_gateway_is_down(rig, house, outage):
    waiting, pressing = await house.open(2, start={"clock": 15})
    await house.settle_in()
    for party in (pressing, waiting):
        await house.hurry(party)
    before = house.books
    OUTAGES[outage](rig.gateway)
    rig.press(pressing.turn[0], pressing.board, pressing.board.labels[0])
    await asyncio.sleep(60 if SOAK else before.tables[waiting.channel.id].deadline - time.time() + 0.5)
    if outage == "silent":
        await rig.until(lambda: "gone quiet" in house.bot.log, 30)
    assert house.books.hands == before.hands
    rig.gateway.restore()

    await rig.until(lambda: rig.gateway.connected, 300)  # discord.py backs off.
    await rig.slash(waiting.users[0], waiting.channel, "balance")
    await house.verify()
    assert not [event for hand in house.books.hands.values() for event in hand.log if event.timed_out]
    if SOAK:  # The clocks run again.
        await rig.until(lambda: waiting.board and "out of time" in waiting.board.text, 60)


@pytest.mark.parametrize("shards", [2])
async def test_a_press_in_a_dm_on_shard_0_draws_at_a_table_on_shard_1(rig, house):
    _, party = await house.open(2, mix=CALLERS)
    await house.reach("draw")
    user, _ = party.turn
    dm = party.picker(user)
    await rig.press(user, dm, dm.labels[4])
    press = await rig.press(user, dm, "Draw 1")
    await rig.until(lambda: f"{user.name} draws 1" in party.board.text)

    heard = {shard: [event["d"].get("token") for event in it.events] for shard, it in rig.gateway.sessions.items()}
    assert rig.gateway.shard_of(party.channel.guild) == 1
    assert press.token in heard[0] and press.token not in heard[1]
    await house.verify()
