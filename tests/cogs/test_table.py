"""Seats, the clock and the table's place in the channel."""

import math

from bot.messages.table_messages import TableMessages
from bot.poker.table.moves import Close, Ending
from bot.services.requests import Request
from tests.sim import labels, said, text


def pings(club):
    return [message for message in club.channel.history() if message.content.startswith("<@")]


async def test_a_slow_player_gets_one_ping_which_goes_when_they_move(club):
    await club.deal("Ana", "Ben")
    await club.wait(9)
    assert pings(club) == []
    [call] = [call for call in await club.calls(club.wait(20)) if call.method == "POST"]
    assert (
        call.json["content"]
        == f"<@{club.person('Ana').id}>, it's your turn. Your time runs out <t:{round(club.state.deadline)}:R>."
    )
    assert call.json["allowed_mentions"] == {"users": [club.person("Ana").id], "parse": []}
    await club.bets("Call")
    assert pings(club) == []


async def test_timing_out_in_two_hands_sits_a_player_out_until_they_press_join(club):
    await club.deal("Ana", "Ben")
    await club.wait(45)
    assert "Ana folds (out of time)" in text(club.table)
    await club.wait(8)
    await club.bets("Raise")
    assert f"<t:{round(club.env.now().timestamp()) + 15}:R>" in pings(club)[0].content
    await club.wait(15)
    [notice] = pings(club)
    assert "sitting out" in notice.content and "Ana · 385 · sitting out" in text(club.table)
    await club.press("Ana", "Join", notice)
    assert pings(club) == [] and len(club.tables) == 1
    await club.wait(8)
    assert "Hand #3" in text(club.table)


