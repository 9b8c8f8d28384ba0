"""Pot limit, no limit, jacks or better and tournaments, through the real cogs."""

from tests.sim import labels, said, text

KINGS, NINES, JUNK = "Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d", "Qh 8d 6c 4h 2c"


async def test_no_limit_offers_priced_sizes_and_each_is_one_call(club):
    await club.deal("Ana", "Ben", betting="no-limit")
    assert "no limit 5/10" in text(club.table)
    assert labels(club.table)[:6] == ["Fold", "Call 5", "Raise to 20", "30 (pot)", "All-in 1,000", "Other…"]
    assert len(await club.channel_calls(club.bets("All-in 1,000"))) == 1
    assert labels(club.table)[:3] == ["Fold", "Call 990", "Other…"]


async def test_pot_limit_offers_no_all_in_past_the_pot(club):
    await club.deal("Ana", "Ben", betting="pot-limit")
    assert labels(club.table)[2:5] == ["Raise to 20", "30 (pot)", "Other…"]
    for options in ({"to": 31}, {}):
        assert "call 5, or raise to anything from 20 to 30." in said(await club.slash("Ana", "poker raise", **options))
    await club.slash("Ana", "poker raise", to=25)
    assert "Ana raises to 25" in text(club.table)


async def test_the_box_takes_an_amount_as_typed_but_only_in_its_turn(club):
    await club.deal("Ana", "Ben", betting="no-limit", chips=2000)
    assert said(await club.press("Ben", "Other…")) == "It's Ana's turn."
    boxes = [await club.press("Ana", "Other…") for _ in range(3)]
    assert "20 to 2,000" in said(await club.submit("Ana", boxes[0], "1.500"))
    [call] = await club.channel_calls(club.submit("Ana", boxes[1], "0.5k"))
    assert call.json["type"] == 7 and "Ana raises to 500" in text(club.table)
    await club.bets("Raise to 990")
    before = club.state
    assert "did nothing" in said(await club.submit("Ana", boxes[2], "all in")) and club.state == before


async def test_jacks_or_better_carries_the_pot_through_a_restart_and_a_departure(club):
    await club.deal("Ana", "Ben", "Cy", cards=[NINES, JUNK], openers="jacks")
    assert "jacks or better" in text(club.table) and "ante 2" in text(club.table) and "Bet 10" in labels(club.table)
    assert "You need a pair of jacks or better" in said(await club.press("Ben", "Bet 10"))
    await club.bets("Check", "Check", "Check")
    assert "Nobody opened. The pot of 6 is carried." in text(club.table)
    await club.press("Cy", "Leave")
    await club.restart()
    assert "1,998 in your wallet and 2 at tables" in said(await club.slash("Cy", "balance"))
    club.dealer.stack(KINGS, cut=False)
    await club.wait(8)
    assert "**Pot 10** · 6 carried" in text(club.table)
    await club.bets("Bet 10", "Fold")
    assert [await club.chips(name) for name in ("Ana", "Ben", "Cy")] == [2006, 1996, 1998]


async def test_a_tournament_from_the_lobby_to_the_standings(club):
    await club.seat("Ana", "Ben", "Cy", "Dee", command="poker tournament", betting="no-limit")
    assert "Entry 100" in text(club.table) and "Prize so far: 400" in text(club.table)
    assert said(await club.slash("Dee", "poker leave")) == "You left, and your entry of 100 is back in your wallet."
    assert (
        said(await club.press("Ben", "Deal")) == "Only Ana, or someone with Manage Messages, can start this tournament."
    )
    club.dealer.stack(KINGS, NINES, JUNK, "As")
    calls = await club.calls(club.press("Ana", "Deal"))
    [summons] = [call.json for call in calls if "The cards are out" in str(call.json)]
    assert summons["allowed_mentions"]["users"] == [club.person(name).id for name in ("Ana", "Ben", "Cy")]
    assert "Level 1 · blinds 10/20 · 15/30 after 8 hands" in text(club.table) and "Prize: 300" in text(club.table)
    assert "no late entries" in said(await club.slash("Dee", "poker join"))
    assert "no rebuys" in said(await club.slash("Ben", "poker rebuy"))
    assert "Manage Messages" in said(await club.slash("Ana", "poker stop"))

    await club.bets("All-in", "Call", "Call")
    for name in ("Ben", "Cy"):
        await club.tap(name, "Stand pat")
    await club.tap("Ana", "2♣", "Draw 1")
    assert "1\\. Ben · **300**\n2\\. Ana\n2\\. Cy" in text(club.table)
    assert labels(club.table) == [] and club.state is None
    assert "new: `A♠`" in text(club.dm("Ana"))
    assert "1\\. Ben · won 200 · 2,200 chips" in text((await club.slash("Ana", "leaderboard")).response)


async def test_an_absent_entrant_is_folded_at_once_until_they_join_again(club):
    await club.deal("Ana", "Ben", command="poker tournament")
    await club.leave("Ana")
    assert "Ben wins 20" in text(club.table) and "Ana · 1,490 · away" in text(club.table)
    await club.wait(8)
    assert len(club.dms("Ana")) == 1
    await club.press("Ana", "Join")
    await club.bets("Call")
    assert club.actor == "Ana" and "Hand #2" in text(club.dm("Ana"))


async def test_an_abandoned_tournament_is_paid_by_stack(club):
    await club.deal("Ana", "Ben", command="poker tournament", entry=1500)
    await club.leave("Ana")
    await club.leave("Ben")
    assert "Everyone is away" in text(club.table)
    await club.wait(1800)
    assert [await club.chips(name) for name in ("Ana", "Ben")] == [1990, 2010]
