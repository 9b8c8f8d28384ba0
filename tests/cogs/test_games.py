"""Wild cards, lowball, several draws and `/poker rules`, as players see them."""

import pytest

from tests.sim import labels, offered, said, text

LOWS = ["Ks 7d 4h 3c 2s", "8s 6d 5h 4c 2d", "Qd 5c"]  # Ben's, Ana's, and the next two cards.


async def exported(club, name):
    replay = (await club.slash(name, "history")).response
    result = await club.press(name, "Export my hands", replay)
    files = [await file.read() for message in result.followups for file in message.message.attachments]
    return b"".join(files).decode(), text(club.private(name)[-1 - len(files)])


async def test_a_triple_draw_hand_from_the_deal_to_the_export(club):
    await club.deal("Ana", "Ben", cards=LOWS, game="deuce-to-seven", draws=3)
    assert "**Deuce-to-seven lowball** · 3 draws" in text(club.table) and "before the first draw" in text(club.table)
    assert "Deuce-to-seven lowball · 3 draws" in text(club.dm("Ben")) and "King-seven low" in text(club.dm("Ben"))
    await club.bets("Call", "Check")
    await club.tap("Ben", "K♠")
    assert "draw 1 of 3" in text(club.dm("Ben"))
    assert "Makes seven low 17%, eight low or better 26%, nine low or better 34%" in text(club.dm("Ben"))
    await club.tap("Ben", "Draw 1")
    await club.tap("Ana", "8♠")
    assert "This breaks up eight-six low" in text(club.dm("Ana"))
    await club.tap("Ana", "8♠", "Stand pat")
    assert "Bet 10" in offered(club.dm("Ben")) and "2 draws to come" in text(club.dm("Ben"))
    await club.bets("Check", "Check")
    await club.tap("Ben", "Q♦")
    assert "eight low or better 26%, nine low or better 35%" in text(club.dm("Ben")), "the king is known to be gone"
    await club.tap("Ben", "Draw 1")
    await club.tap("Ana", "Stand pat")
    assert "Bet 20" in labels(club.table) and "drew 1-1" in text(club.table) and "drew 0-0" in text(club.table)
    await club.play_out()
    assert "Ben wins 20 with seven-five low" in text(club.showdowns[-1])

    replay = said(await club.slash("Ben", "history"))
    assert "`K♠ 7♦ 4♥ 3♣ 2♠`" in replay and "**Draw 2**\nBen draws 1\n`Q♦` for `5♣`" in replay
    assert "Deuce-to-seven lowball, best shown: `7♦ 5♣ 4♥ 3♣ 2♠`" in said(await club.slash("Ben", "stats"))
    hands, _ = await exported(club, "Ben")
    assert "Triple Draw 2-7 Lowball Limit" in hands and "*** THIRD DRAW ***\nBen: stands pat on" in hands
    assert "Dealt to Ben [7d 4h 3c 2s] [5c]" in hands and "won (20) with Lo: 7,5,4,3,2" in hands


async def test_wild_cards_are_marked_wherever_they_are_shown(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd 2h 7c 4s", "As Ad 9h 9c 3s"], game="deuces-wild")
    panel = club.dm("Ben")
    assert "Three of a kind, kings" in text(panel) and labels(panel)[0] == "2♥★"
    assert panel.attachments[0].description.startswith("Your hand: 2♥★ K♠")
    await club.slash("Ben", "poker draw", discard="keep 2♥★ K♠ K♦ 7♣ 4♠")
    await club.play_out()
    assert "`2♥★ K♠ K♦ 7♣ 4♠` Ben" in text(club.showdowns[-1]) and "Ben wins 20" in text(club.showdowns[-1])


async def test_the_export_says_how_many_hands_it_left_out(club):
    await club.deal("Ana", "Ben", game="ace-to-five")
    await club.bets("Fold")
    assert await exported(club, "Ana") == (
        "",
        "There was nothing to put in a file. PokerStars' format has no place for 1 hand of another game.",
    )
    await club.slash("Ana", "poker rules", game="high")
    await club.wait(8)
    await club.bets("Fold")
    hands, verdict = await exported(club, "Ana")
    assert hands.count("PokerStars Hand") == 1 and "has no place for 1 hand" in verdict


async def test_the_host_changes_the_game_and_nobody_rejoins(club):
    await club.deal("Ana", "Ben")
    assert "Only Ana can change the rules" in said(await club.slash("Ben", "poker rules", draws=2))
    news = await club.slash("Ana", "poker rules", game="ace-to-five", betting="no-limit", clock=60)
    coming = "Ace-to-five lowball · no limit 5/10 · 1 minute a turn"
    assert not news.ephemeral and "from the next hand" in text(news.response) and coming in text(news.response)
    for message in (club.table, club.dm("Ben")):
        assert f"**From the next hand:** {coming}" in text(message)
    assert "limit 10/20" in said(await club.slash("Ben", "poker rules"))
    await club.restart()
    await club.bets("Fold")
    await club.wait(8)
    for message in (club.table, club.dm("Ben"), club.dm("Ana")):
        assert f"**New rules:** {coming}. The lowest hand wins" in text(message)
    await club.bets("Fold")
    await club.wait(8)
    assert "New rules" not in text(club.table) and "Ace-to-five lowball" in text(club.dm("Ben"))


async def test_rules_change_at_once_before_the_first_hand_and_a_change_can_be_taken_back(club):
    await club.seat("Ana", "Ben")
    await club.slash("Ana", "poker rules", openers="jacks")
    assert "jacks or better · limit 10/20 · ante 2" in text(club.table)
    assert "Those are the rules already" in said(await club.slash("Ana", "poker rules", draws=1))
    await club.press("Ana", "Deal")
    await club.slash("Ana", "poker rules", draws=2)
    assert "keeping the rules" in text((await club.slash("Ana", "poker rules", draws=1)).response)
    assert "From the next hand" not in text(club.table)


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("poker start", {"game": "deuces-wild", "openers": "jacks"}, "Jacks or better needs the usual ranking"),
        ("poker start", {"game": "deuce-to-seven", "draw": "ace"}, "The ace is the worst card"),
        ("poker tournament", {"game": "deuce-to-seven", "draw": "ace"}, "The ace is the worst card"),
    ],
)
async def test_an_excluded_combination_is_refused_with_its_reason(club, command, options, reason):
    assert reason in said(await club.slash("Ana", command, **options)) and not club.tables


