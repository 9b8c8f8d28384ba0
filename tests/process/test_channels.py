"""Messages, threads, channels and permissions go away."""

import asyncio

import pytest

from tests.process.house import CALLERS, SOAK

LOSSES = {
    "channel deleted": lambda rig, channel: rig.delete_channel(channel),
    "bot removed": lambda rig, channel: rig.remove_bot(channel.guild),
    "cannot view": lambda rig, channel: rig.deny(channel, "view_channel"),
    "cannot send": lambda rig, channel: rig.deny(channel, "send_messages"),
    "thread deleted": lambda rig, thread: rig.delete_channel(thread),
    "thread's channel deleted": lambda rig, thread: rig.delete_channel(thread.parent),
    "thread locked": lambda rig, thread: rig.archive(thread, locked=True),
    "thread closed to us": lambda rig, thread: rig.deny(thread.parent, "send_messages_in_threads"),
}


def place(rig, name):
    channel = rig.channel(name, rig.guild())
    return rig.channel(name, parent=channel) if name.startswith("thread") else channel


async def test_a_deleted_table_and_an_archived_thread_get_a_new_message(rig, house):
    deleted, archived = await house.open(channels=[place(rig, "channel"), place(rig, "thread")])
    await house.settle_in()
    old = deleted.board, archived.board
    rig.delete_message(deleted.board)
    rig.archive(archived.channel)
    rig.press(archived.turn[0], archived.board, archived.board.labels[1])
    await rig.until(lambda: deleted.board and deleted.board not in old and archived.board not in old, 30)
    assert not archived.channel.archived
    await house.caught_up()
    await house.verify()


async def test_a_deleted_dm_is_sent_again_with_the_new_hand(rig, house):
    (party,) = await house.open(mix=CALLERS)
    await house.reach("draw")
    user, _ = party.turn
    rig.delete_message(party.picker(user))
    await rig.slash(user, party.channel, "poker draw", discard="all")
    (new,) = await rig.until(lambda: rig.sees(user, user.dm), 30)
    assert "new:" in new.text
    await house.verify()


@pytest.mark.parametrize("running", [True, False], ids=["running", "off"])
async def test_a_lost_channel_voids_its_hand_and_is_left_alone(rig, house, running):
    spared, *lost = await house.open(players=2, channels=[place(rig, name) for name in ("spared", *LOSSES)])
    if running:
        await house.settle_in()
    else:
        await house.bot.kill()
    before = house.books
    for party in lost:
        LOSSES[party.channel.name](rig, party.channel)
    if not running:
        await house.bot.start()
    for party in lost:
        await house.refunded(party, before)

    await rig.quiet(0.5)
    failures = [request for request in rig.requests if request.status >= 400]
    assert len(failures) <= 4 * len(lost)
    await house.verify()
    assert list(house.books.tables) == [spared.channel.id]
    if SOAK:
        await asyncio.sleep(65)  # Longer than the longest back-off.
    assert [request for request in rig.requests if request.status >= 400] == failures
