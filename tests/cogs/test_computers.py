"""Computer players and the odds, through the real cogs."""

from bot.poker.hand.moves import Check
from bot.services import computers
from tests import leaks
from tests.sim import THINK, labels, offered, open_club, said, text


async def test_a_lone_host_is_offered_a_computer_and_plays_it_off_the_main_ranking(club):
    await club.seat("Ana")
    await club.press("Ana", "Add a computer player")
    assert "🤖 Bolt · 400" in text(club.table) and "Practice from here on" in text(club.table)
    assert "Add a computer player" not in labels(club.table)
    club.dealer.stack("Ks Kd Kh 7c 3s", "9s 9d Ah 5c 2d")
    await club.press("Ana", "Deal")
    await club.bets("Call")
    assert text(club.table).endswith("**🤖 Bolt to act**") and offered(club.table) == ["My cards", "Join", "Leave"]
    await club.play_out()
    lost = 400 - club.state.seats[0].stack
    assert lost > 0 and await club.chips("Ana") == 2000 and "🤖 Bolt wins" in text(club.table)
    boards = [
        text((await club.slash("Ana", "leaderboard", by=by)).response)
        for by in ("winnings", "chips", "against computers")
    ]
    assert "No results between people" in boards[0] and "Ana · even" in boards[1] and f"Ana · lost {lost}" in boards[2]
    assert "Bolt" not in "".join(boards)


async def test_who_may_seat_computers_and_where(club):
    await club.seat("Ana", "Ben", seats=4)
    assert said(await club.slash("Ben", "poker computer")) == "Only Ana can seat or remove computers."
    assert said(await club.slash("Ana", "poker computer", count=3)) == "The most computers that can be added here is 2."
    await club.slash("Ana", "poker computer", level="easy")
    await club.slash("Ana", "poker computer", level="expert")
    await club.slash("Ana", "poker computer", level="easy", remove=True)
    assert [seat.person.skill for seat in club.state.seats] == [None, None, "expert"]
    for command, options, answer in [
        ("start", {"stakes": 11}, "stakes:10 or less"),
        ("tournament", {}, "entry is 0"),
    ]:
        club.channel = club.guild.create_text_channel(command)
        await club.seat("Ana", command=f"poker {command}", **options)
        assert labels(club.table) == ["Join", "Deal", "Leave"]
        assert answer in said(await club.slash("Ana", "poker computer"))


async def test_a_computer_gives_its_seat_to_a_person_after_the_hand(club):
    await club.seat("Ana", seats=2)
    await club.slash("Ana", "poker computer")
    await club.press("Ana", "Deal")
    await club.press("Ben", "Join")
    assert "full" in text((await club.slash("Cy", "poker join")).followups[0])
    await club.play_out()
    assert [(seat.number, seat.person.name) for seat in club.state.seats] == [(1, "Ana"), (2, "Ben")]


async def test_computers_hurry_without_a_person_and_never_play_on_alone(club):
    await club.seat("Ana")
    await club.slash("Ana", "poker computer", count=2, level="easy")
    club.dealer.stack("Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d")
    await club.press("Ana", "Deal")
    await club.bets("Fold")
    await club.slash("Ana", "poker sitout")
    await club.wait(THINK)
    await club.wait(60)
    assert club.state.number == 1 and "Waiting for players" in text(club.table)
    await club.press("Ana", "Leave")
    assert club.state is None and await club.chips("Ana") == 2000


async def test_a_free_tournament_ends_when_only_computers_are_left(club):
    await club.seat("Ana", command="poker tournament", entry=0, betting="no-limit")
    await club.slash("Ana", "poker computer", count=2)
    club.dealer.stack("As Ad Ah Ac 3s", "Qh 8d 6c 4h 2c", "9s 7d 5c 4d 2d")
    await club.press("Ana", "Deal")
    await club.bets("All-in")
    await club.play_out()
    assert "Only computers were left" in text(club.table) and "3\\. Ana" in text(club.table)


async def test_the_picker_gives_the_odds_unless_they_are_off(club):
    for odds in (True, False):
        club.channel = club.guild.create_text_channel(str(odds))
        await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s"], odds=odds)
        await club.tap("Ben", "10♥", "7♣", "3♠")
        assert ("Improves 29%: two pair 16%, three of a kind 11%, better 1%" in text(club.dm("Ben"))) == odds


async def test_leaving_a_tournament_of_computers_frees_the_channel_and_is_no_title(club):
    await club.seat("Ana", command="poker tournament", entry=0)
    await club.slash("Ana", "poker computer")
    club.dealer.stack()
    await club.press("Ana", "Deal")
    question = await club.slash("Ana", "poker leave")
    assert "ends the tournament" in said(question)
    await club.press("Ana", "Leave anyway", question.response)
    assert club.state is None and "Tournaments" not in said(await club.slash("Ana", "stats"))


async def test_a_computer_is_given_its_own_cards_and_no_others(club, monkeypatch):
    asked = []
    monkeypatch.setattr(computers, "decide", lambda level, hand, holding, *_: asked.append((hand, holding)) or Check())
    await club.seat("Ana")
    await club.slash("Ana", "poker computer")
    club.dealer.stack("Ks Kd Th 7c 3s")
    await club.press("Ana", "Deal")
    await club.bets("Call")
    await club.wait(THINK)
    [(hand, holding)] = asked
    assert leaks.cards_in(repr((hand, holding)).replace("'", " ")) == {"K♠", "K♦", "10♥", "7♣", "3♠"}


async def test_computers_moves_share_edits(tmp_path):
    async with open_club(tmp_path, think=1) as club:
        await club.seat("Ana")
        await club.slash("Ana", "poker computer", count=4, level="easy")
        club.dealer.stack()
        calls = await club.calls(club.press("Ana", "Deal"))
        assert club.actor == "Ana" and len(club.state.hand.log) == 4  # The blinds, and two computers' moves.
        assert sum(call.method == "PATCH" and call.path.endswith(str(club.table.id)) for call in calls) == 1
