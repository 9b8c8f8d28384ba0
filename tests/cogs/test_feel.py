"""Check or fold, Show, Rebuy and preferences."""

from msgspec import json

from bot.poker.table.record import Record
from tests.sim import labels, offered, said, text

CARDS = ("Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d")


async def test_check_or_fold_folds_to_a_raise_and_nobody_else_can_tell(club):
    await club.deal("Ana", "Ben")
    before = text(club.table)
    await club.tap("Ben", "Check or fold")
    assert text(club.table) == before
    await club.bets("Raise")
    assert "Ana wins 20" in text(club.table) and "you're down 10" in text(club.dm("Ben"))


async def test_check_or_fold_checks_when_free_and_can_be_taken_back(club):
    await club.deal("Ana", "Ben")
    await club.tap("Ben", "Check or fold")
    await club.bets("Call")
    assert "Ben checks" in text(club.table) and "Check or fold ✓" not in labels(club.dm("Ben"))
    await club.tap("Ben", "Stand pat", "Check or fold", "Check or fold ✓")
    await club.tap("Ana", "Stand pat")
    assert club.actor == "Ben"


async def test_check_or_fold_does_not_outlast_its_round(club):
    await club.deal("Ana", "Ben")
    await club.bets("Call")
    await club.tap("Ana", "Check or fold")
    await club.bets("Check")
    await club.tap("Ben", "Stand pat")
    await club.tap("Ana", "Stand pat")
    await club.bets("Bet")
    assert club.actor == "Ana"


async def test_an_uncontested_winner_may_show_and_it_is_recorded(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await club.bets("Fold")
    assert "Only a player who has just won" in said(await club.press("Ana", "Show"))
    await club.wait(2)
    await club.press("Ben", "Show")
    assert "`K♠ K♦ 10♥ 7♣ 3♠` Ben" in text(club.table) and "Show" not in offered(club.table)
    [(stored,)] = club.rows("SELECT record FROM hands")
    assert [" ".join(shown.cards) for shown in json.decode(stored, type=Record).shown] == [CARDS[0]]
    await club.wait(6)
    assert "Hand #2" in text(club.table) and "Last hand: Ben wins 10 with a pair of kings" in text(club.table)


async def test_a_player_who_busts_is_offered_a_rebuy(club):
    await club.deal("Ana", "Ben", cards=CARDS, betting="no-limit")
    await club.bets("All-in", "Call")
    for name in ("Ben", "Ana"):
        await club.slash(name, "poker draw", discard="none")
    [offer] = [message for message in club.channel.history() if "Rebuy" in labels(message)]
    assert "someone else" in said(await club.press("Ben", "Rebuy", offer))
    assert said(await club.press("Ana", "Rebuy", offer)) == "You added 1,000 chips."
    assert offer not in club.channel.history() and "Next hand" in text(club.table) and len(club.tables) == 1
    assert "0 in your wallet and 1,000 at tables" in said(await club.slash("Ana", "balance"))


async def test_preferences_outlast_a_restart_and_are_obeyed(club):
    screen = (await club.slash("Ana", "preferences")).response
    for label in ("No DMs", "No ping", "Text only"):
        await club.press("Ana", label, screen)
    assert labels(screen)[:3] == ["Cards by DM", "Ping me", "Pictures"]
    await club.restart()
    await club.deal("Ana", "Ben")
    await club.press("Ana", labels(club.panel("Ana"))[0], club.panel("Ana"))
    assert club.dms("Ana") == [] and club.panel("Ana").attachments == []
    assert [call for call in await club.calls(club.wait(30)) if call.method == "POST"] == []


async def test_check_or_fold_queued_in_the_draw_is_for_the_second_round(club):
    await club.deal("Ana", "Ben")
    await club.bets("Call", "Check")
    await club.tap("Ben", "Stand pat", "Check or fold")
    await club.tap("Ana", "Stand pat")
    assert "Ben checks" in text(club.table) and club.actor == "Ana"
