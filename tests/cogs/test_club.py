"""History, statistics, and keeping order at a table."""

from tests.poker import pokerstars
from tests.sim import labels, said, text

CARDS = ("Ks Kd Th 7c 3s", "Qh 8d 6c 4h 2c", "9s 9d Ah 5c 2d", "4s 4d 8c")


async def a_showdown(club):
    """Ben draws to two pair and wins 80. Cy folds, and Ana times out in the draw."""
    await club.deal("Ana", "Ben", "Cy", cards=CARDS)
    await club.bets("Raise", "Call", "Fold")
    await club.slash("Ben", "poker draw", discard="Th 7c 3s")
    await club.wait(45)
    await club.bets("Bet", "Call")


async def test_history_tells_a_hand_with_only_ones_own_secrets(club):
    await a_showdown(club)
    answer = await club.slash("Ben", "history")
    story = said(answer)
    assert "You were dealt\n`K♠ K♦ 10♥ 7♣ 3♠`" in story and "Ben draws 3\n`10♥ 7♣ 3♠` for `4♠ 4♦ 8♣`" in story
    assert "**The draw**" in story and "Ana stands pat (out of time)" in story and "Ben wins 90 with two pair" in story
    assert "Q♥" in said(await club.slash("Cy", "history"))
    assert "dealt" not in said(await club.slash("Dee", "history", hand=1))
    posted = await club.press("Ben", "Post here", answer.response)
    assert not posted.ephemeral and "Ben draws 3\nAna" in text(posted.response) and labels(posted.response) == []


async def test_history_steps_through_finished_hands_only(club):
    assert "haven't finished a hand" in said(await club.slash("Ana", "history"))
    await club.deal("Ana", "Ben")
    for _ in range(2):
        await club.bets("Fold")
        await club.wait(8)
    assert "no finished hand #3" in said(await club.slash("Ana", "history", hand=3))
    page = (await club.slash("Ana", "history")).response
    for label, number in (("Older", 1), ("Newer", 2)):
        await club.press("Ana", label, page)
        assert f"Hand #{number}" in text(page)


async def test_a_hand_from_a_hidden_channel_is_for_those_who_can_see_it(club):
    lobby, club.channel = club.channel, club.hidden_channel("Ana", "Ben", "Cy")
    await club.deal("Ana", "Ben")
    await club.bets("Fold")
    assert "Hand #1" in said(await club.slash("Cy", "history", channel=lobby, hand=1))
    club.channel = lobby
    assert "no finished hand #1 in the channels" in said(await club.slash("Dee", "history", hand=1))


async def test_the_export_reads_back(club):
    await a_showdown(club)
    export = await club.press("Ben", "Export", (await club.slash("Ben", "history")).response)
    [sent] = export.followups
    [hand] = pokerstars.read((await sent.attachments[0].read()).decode())
    assert sent.ephemeral and (hand.collected, hand.drawn) == ({"Ben": 90}, {"Ben": ("4s", "4d", "8c")})


async def test_stats(club):
    assert "hasn't finished a hand" in said(await club.slash("Ana", "stats"))
    await a_showdown(club)
    answer = await club.slash("Ana", "stats", player=club.person("Ben"))
    assert said(answer).splitlines() == [
        "**Ben** · 1 hand",
        "Winnings against people: +50 · +500.0 big blinds per 100 hands",
        "Showdowns: won 1 of 1",
        "Biggest cash pot: 90",
        "Best hand shown: `K♠ K♦ 4♠ 4♦ 8♣` two pair, kings and fours",
    ]
    assert answer.response.attachments[0].description == "Winnings over time: lowest 0, highest 50, now 50."
    assert "Best hand" not in said(await club.slash("Cy", "stats"))


async def test_a_closing_table_sums_up_even_those_who_left(club):
    await a_showdown(club)
    await club.press("Cy", "Leave")
    await club.slash("Ana", "poker stop")
    assert text(club.channel.last_message) == "**Good game** · 1 hand played\nBen · won 50\nCy · lost 10\nAna · lost 40"


async def test_a_pause_holds_the_table_until_deal_pings_the_players(club):
    await club.deal("Ana", "Ben")
    assert "Only Ana" in said(await club.slash("Ben", "poker pause"))
    await club.slash("Ana", "poker pause")
    await club.bets("Fold")
    await club.restart()
    await club.wait(23 * 3600)
    assert "Paused" in text(club.table) and "paused" in said(await club.press("Ben", "Deal"))
    club.person("Mod", manage_messages=True)
    await club.press("Mod", "Deal")
    assert "Hand #2" in text(club.table)
    assert club.channel.last_message.content.startswith(f"<@{club.person('Ana').id}> <@{club.person('Ben').id}>")


async def test_after_a_day_a_paused_cash_table_closes_and_a_tournament_resumes(club):
    for command, after in (("start", "has closed"), ("tournament", " to act")):
        await club.deal("Ana", "Ben", command=f"poker {command}")
        await club.slash("Ana", "poker pause")
        await club.bets("Fold")
        await club.wait(86_400)
        assert after in text(club.table)


async def test_a_kick_waits_for_the_hand_and_bars_the_player(club):
    await club.deal("Ana", "Ben", "Cy")
    assert "Only Ana" in said(await club.slash("Cy", "poker kick", player=club.person("Ben")))
    hand = club.state.hand
    await club.slash("Ana", "poker kick", player=club.person("Cy"))
    assert club.state.hand == hand
    await club.bets("Fold", "Fold")
    assert "2,005 in your wallet" in said(await club.slash("Cy", "balance"))
    assert "You were removed" in said(await club.press("Cy", "Join"))


async def test_a_kick_waits_for_a_carried_pot_and_cannot_touch_a_tournament(club):
    await club.deal("Ana", "Ben", openers="jacks")
    await club.slash("Ana", "poker kick", player=club.person("Ben"))
    await club.bets("Check", "Check")
    club.dealer.stack("As Ad Th 7c 3s", cut=False)
    await club.wait(8)
    assert len(club.state.hand.players) == 2
    await club.bets("Bet", "Fold")
    assert len(club.state.seats) == 1
    club.channel = club.guild.create_text_channel("cup")
    await club.deal("Ana", "Ben", command="poker tournament")
    assert "tournament" in said(await club.slash("Ana", "poker kick", player=club.person("Ben")))