async def test_when_time_runs_out_in_the_draw_the_marked_cards_are_drawn(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s"])
    await club.bets("Call", "Check")
    await club.tap("Ben", "3♠")
    await club.wait(45)
    assert "Ben draws 1 (out of time)" in text(club.table) and "3♠" not in labels(club.dm("Ben"))


async def test_a_long_game_still_updates_after_its_tokens_expire(club):
    await club.deal("Ana", "Ben", clock=3600)
    await club.bets("Call")
    calls = await club.calls(club.wait(3600))
    assert "Ben checks (out of time)" in text(club.table)
    assert calls[-1].path.startswith("/channels/")


async def test_the_next_move_brings_a_table_down_from_under_chat(club):
    await club.deal("Ana", "Ben")
    for count in range(5):
        await club.person("Cy").send(club.channel, f"chat {count}")
    await club.bets("Call")
    assert club.tables == [club.channel.last_message] and club.actor == "Ben"
    for count in range(4):
        await club.person("Cy").send(club.channel, f"chat {count}")
    await club.bets("Check")
    assert club.table != club.channel.last_message
    await club.slash("Cy", "poker table")
    assert club.tables == [club.channel.last_message]


async def test_only_the_host_skips_the_pause(club):
    await club.deal("Ana", "Ben")
    await club.bets("Fold")
    assert said(await club.press("Ben", "Deal")) == "The next hand is on its way. Only Ana can deal it sooner."
    await club.press("Ana", "Deal")
    assert [labels(table)[:1] for table in club.tables] == [["Fold"]]


async def test_leaving_waits_for_the_hand_and_the_last_to_leave_closes_the_table(club):
    await club.deal("Ana", "Ben")
    assert "after this hand" in said(await club.slash("Ben", "poker leave"))
    assert "leaving" in text(club.table)
    await club.bets("Fold")
    assert said(await club.slash("Ben", "balance")) == "You have 2,005 chips: 2,005 in your wallet and 0 at tables."
    await club.press("Ana", "Leave")
    assert "This table has closed" in text(club.table) and labels(club.table) == []
    assert await club.chips("Ana") == 1995


async def test_rebuying_and_sitting_out(club):
    await club.deal("Ana", "Ben", "Cy")
    assert said(await club.slash("Ben", "poker rebuy", chips=100)) == "You added 100 chips, from the next hand."
    assert "sitting out after this hand" in said(await club.slash("Cy", "poker sitout"))
    await club.bets("Fold", "Fold")
    await club.wait(8)
    assert "Cy · 405 · sitting out" in text(club.table) and len(club.dms("Cy")) == 1
    assert "Welcome back" in said(await club.slash("Cy", "poker sitout"))
    assert club.state.held()[club.state.seats[1].person.id] == 495


async def test_stop_closes_after_the_hand_for_the_host_or_a_moderator(club):
    await club.deal("Ana", "Ben")
    assert said(await club.slash("Ben", "poker stop")).startswith("Only Ana, or someone with Manage Messages")
    club.person("Mod", manage_messages=True)
    await club.slash("Mod", "poker stop")
    assert "last hand" in text(club.table)
    await club.bets("Fold")
    assert "Ben wins 10" in text(club.table) and "closed" in text(club.table) and club.state is None


async def test_an_idle_table_closes(club):
    await club.seat("Ana", "Ben")
    await club.wait(30 * 60)
    assert "This table has closed" in text(club.table)
    assert "2,000 in your wallet" in said(await club.slash("Ana", "balance"))


async def test_a_deleted_table_is_posted_again(club):
    await club.deal("Ana", "Ben")
    await club.person("Mod", manage_messages=True).delete(club.table)
    await club.bets("Call")
    assert len(club.tables) == 1 and club.actor == "Ben"


async def test_tables_in_two_channels_share_wallets_and_hand_numbers(club):
    await club.deal("Ana", "Ben")
    club.channel = club.guild.create_text_channel("second")
    await club.deal("Ben", "Ana")
    assert "Hand #2" in text(club.table)
    assert "1,200 in your wallet and 800 at tables" in said(await club.slash("Ana", "balance"))


async def test_a_table_that_automod_blocks_goes_on_without_names(club):
    await club.deal("Ana", "Ben")
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    await club.person("Ana").click(club.table, label="Call 5")
    assert "Seat 1 calls 5" in text(club.table) and "Ana" not in text(club.table)


async def test_a_last_draw_is_shown_to_a_player_who_leaves_with_it(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d", "4s"], betting="no-limit")
    await club.bets("All-in", "Call")
    await club.press("Ana", "Leave")
    await club.tap("Ben", "Stand pat")
    assert "new: `4♠`" in said(await club.slash("Ana", "poker draw", discard="2d"))
    assert "2♦" not in labels(club.dm("Ana")) and len(club.state.seats) == 1


async def test_a_table_that_keeps_being_deleted_waits_for_the_next_move(club):
    await club.deal("Ana", "Ben")
    for _ in range(4):
        await club.person("Mod", manage_messages=True).delete(club.table)
    assert club.tables == []
    await club.slash("Ana", "poker call")
    assert club.actor == "Ben"


async def test_a_table_that_closed_as_the_bot_died_is_put_right_at_the_next_start(club, monkeypatch):
    await club.deal("Ana", "Ben")
    table = club.table
    with monkeypatch.context() as patch:
        patch.setattr(TableMessages, "show", lambda *_: None)
        await club.app.tables.submit(Request(club.state.id, Close(Ending.STOPPED)))
    await club.restart()
    assert [text(message) for message in club.channel.history() if message == table] == ["**This table has closed.**"]
    assert club.rows("SELECT * FROM table_messages") == []


async def test_dms_that_are_refused_for_a_while_are_tried_again(club):
    club.env.inject_error("POST", f"/channels/{club.person('Ben').user.dm_channel.id}/messages", status=403, code=40003)
    await club.deal("Ana", "Ben")
    assert "delayed" in text(club.panel("Ben")) and club.panel("Ben").attachments == []
    await club.bets("Fold")
    await club.wait(8)
    assert "Hand #2" in text(club.dm("Ben"))


async def test_a_timer_that_rings_early_still_checks_the_gateway_before_a_timeout(club, monkeypatch):
    async def unheard(table):
        return math.inf

    await club.deal("Ana", "Ben")
    await club.wait(30)
    deadline, clock = club.state.deadline, club.app.tables.clock
    times, now = iter([deadline - 0.001]), clock.now
    monkeypatch.setattr(clock, "now", lambda: next(times, None) or now())
    monkeypatch.setattr(club.app.health, "claim_time_owed", unheard)
    await club.wait(15)
    assert club.state.live and next(times, None) is None


async def test_the_ping_repaints_the_table_in_case_discord_undid_an_update(club):
    await club.deal("Ana", "Ben")
    await club.bets("Call")
    calls = await club.calls(club.wait(10))
    assert ["Ana calls 5" in str(call.json) for call in calls if call.method == "PATCH"] == [True]


async def test_a_player_whom_nothing_private_can_reach_is_told_so_and_has_one_extra_clock(club):
    club.close_dms("Ana")
    await club.seat("Ana", "Ben")
    await club.wait(16 * 60)
    club.dealer.stack()
    await club.press("Ben", "Deal")
    await club.wait(89)
    [ping] = pings(club)
    assert "press **My cards**" in text(ping) and labels(ping) == ["My cards"] and club.actor == "Ana"
    await club.wait(1)
    assert "Ana folds (out of time)" in text(club.table)
