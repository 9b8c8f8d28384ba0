"""Nobody loses a hand that they did not give up."""

import pytest

from tests.sim import labels, offered, said, text

KINGS, ACES = "Ks Kc 7s 6d 4h", "As Ad Ah Ac 3s"


async def enter(club, name, typed):
    """Type into `discard` and press Enter, which takes the first suggestion."""
    choices = await club.person(name).autocomplete(club.channel, "poker draw", "discard", typed)
    return await club.slash(name, "poker draw", discard=choices[0]["value"] if choices else typed)


async def test_enter_never_draws_anything_but_what_was_typed(club):
    await club.deal("Ana", "Ben", cards=[KINGS])
    await club.bets("Call", "Check")
    before = club.state
    for typed in ("", "10 7", "zz", "6d, 4x", "6d 4", "2h", "keep 2h", "k", "6d " + "x" * 150):
        await enter(club, "Ben", typed)
        assert club.state == before, typed
    await enter(club, "Ben", "keep Kc 7s")
    assert club.state.hand.secrets.holdings[0].thrown == ("Ks", "6d", "4h")


async def test_check_or_fold_is_not_offered_for_the_next_round_until_after_the_draw(club):
    await club.deal("Ana", "Ben")
    await club.tap("Ben", "Check or fold")
    await club.bets("Call")
    assert "Check or fold" not in labels(club.dm("Ben"))


@pytest.mark.parametrize("command", [None, "poker leave", "poker sitout"])
async def test_going_away_in_a_tournaments_hand_asks_first(club, command):
    await club.deal("Ana", "Ben", cards=[KINGS, ACES], command="poker tournament")
    before = club.state
    for answer in ("Cancel", "anyway"):
        question = await (club.slash("Ana", command) if command else club.press("Ana", "Leave"))
        assert "You're in hand #1, and I'd play it for you" in said(question) and club.state == before
        await club.press("Ana", answer, question.response)
        assert labels(question.response) == []
    assert "You're away" in text(question.response) and "Ben wins 20" in text(club.table)


async def test_a_confirmation_from_one_hand_does_not_give_up_the_next(club):
    await club.deal("Ana", "Ben", command="poker tournament")
    question = (await club.press("Ana", "Leave")).response
    await club.bets("Fold")
    await club.wait(8)
    await club.press("Ana", "Leave anyway", question)
    assert "You're in hand #2" in text(question) and all(seat.present for seat in club.state.seats)


async def test_every_confirmation_has_cancel(club, admin):
    await club.slash("Ana", "balance")
    erase = (await club.slash("Ana", "preferences")).response
    await club.press("Ana", "Erase my data", erase)
    questions = [("Ana", erase), ("Boss", (await admin("reset")).response)]
    await club.deal("Ana", "Ben", command="poker tournament")
    questions += [
        ("Boss", (await admin("close")).response),
        ("Boss", (await club.slash("Boss", "poker stop")).response),
    ]
    before = club.dump()
    for name, question in questions:
        assert offered(question)[0] == "Cancel"
        await club.press(name, "Cancel", question)
        assert (text(question), labels(question)) == ("Cancelled. Nothing has changed.", [])
    assert club.dump() == before
