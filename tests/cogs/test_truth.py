"""What the bot says is so, and what it offers works."""

import re

import discord

from bot.store import history
from bot.views import history as history_view
from tests.poker import pokerstars
from tests.sim import offered, said, text

ACES, KINGS = "As Ad Ah Ac 3s", "Ks Kd Kh 7c 3d"


async def test_the_last_to_leave_is_told_their_own_chips(club):
    await club.deal("Ana", "Ben", openers="jacks")
    await club.bets("Check", "Check")
    assert said(await club.slash("Ben", "poker leave")) == "You left with 398 chips."
    assert said(await club.slash("Ana", "poker leave")) == "You left with 400 chips."


async def test_a_fixed_limit_tournament_gives_the_blinds_now_and_next(club):
    await club.deal("Ana", "Ben", command="poker tournament")
    assert "limit 20/40\n-# Level 1 · blinds 10/20 · 15/30 after 7 hands" in text(club.table)


async def test_a_short_wallet_is_told_what_was_bought_and_what_was_given(club, admin):
    await admin("settings", starting_chips=985)
    start = await club.slash("Ana", "poker start", betting="no-limit")
    assert [text(note) for note in start.followups] == ["You bought in for 985, which was all that your wallet had."]
    await club.press("Ben", "Join")
    club.dealer.stack(ACES, KINGS)
    await club.press("Ana", "Deal")
    await club.bets("All-in")
    await club.play_out()
    [offer] = [message for message in club.channel.history() if "Rebuy" in offered(message)]
    assert said(await club.press("Ana", "Rebuy", offer)) == (
        "You were low, so your wallet got a free top-up of 400 first.\nYou added 400 chips."
    )


async def test_the_showdowns_picture_and_text_give_the_same_figure(club):
    await club.deal("Ana", "Ben", cards=[ACES, KINGS])
    await club.play_out()
    assert "four of a kind, aces · wins 20" in text(club.showdowns[-1])
    assert "Ben wins 20:" in club.channel.last_message.attachments[0].description


async def test_buttons_that_would_work_for_nobody_are_off(club):
    await club.seat("Ana", seats=2, command="poker tournament", entry=0)
    assert offered(club.table) == ["Join", "Leave", "Add a computer player"]
    await club.press("Ben", "Join")
    assert offered(club.table) == ["Deal", "Leave"]
    assert said(await club.slash("Cy", "poker call")) == "You're not in this tournament."
    await club.slash("Ana", "poker stop")
    await club.seat("Ana", "Ben", seats=2)
    await club.slash("Ben", "poker sitout")
    assert offered(club.table) == ["Join", "Leave"]


async def test_an_export_that_fails_after_its_first_answer_says_so(club, admin, monkeypatch, caplog):
    async def broken(*_):
        raise RuntimeError
        yield

    monkeypatch.setattr(history, "ledger", broken)
    answer = await admin("ledger")
    assert "whole only once this message says so" in said(answer)
    assert [(text(note)[:20], note.ephemeral) for note in answer.followups] == [("Something went wrong", True)]
    club.expect_bug(caplog)


async def test_post_here_posts_all_of_a_long_hand(club, monkeypatch):
    monkeypatch.setattr(history_view, "PAGE_CHARACTERS", 120)
    await club.deal("Ana", "Ben")
    await club.play_out()
    posted = await club.press("Ana", "Post here", (await club.slash("Ana", "history")).response)
    parts = [text(message) for message in (posted.response, *posted.followups)]
    assert len(parts) > 1 and all(f"part {n} of {len(parts)}" in part for n, part in enumerate(parts, start=1))
    assert "Ana posts 5" in parts[0] and " with " in parts[-1] and not any(m.ephemeral for m in posted.followups)


async def test_a_replay_from_before_a_reset_never_shows_the_new_seasons_hand(club, admin):
    async def a_hand():
        await club.deal("Ana", "Ben")
        await club.slash("Ana", "poker stop")
        await club.bets("Fold")
        export = await club.press("Ana", "Export", (await club.slash("Ana", "history")).response)
        return pokerstars.read((await export.followups[0].attachments[0].read()).decode())[0].number

    first, replay = await a_hand(), (await club.slash("Ana", "history")).response
    await club.press("Boss", "Delete", (await admin("reset")).response)
    await club.wait(1)
    assert await a_hand() != first
    assert said(await club.press("Ana", "Post here", replay)) == "That hand is no longer in this server's history."


async def test_a_tournaments_hands_are_exported_as_a_tournaments(club):
    await club.deal("Ana", "Ben", command="poker tournament", betting="no-limit")
    await club.bets("Fold")
    export = await club.press("Ana", "Export", (await club.slash("Ana", "history")).response)
    header, table, *_ = (await export.followups[0].attachments[0].read()).decode().splitlines()
    game = r"100\+0 5 Card Draw No Limit - Level I \(10/20\) - 2026/01/01 [\d:]+ UTC"
    assert re.fullmatch(rf"PokerStars Hand #\d{{16}}: Tournament #{club.state.id}, {game}", header)
    assert table == f"Table '{club.state.id} 1' 8-max Seat #1 is the button"


async def test_stakes_that_no_new_wallet_covers_are_named_to_the_admin_and_players_are_told_what_works(club, admin):
    assert "A seat at these stakes takes 5,000 chips, and a new player has 2,000" in said(
        await admin("settings", stakes=1000)
    )
    assert said(await club.slash("Ana", "poker start")).endswith("That's enough for a table with stakes:400.")
    await club.slash("Ana", "poker start", stakes=400)
    assert club.state


async def test_nobody_is_sent_to_a_deleted_or_hidden_channel(club, admin):
    gone, hidden = club.guild.create_text_channel("gone"), club.hidden_channel("Boss")
    await admin("settings", add_channel=gone)
    await club.bot.get_channel(gone.id).delete()
    assert "no table can open" in said(await admin("settings"))
    assert "An admin can change that" in said(await club.slash("Ana", "poker start"))
    assert said(await admin("settings", add_channel=hidden)).endswith(f"Tables open in: <#{hidden.id}>")
    assert "An admin can change that" in said(await club.slash("Ana", "poker start"))
    muted = club.guild.create_text_channel(
        "mute", overwrites={club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    )
    assert f"I can't post in <#{muted.id}>" in said(await admin("settings", add_channel=muted))


async def test_someone_who_is_leaving_is_not_told_of_a_next_hand(club):
    await club.deal("Ana", "Ben")
    await club.slash("Ben", "poker leave")
    assert "You're leaving after this hand" in said(await club.slash("Ben", "poker rebuy", chips=100))
    assert "sitting out after this hand" in said(await club.slash("Ben", "poker sitout"))
    await club.bets("Fold")
    assert "Ben · 405 · sitting out" in text(club.table)


async def test_a_top_up_that_has_not_been_given_is_not_counted_as_held(club, admin):
    await admin("settings", starting_chips=0, daily_chips=0)
    assert said(await club.slash("Ana", "poker tournament", entry=1000)) == (
        "The entry is 1,000, and you have 0. A free top-up adds 400 when you sit down. "
        "That's enough for a tournament with entry:400."
    )


async def test_a_walk_with_a_dead_small_blind_is_not_told_as_a_win_of_nothing(club):
    await club.deal("Ana", "Ben", "Cy", "Di")
    await club.play_out(fold=True)
    await club.press("Cy", "Leave")
    await club.press("Ana", "Deal")
    await club.play_out(fold=True)
    assert "**Di wins, as everyone folds**" in text(club.table)