async def test_four_to_an_ace_in_a_tournament(club):
    await club.deal("Ana", "Ben", cards=["As Kd 9h 5c 3s", "Qs Jd 8h 6c 4s"], command="poker tournament", draw="ace")
    assert "draw up to 3, or 4 to an ace" in text(club.table)
    assert "up to 4 cards" in text(club.dm("Ben"))
    await club.tap("Ben", "K♦", "9♥", "5♣", "A♠")
    assert "or 4 if you keep an ace" in text(club.dm("Ben"))
    await club.tap("Ben", "3♠", "Draw 4")
    await club.bets("Call", "Check")
    assert "drew 4" in text(club.table) and "up to 3 cards" in text(club.dm("Ana"))


async def test_help_opens_at_the_game_being_played_and_has_the_others(club):
    await club.seat("Ana", game="ace-to-five")
    assert "The lowest hand wins, and 5-4-3-2-A is best" in text(club.table)
    page = (await club.slash("Ana", "help")).response
    await club.press("Ana", "What beats what", page)
    assert "`5♥ 4♣ 3♦ 2♠ A♥` Five-four low" in text(club.private("Ana")[-1])
    await club.press("Ana", "Deuces wild", club.private("Ana")[-1])
    assert "`2♠★ 2♦★ K♠ K♥ K♣` Five of a kind" in text(club.private("Ana")[-1])


async def test_a_computer_plays_whatever_game_the_table_does(club):
    await club.seat("Ana", game="deuces-wild")
    await club.press("Ana", "Add a computer player")
    await club.slash("Ana", "poker rules", game="deuce-to-seven", draws=3)
    club.dealer.stack("7s 5d 4h 3c 2s", "Ks Qd 9h 8c 6d")
    await club.press("Ana", "Deal")
    await club.play_out()
    assert "🤖 Bolt wins" in text(club.table) and "seven-five low" in text(club.table)


async def test_an_earlier_draw_is_not_taken_for_this_one(club):
    await club.deal("Ana", "Ben", cards=["Ks 7d 4h 3c 2s"], game="deuce-to-seven", draws=3)
    await club.bets("Call", "Check")
    await club.slash("Ben", "poker draw", discard="keep 7d 4h 3c 2s")
    assert "already made this draw" in said(await club.slash("Ben", "poker draw", discard="keep 7d 4h 3c 2s"))
    await club.slash("Ana", "poker draw", discard="none")
    assert "Queued for draw 2 of 3" in said(await club.slash("Ana", "poker draw", discard="none"))
    await club.bets("Check", "Check")
    assert "drew 0-?" in text(club.table) and "Ana drew 0-?" in text(club.dm("Ben"))


async def test_jacks_or_better_keeps_its_ante_and_takes_it_away_again(club):
    await club.deal("Ana", "Ben")
    assert "needs an ante" in said(await club.slash("Ana", "poker rules", openers="jacks", ante=0))
    assert "ante 2" in text((await club.slash("Ana", "poker rules", openers="jacks")).response)
    assert "keeping the rules as they are" in text((await club.slash("Ana", "poker rules", openers="any")).response)


async def test_a_shorter_clock_unseats_nobody_and_only_the_owner_is_named_for_the_rules(club):
    await club.deal("Ana", "Ben", "Cy", clock=86400)
    await club.slash("Ana", "poker sitout")
    await club.wait(3600)
    assert said(await club.slash("Cy", "poker rules", draws=2)) == "Only Ana can change the rules."
    await club.slash("Ana", "poker rules", clock=600)
    await club.play_out()
    await club.wait(30)
    assert club.state.number == 2 and len(club.state.seats) == 3


async def test_keeping_only_a_deuce_breaks_up_nothing(club):
    await club.deal("Ana", "Ben", cards=["2h Ks 9d 7c 4s"], game="deuces-wild")
    await club.tap("Ben", "K♠")
    assert "breaks up" not in text(club.dm("Ben"))
    assert "2♥★" in said(await club.slash("Ben", "poker draw", discard="keep As"))
