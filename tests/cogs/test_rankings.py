"""Practice tables and erasure make no chips, and a tournament that is cut short makes no winner."""

import re

import pytest

from tests.sim import labels, said, text

ACES, KINGS, JUNK = "As Ad Ah Ac 3s", "Ks Kd Kh 7c 3d", "Qh 8d 6c 4h 2c"
DAY = 86_400


async def ranking(club, by):
    return text((await club.slash("Ana", "leaderboard", by=by)).response)


async def test_winning_from_computers_changes_no_wallet(club):
    await club.seat("Ana", betting="no-limit")
    await club.slash("Ana", "poker computer", level="easy")
    assert said(await club.slash("Ana", "balance")).endswith("2,000 in your wallet and 0 at tables.")
    club.dealer.stack(KINGS, ACES)
    await club.press("Ana", "Deal")
    await club.bets("All-in")
    await club.play_out()
    assert "Ana (host) · 2,000\n🤖 Bolt · out of chips · rebuys for 1,000" in text(club.table)
    await club.wait(8)
    assert club.state.stacks().total() == 3000
    await club.slash("Ana", "poker stop")
    await club.play_out(fold=True)
    assert "The chips were for practice." in text(club.table)
    assert any("In practice chips" in text(message) for message in club.channel.history())
    assert await club.chips("Ana") == 2000 and "No results between people" in await ranking(club, "winnings")
    assert re.search(r"Winnings against people: \+0\nAgainst computers: \+", said(await club.slash("Ana", "stats")))


async def test_a_table_turns_to_practice_between_hands_and_stays_so(club):
    await club.deal("Ana", "Ben")
    await club.slash("Ana", "poker computer")
    assert "Practice starts after this hand" in text(club.table)
    await club.bets("Fold")
    assert "Practice from here on: your chips are back in your wallets" in text(club.table)
    await club.press("Ben", "Show")
    assert "practice" not in said(await club.slash("Ben", "history"))
    assert said(await club.slash("Ben", "balance")) == "You have 2,005 chips: 2,005 in your wallet and 0 at tables."
    await club.slash("Ana", "poker computer", remove=True)
    await club.slash("Cy", "poker join", chips=2000)
    await club.slash("Ana", "poker rebuy", chips=1000)
    await club.wait(8)
    await club.play_out()
    assert "Practice: the chips are free" in text(club.table)
    assert said(await club.slash("Cy", "poker leave")) == "You left. Practice chips don't go to your wallet."
    assert [await club.chips(name) for name in ("Ana", "Ben", "Cy")] == [1995, 2005, 2000]
    assert "No results against computers" in await ranking(club, "against computers")


async def test_a_carried_pot_goes_home_when_practice_starts(club):
    await club.deal("Ana", "Ben", openers="jacks")
    await club.bets("Check", "Check")
    await club.slash("Ana", "poker computer")
    assert "carried" not in text(club.table)
    assert "2,000 in your wallet and 0 at tables" in said(await club.slash("Ben", "balance"))


async def test_free_chips_lost_to_a_friend_do_not_count_against_computers(club):
    await club.seat("Ana", "Ben", betting="no-limit")
    await club.slash("Ana", "poker computer")
    club.dealer.stack(KINGS, JUNK, ACES)
    await club.press("Ana", "Deal")
    await club.bets("All-in", "Call")
    await club.play_out()
    assert "No results against computers" in await ranking(club, "against computers")


async def test_erasing_is_never_refused_and_never_yields_chips(club, admin):
    await club.slash("Ana", "daily")
    tops = []
    for _ in range(4):
        assert text((await club.erase("Ana")).response) == "Your data is erased."
        await club.restart()
        assert "You've had today's chips" in said(await club.slash("Ana", "daily"))
        await club.slash("Ana", "poker start")
        tops.append(await club.chips("Ana"))
        await club.slash("Ana", "poker leave")
    assert tops == [400, 400, 400, 0]


@pytest.mark.parametrize(("days", "chips"), [(29, 0), (31, 2000)])
async def test_the_second_welcome_waits_thirty_days_and_then_nothing_is_kept(club, days, chips):
    await club.slash("Ana", "balance")
    await club.erase("Ana")
    await club.restart(away=days * DAY)
    assert ("erasures" in club.dump(), await club.chips("Ana")) == (not chips, chips)


async def test_a_kick_outlasts_an_erasure(club):
    await club.seat("Ana", "Ben")
    await club.slash("Ana", "poker kick", player=club.person("Ben"))
    await club.erase("Ben")
    assert str(club.person("Ben").id) not in club.dump()
    assert "You were removed" in said(await club.press("Ben", "Join"))


async def test_a_tournament_that_is_cut_short_says_what_it_pays_and_is_nobodys_win(club, admin):
    await club.deal("Ana", "Ben", command="poker tournament")
    await club.bets("Fold")
    await club.wait(8)
    question = await admin("close")
    assert said(question) == (
        "Hand #2 will be void. This ends the tournament now, with no winner. Ben gets 101. Ana gets 99."
    )
    await club.press("Boss", "Close it now", question.response)
    assert "Nobody wins it" in text(club.table) and labels(club.table) == []
    assert [await club.chips(name) for name in ("Ana", "Ben")] == [1999, 2001]
    assert "won 0 of 1" in said(await club.slash("Ben", "stats"))


async def test_a_tournament_that_is_played_out_is_a_win(club):
    await club.deal("Ana", "Ben", cards=[ACES, KINGS], command="poker tournament", betting="no-limit")
    await club.bets("All-in")
    await club.play_out()
    assert "Tournaments among people: won 1 of 1" in said(await club.slash("Ben", "stats"))


async def test_a_table_that_closes_as_a_computer_sits_down_was_never_practice(club):
    await club.deal("Ana", "Ben")
    await club.slash("Ana", "poker computer")
    await club.slash("Ana", "poker stop")
    await club.bets("Fold")
    assert "Everyone's chips are back in their wallets" in text(club.table) and await club.chips("Ana") == 1995
