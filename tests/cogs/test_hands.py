"""Whole hands through the real cogs."""

import asyncio

import pytest

from bot.store.batches import Unsaved
from bot.store.database import Database
from tests.sim import buttons, labels, said, text

# Ana has the button, so Ben is dealt first.
CARDS = ("Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d", "4s 4d 8c", "Jc 6h")


async def test_a_first_game_by_buttons(club):
    await club.slash("Ana", "poker start")
    assert labels(club.table) == ["Join", "Deal", "Leave", "Add a computer player"]
    assert "Buy-in 400" in text(club.table) and "which come by DM" in text(club.table)
    await club.press("Ben", "Join")
    club.dealer.stack(*CARDS)
    await club.press("Ben", "Deal")

    assert "Hand #1" in text(club.table) and "Ana** (dealer) · 395 · bet 5" in text(club.table)
    assert labels(club.table) == ["Fold", "Call 5", "Raise to 20", "My cards", "Join", "Leave"]
    [dm] = club.dms("Ben")
    assert f"Hand #1 in <#{club.channel.id}> · your stack 390\n**A pair of kings**" in text(dm)
    assert labels(dm) == ["K♠", "K♦", "10♥", "7♣", "3♠", "Stand pat", "Check or fold"]

    await club.bets("Raise to 20", "Call 10")
    assert club.actor == "Ben" and "Pick discards" in labels(club.table)
    await club.tap("Ben", "10♥", "7♣", "3♠")
    assert "Keep `K♠ K♦` · throw `10♥ 7♣ 3♠`" in text(club.dm("Ben"))
    await club.tap("Ben", "Draw 3")
    [dm] = club.dms("Ben")
    assert labels(dm)[:5] == ["K♠", "K♦", "4♠", "4♦", "8♣"] and "new: `4♠ 4♦ 8♣`" in text(dm)
    assert all(button.disabled for button in buttons(dm)[:5])
    await club.tap("Ana", "Stand pat")
    assert "drew 3" in text(club.table) and "stood pat" in text(club.table)
    await club.bets("Bet 20", "Call 20")

    assert "Ben wins 80 with two pair, kings and fours" in text(club.table)
    assert (await club.chips("Ben"), await club.chips("Ana")) == (2040, 1960)
    ranks = text((await club.slash("Ana", "leaderboard")).response)
    assert "1\\. Ben · won 40 · 2,040 chips\n**2\\. Ana · lost 40 · 1,960 chips**" in ranks

    await club.wait(8)
    [result], [table] = club.showdowns, club.tables
    assert labels(result) == [] and "Ben wins 80" in text(result) and " to act" not in text(result)
    assert "Hand #2" in text(table) and "Ben** (dealer)" in text(table)
    assert [dm.flags.suppress_notifications for dm in club.dms("Ben")] == [False]


async def test_a_hand_by_slash_commands(club):
    club.dealer.stack(*CARDS)
    await club.slash("Ana", "poker start")
    await club.slash("Ben", "poker join", chips=50)
    await club.slash("Ana", "poker deal")
    await club.slash("Ana", "poker raise", to=20)
    await club.slash("Ben", "poker call")
    assert "Two pair, kings and fours" in said(await club.slash("Ben", "poker draw", discard="10h, 7♣️ 3S"))
    assert labels(club.dm("Ben"))[:5] == ["K♠", "K♦", "4♠", "4♦", "8♣"]
    assert "you stood pat" in said(await club.slash("Ana", "poker draw", discard="pat"))
    await club.slash("Ben", "poker check")
    await club.slash("Ana", "poker bet")
    await club.slash("Ben", "poker allin")
    answer = await club.slash("Ana", "poker fold")

    assert [table.id for table in club.tables] == [answer.response.id]
    assert "**Ben wins 80**" in text(club.table)


@pytest.mark.parametrize("status", [400, 403])
async def test_closed_dms_stop_nobody_and_are_not_retried(club, status):
    club.close_dms("Ben", status)
    await club.deal("Ana", "Ben", cards=CARDS)
    assert "I can't DM you" in text(club.panel("Ben")) and club.panel("Ben").id > club.table.id
    assert club.panel("Ana") is None
    await club.bets("Call", "Check")
    for label in ("3♠", "Draw 1"):
        await club.press("Ben", label, club.panel("Ben"))
    await club.tap("Ana", "Stand pat")
    await club.bets("Check", "Check")
    assert "Ben wins 20" in text(club.table)

    calls = await club.calls(club.wait(8))
    assert not any(str(club.person("Ben").user.dm_channel.id) in call.path for call in calls)
    [panel] = club.private("Ben")
    assert "Hand #2" in text(panel) and "DM" not in text(panel) and panel.id > club.table.id


