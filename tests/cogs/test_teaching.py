"""`Hint` and `Review`, through the real cogs."""

from bot.services import computers
from tests.sim import THINK, labels, text

KINGS, NINES = "Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d"


async def practise(club, mine, theirs, level="easy"):
    await club.seat("Ana")
    await club.slash("Ana", "poker computer", level=level)
    club.dealer.stack(theirs, mine)
    await club.press("Ana", "Deal")


async def test_a_hint_gives_the_move_and_a_reason_and_makes_no_move(club):
    await practise(club, KINGS, NINES)
    await club.tap("Ana", "Hint")
    assert "**The expert would raise to 20.**\n-# Your hand is among the best 1" in text(club.dm("Ana"))
    assert club.actor == "Ana" and len(club.state.hand.log) == 2
    await club.tap("Ana", "Raise to 20")
    assert "Hint" not in labels(club.dm("Ana")) and "expert" not in text(club.dm("Ana"))
    await club.wait(2 * THINK)
    await club.tap("Ana", "Hint")
    await club.tap("Ana", "10♥")
    assert "would throw `10♥ 7♣ 3♠`.**\n-# Improves 29%" in text(club.dm("Ana"))


async def test_a_hint_gives_the_price_and_does_not_depend_on_anyone_elses_cards(club):
    hints = set()
    for theirs in ("9s 8d 7h 6c 5d", "As Ad Ah Ac 5d"):
        club.channel = club.guild.create_text_channel(theirs[0])
        await practise(club, "Js Jd Th 4c 3s", theirs)
        await club.bets("Raise")
        await club.wait(THINK)
        await club.tap("Ana", "Hint")
        hints.add(text(club.dm("Ana")).split("The expert")[1])
    [hint] = hints
    assert hint.startswith(" would call.**\n-# A call must win 17% of the time, and you'd win about ")


async def test_a_hand_that_counts_has_no_hint(club):
    await club.deal("Ana", "Ben")
    assert "Hint" not in labels(club.dm(club.actor))


async def test_a_review_names_a_bad_draw_with_both_sets_of_odds(club):
    await club.deal("Ana", "Ben", cards=[NINES, KINGS])
    await club.bets("Raise", "Call")
    await club.slash("Ben", "poker draw", discard="Ah 5c 2d")
    await club.slash("Ana", "poker draw", discard="Ks Kd")
    await club.play_out()
    replay = (await club.slash("Ana", "history")).response
    review = text((await club.press("Ana", "Review", replay)).response)
    assert "You threw `K♠ K♦`.\n-# " in review and "draw throws `10♥ 7♣ 3♠`.\n-# Improves 29%" in review
    assert "Before the draw" not in review and "9♠" not in review
    assert "You were dealt" in text((await club.press("Ana", "Back", club.private("Ana")[-1])).response)
    assert "Review" not in labels((await club.slash("Cy", "history", hand=1)).response)


async def test_a_review_names_a_fold_of_a_good_hand_and_passes_a_fold_of_a_bad_one(club):
    for held, verdict in (KINGS, "You folded.\nThe expert would raise to 20."), ("9s 7h 5d 3c 2s", "no quarrel"):
        club.channel = club.guild.create_text_channel(held[0])
        await club.deal("Ana", "Ben", "Cy", cards=["Qs Qd Ah 5c 2d", "Js Jd Ac 6c 2h", held])
        await club.bets("Fold", "Fold")
        replay = (await club.slash("Ana", "history")).response
        assert verdict in text((await club.press("Ana", "Review", replay)).response)


async def test_the_expert_remembers_a_table_until_it_closes(club, monkeypatch):
    remembered, decide = [], computers.decide
    monkeypatch.setattr(computers, "decide", lambda *asked: remembered.append(len(asked[-1])) or decide(*asked))
    await practise(club, KINGS, NINES, "expert")
    await club.play_out()
    first_hand = len(remembered)
    await club.press("Ana", "Deal")
    await club.play_out()
    assert set(remembered[:first_hand]) == {0} and set(remembered[first_hand:]) == {2}
    await club.press("Ana", "Leave")
    await practise(club, KINGS, NINES, "expert")
    await club.play_out()
    assert remembered[-1] == 0


async def test_a_review_blames_nobody_for_moves_made_while_they_were_away(club):
    await club.deal("Ana", "Ben", cards=[NINES, "As Qs 8s 5s 2s"])
    await club.bets("Raise", "Call")
    await club.slash("Ana", "poker leave")
    await club.slash("Ben", "poker draw", discard="none")
    await club.wait(46)
    await club.bets("Bet")
    replay = (await club.slash("Ana", "history")).response
    assert "Ana folds" in text(replay)
    assert "no quarrel" in text((await club.press("Ana", "Review", replay)).response)
