"""`/poker-admin check` against each fault that the loopback server can inject."""

import asyncio
import re
import time

from tests.loopback.world import BOT as BOT_USER
from tests.process.house import SOAK, soak_only

TOKEN, BOT, PICTURE, PANEL = (
    "A table, through a command's token",
    "A table, through my own token",
    "A picture",
    "A private panel",
)
DM, THREAD, ECHO, PRESS = "A DM to you", "A thread", "The gateway's echo", "A press"


async def check(rig, channel, boss):
    """The finished report, once every message of the check has gone."""
    asked = await rig.slash(boss, channel, "poker-admin check")
    await rig.press(boss, asked.original, "Test a press")
    await rig.until(lambda: "Checking" not in asked.original.text, 90)
    places = [each for each in rig.channels.values() if channel in (each, each.parent) or each is boss.dm]
    await rig.until(
        lambda: (
            not any(
                "test message" in m.text for place in places for m in rig.sees(None, place) + rig.sees(boss, boss.dm)
            )
        ),
        30,
    )
    assert not re.search(r"\d{7}|token-", asked.original.text) and asked.original.viewer is boss
    return asked.original.text


def failing(report):
    return re.findall(r"❌ ([^·\n]*\w)", report)


def new_server(rig, **kind):
    return rig.channel(guild=rig.guild(), **kind), rig.user("Boss", manage_guild=True)


async def test_with_no_fault_everything_works_and_only_an_archived_thread_is_left(rig, house):
    channel, boss = new_server(rig)
    await house.bot.start()
    report = await check(rig, channel, boss)
    assert "**Everything works.**" in report and len(re.findall(r"✅ .* · \d+ ms", report)) == 8
    [thread] = [each for each in rig.channels.values() if each.parent]
    assert thread.archived and len(rig.sees(boss, channel)) == 1 and rig.violations == []
    assert "[privacy policy](<https://example.com/privacy>)" in (await rig.slash(boss, channel, "help")).original.text


async def test_each_refusal_is_named_with_its_fallback_and_remedy(rig, house):
    await house.bot.start()

    async def with_fault(expected, words, deny=(), closed_dms=None, blocked_word=None, when=None, error=(), **kind):
        channel, boss = new_server(rig, **kind)
        rig.deny(channel, *deny)
        boss.closed_dms, channel.guild.blocked_word = closed_dms, blocked_word
        if when:
            rig.wire.refuse(lambda request: request.path.get("channel_id") == str(channel.id) and when(request), *error)
        report = await check(rig, channel, boss)
        assert failing(report) == expected and words in report, report

    await asyncio.gather(
        with_fault([PICTURE], "code 50013\n-# Hands are shown as text. Give me", deny=["attach_files"]),
        with_fault([BOT, PICTURE], "no table can stay open here", deny=["send_messages"]),
        with_fault([THREAD], "Only tournaments of one table", deny=["create_public_threads"]),
        with_fault([THREAD], "Send Messages in Threads", deny=["send_messages_in_threads"]),
        with_fault([], "Use a text channel", voice=True),
        with_fault([DM], "Cards come privately in the channel. Allow DMs", closed_dms=403),
        with_fault([DM], "Allow DMs", closed_dms=400),
        with_fault([TOKEN, BOT, PICTURE, PANEL, THREAD], "AutoMod", blocked_word="test message"),
        with_fault([BOT], "HTTP 503", when=lambda request: request.method == "PATCH", error=[503]),
        with_fault([BOT], "discordstatus.com", when=lambda request: request.method == "DELETE", error=[503]),
    )
    rig.quarantined = True
    await with_fault([DM], "app-quarantine")
    assert " ERROR " not in house.bot.log and rig.violations == []


async def test_with_no_token_working_the_report_comes_by_dm_and_in_the_log(rig, house):
    channel, boss = new_server(rig)
    rig.privacy_policy = None
    await house.bot.start()
    assert f"contact user{BOT_USER.id}, who runs this bot" in (await rig.slash(boss, channel, "help")).original.text
    rig.wire.tokens_fail = True
    rig.slash(boss, channel, "poker-admin check")
    [report] = await rig.until(
        lambda: [each.text for each in rig.sees(boss, boss.dm) if "Not working" in each.text], 30
    )
    assert failing(report) == [TOKEN, PANEL, PRESS, "A link to a privacy policy"] and "second copy" in report
    assert "Not working: 4 of 9" in house.bot.log


@soak_only
async def test_calls_that_hang_or_are_rate_limited_are_given_up_and_what_lands_late_is_cleared(rig, house):
    channel, boss = new_server(rig)
    await house.bot.start()
    release = rig.wire.hang(lambda request: request.method == "POST" and request.route.endswith("/messages"))
    rig.wire.follow_ups_resume = time.monotonic() + 60
    report = await check(rig, channel, boss)
    assert failing(report) == [TOKEN, BOT, PICTURE, PANEL] and "TimeoutError" in report
    release.set()
    await rig.until(lambda: len(rig.sees(None, channel, deleted=True)) == 2 and not rig.sees(None, channel))


async def test_under_random_faults_it_ends_and_leaves_nothing_in_the_channel(rig, house):
    await house.bot.start()
    for fault in ("429", "5xx", "reset", "lost") if SOAK else ("lost",):
        channel, boss = new_server(rig)
        asked = await rig.slash(boss, channel, "poker-admin check")
        rig.wire.fault_rate, rig.wire.faults = 0.3, [fault]
        await rig.until(
            lambda asked=asked, boss=boss: any(
                f"{mark} {ECHO}" in m.text for mark in "✅❌" for m in [asked.original, *rig.sees(boss, boss.dm)]
            ),
            90,
        )
        rig.wire.heal()
        await rig.until(lambda channel=channel: not rig.sees(None, channel), 30)
    assert " ERROR " not in house.bot.log