async def test_a_player_who_never_opens_their_dms_plays_in_the_channel(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.bets("Call", "Check")
    assert "A pair of kings" in said(await club.press("Ben", "Pick discards"))
    calls = await club.channel_calls(club.press("Ben", "3♠", club.panel("Ben")))
    assert len(calls) == 1 and "✕3♠" in labels(club.panel("Ben"))
    await club.press("Ben", "Draw 1", club.panel("Ben"))
    assert "3♠" not in labels(club.panel("Ben")) + labels(club.dm("Ben"))
    await club.tap("Ana", "Stand pat")
    await club.bets("Check", "Check")
    await club.wait(8)
    assert "Hand #2" in text(club.panel("Ben")) and club.panel("Ana") is None


async def test_without_their_token_no_panel_is_sent_until_they_press(club):
    club.close_dms("Ben")
    await club.seat("Ana", "Ben")
    await club.wait(16 * 60)
    await club.press("Ana", "Deal")
    assert club.private("Ben") == [] and len(club.channel.history(viewer=club.person("Ana"))) == 1
    assert "Hand #1" in said(await club.press("Ben", "My cards"))


async def test_an_early_draw_waits_for_its_turn_and_a_new_mark_unqueues_it(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.tap("Ben", "3♠", "Draw 1")
    assert "Queued" in text(club.dm("Ben"))
    await club.tap("Ben", "7♣")
    assert "Queued" not in text(club.dm("Ben"))
    await club.tap("Ben", "Draw 2")
    await club.bets("Call", "Check")
    assert club.actor == "Ana" and "new: `4♠ 4♦`" in text(club.dm("Ben"))


async def test_a_mark_in_the_channel_shows_in_the_dm_too(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.bets("Call", "Check")
    await club.press("Ben", "My cards")
    await club.press("Ben", "3♠", club.panel("Ben"))
    assert "Draw 1" in labels(club.dm("Ben")) and "Stand pat" not in labels(club.dm("Ben"))


async def test_the_same_hand_goes_on_after_a_restart(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.bets("Call", "Check")
    await club.tap("Ben", "10♥", "7♣")
    await club.restart(away=3600)
    await club.restart()

    assert f"<t:{round(club.env.now().timestamp()) + 45}:R>" in text(club.table)
    assert len(club.tables) == len(club.dms("Ben")) == 1
    await club.tap("Ben", "Draw 2")
    await club.slash("Ana", "poker draw", discard="2d")
    assert "2♦" not in labels(club.dm("Ana"))
    await club.bets("Check", "Check")
    assert "Ben wins 20 with two pair" in text(club.table) and await club.chips("Ben") == 2010


async def test_a_private_panel_works_after_a_restart(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.press("Ben", "My cards")
    await club.restart()
    await club.press("Ben", "3♠", club.panel("Ben"))
    assert "Draw 1" in labels(club.panel("Ben"))


async def test_a_betting_button_and_a_mark_cost_one_call_each(club):
    await club.deal("Ana", "Ben", "Cy", cards=CARDS[:2])
    for label in ("Raise", "Call", "Fold"):
        [call] = await club.channel_calls(club.bets(label))
        assert call.json["type"] == 7
    assert len(await club.calls(club.tap("Ben", "3♠"))) == 1


async def test_dm_channels_are_opened_once_and_commands_synced_once(club):
    await club.deal("Ana", "Ben")
    await club.bets("Fold")
    calls = await club.calls(club.restart()) + await club.calls(club.wait(8))
    assert "Hand #2" in text(club.dm("Ana"))
    assert not [call for call in calls if call.method != "GET" and call.path.endswith(("/commands", "/@me/channels"))]


async def test_each_tip_lasts_until_the_player_has_done_that_thing(club):
    await club.deal("Ana", "Ben")
    assert "Tip: call" in text(club.table) and "Tip: call" in text(club.dm("Ana"))
    await club.bets("Fold")
    await club.slash("Ana", "poker stop")
    await club.deal("Ben", "Ana")
    assert "Tip: call" in text(club.table) and "Tip: keep any pairs" in text(club.dm("Ana"))
    await club.bets("Call")
    assert "Tip:" not in text(club.table)
    await club.play_out()
    await club.wait(8)
    assert "Tip:" not in text(club.table) + text(club.dm("Ana")) + text(club.dm("Ben"))


async def test_side_pots_and_split_pots_are_told(club):
    club.dealer.stack("As Ad Ah 2c 3d", "Ks Kd 9h 5c 4d", "Kh Kc 9s 5d 4h")
    await club.seat("Ana", stakes=20, chips=400)
    await club.slash("Ben", "poker join", chips=100)
    await club.press("Cy", "Join")
    await club.press("Ana", "Deal")
    await club.bets("Raise", "Raise", "Raise", "Call", "Call")
    for name in ("Ben", "Cy", "Ana"):
        await club.tap(name, "Stand pat")
    await club.bets("Bet 20", "Raise to 60", "Call 60")
    assert "Ben wins 300 with three of a kind, aces" in text(club.table)
    assert "Cy and Ana split a side pot of 80 with a pair of kings" in text(club.table)


async def test_a_move_that_cannot_be_saved_is_never_shown(club, monkeypatch):
    async def full_disk(*_):
        await asyncio.sleep(0.01)
        raise Unsaved

    await club.deal("Ana", "Ben")
    with monkeypatch.context() as patch:
        patch.setattr(Database, "commit", full_disk)
        calls = await club.calls(club.bets("Raise"))
    assert "nothing has changed" in calls[0].json["data"]["content"] and club.actor == "Ana"
    assert not any("raises" in str(call.json) for call in calls)
    await club.bets("Raise")
    assert club.actor == "Ben"
