"""Ways in which Discord is known to be less kind than a simulator."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from tests.process import checks
from tests.process.house import CALLERS, SOAK


async def test_a_table_is_refused_where_only_an_interactions_token_could_write(rig, house):
    thread, voice = rig.channel(parent=rig.channel(), uninvited=True), rig.channel(voice=True)
    rig.deny(voice, "connect")
    await house.bot.start()
    answers = [(await rig.slash(rig.user("Ana"), place, "poker start")).original.text for place in (thread, voice)]
    assert "Mention <@" in answers[0] and "I need Connect in this channel" in answers[1]
    assert house.books.tables == {}


async def test_a_bet_under_chat_is_answered_then_the_table_is_posted_and_then_the_old_one_goes(rig, house):
    (party,) = await house.open()
    await rig.quiet()
    old, since = party.board, len(rig.requests)
    for _ in range(5):
        rig.chat(party.users[0], party.channel)
    rig.wire.jitter = 0.05
    await rig.press(party.turn[0], old, "Call")
    await rig.until(lambda: old.deleted)
    calls = [
        (each.method, each.route.split("/")[1], each.status) for each in rig.requests[since:] if each.by == "token"
    ]
    assert calls == [("POST", "interactions", 200), ("POST", "webhooks", 200), ("DELETE", "webhooks", 204)]
    await house.verify()


async def test_while_follow_ups_get_a_429_the_table_goes_on_and_panels_come_when_it_is_over(rig, house):
    (party,) = house.gather(players=2, start={"clock": 15}, panels=1)
    for user in party.users:
        user.closed_dms = 403
    await house.start()
    rig.wire.follow_ups_resume = time.monotonic() + (40 if SOAK else 7)
    old = party.board
    rig.chat(party.users[0], party.channel)  # So that the next hand, and its panels, are new messages.
    await rig.press(party.turn[0], old, "Fold")
    await rig.until(lambda: party.board is not old and "Hand #2" in party.board.text, 10)
    assert not any(map(party.picker, party.users))
    if SOAK:  # They are told how to get their cards, and have one extra clock to do it.
        await rig.until(lambda: any("press **My cards**" in each.text for each in rig.sees(None, party.channel)), 20)
        await asyncio.sleep(10)
        assert not any(event.timed_out for event in house.books.log(party.channel))
        await rig.until(lambda: (party.channel.id, 2) in house.books.finished, 20)
    await rig.until(lambda: all(map(party.picker, party.users)), 45)
    assert sum(request.status == 429 for request in rig.requests) <= 5


@pytest.mark.parametrize("by", ["token", "bot"] if SOAK else ["bot"])
async def test_an_edit_that_hangs_gets_a_new_table_within_ten_seconds(rig, house, by):
    (party,) = await house.open(mix=CALLERS)
    await house.reach("draw")
    if by == "bot":
        rig.age_tokens(16 * 60)
    old, user = party.board, party.turn[0]
    release = rig.wire.hang(lambda request: request.by == by and request.path.get("message_id") == str(old.id))
    await rig.press(user, party.picker(user), "Stand pat")
    await rig.until(lambda: party.board is not old and party.board and "stands pat" in party.board.text, 10)
    release.set()
    await house.verify()


async def test_an_event_that_discord_py_cannot_read_is_logged_and_play_goes_on(rig, house):
    (party,) = await house.open()
    rig.gateway.dispatch(party.channel.guild, "MESSAGE_CREATE", {"channel_id": str(party.channel.id)})
    await rig.until(lambda: "Ignoring a MESSAGE_CREATE event" in house.bot.log)
    await house.verify(bugs=1)
    assert rig.gateway.identified == 1


async def test_a_quarantined_bot_deals_in_the_channel_and_warns_its_host_once(rig, house):
    rig.quarantined = True
    (party,) = house.gather(panels=1)
    await house.bot.start()
    await house.crowd.play(2)
    told = [
        version.text
        for user in party.users
        for version in rig.ever_shown(user)
        if "DM" in version.text and version.message.viewer
    ]
    assert len(told) >= 3 and all("I can't DM you" in text for text in told)
    assert house.bot.log.count("has quarantined") == 1
    assert sum(request.code == 20026 for request in rig.requests) <= 3


async def test_every_message_goes_without_names_where_automod_objects_to_one(rig, house):
    (party,) = await house.open(players=2, mix=CALLERS)
    await house.reach("draw")
    party.channel.guild.blocked_word = "Ben"
    ana = party.users[0]
    await rig.slash(ana, party.channel, "poker stop")
    for command, options in (("draw", {"discard": "none"}), ("check", {}), ("check", {})):
        for user in party.users:
            await rig.slash(user, party.channel, f"poker {command}", **options)
    await rig.until(lambda: any("Good game" in message.text for message in rig.sees(None, party.channel)))
    assert "Seat" in party.board.text and party.closed
    assert "Player · " in (await rig.slash(ana, party.channel, "leaderboard")).original.text


@pytest.mark.parametrize("where", ["under chat", "in an archived thread"])
async def test_a_copy_left_by_a_kill_is_deleted_wherever_it_is(rig, house, where):
    (party,) = await house.open(channels=[rig.channel(parent=rig.channel())])
    with closing(sqlite3.connect(house.bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(250):
            rig.chat(party.users[0], party.channel)
        unsaved = (await rig.slash(party.users[0], party.channel, "poker table")).original
        await house.bot.kill()
    if where != "under chat":
        rig.archive(party.channel)
    await house.bot.start()
    await rig.until(lambda: unsaved.deleted and len(checks.copies(rig, party.channel)) == 1, 30)
    await house.verify()
