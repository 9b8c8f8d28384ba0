"""A whole evening from one message."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from bot.poker.table.state import public
from bot.services.rate_limits import Limits
from bot.views.table import board
from tests.sim import NO_LIMITS, is_panel, labels, offered, open_club, text

KINGS, NINES, JUNK = "Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d", "Qh 8d 6c 4h 2c"
SIX = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
GAMES = [{}, {"betting": "no-limit", "chips": 50}, {"betting": "pot-limit", "ante": 2}, {"command": "poker tournament"}]


async def move_by_panel(club, names, panel_of, random):
    """Make one move, knowing nothing but each player's own panel. Says whether there was one to make."""
    for name in names:
        panel = panel_of(name)
        choices = [label for label in offered(panel)[::-1] if not re.search("[♠♥♦♣…]|Sit out|Leave", label)]
        if "**Your turn to draw**" in text(panel) and random.random() < 0.5:
            choices = offered(panel)[:5]
        if "**Your turn" in text(panel) or "Rebuy" in choices:
            await club.press(name, random.choice(choices), panel)
            return True
    return False


@pytest.mark.parametrize("game", GAMES)
async def test_people_who_look_only_at_their_dms_play_every_hand(club, game):
    names, random = SIX[:3], Random(1)
    await club.deal(*names, **game)
    while club.state and club.state.played < 4:
        if not await move_by_panel(club, names, club.dm, random):
            assert all(re.search("wins|split", text(club.dm(name))) for name in names)
            await club.wait(8)
    assert not any(event.timed_out for hand in club.hands.values() for event in hand.log)
    assert [sum(map(is_panel, club.dms(name))) for name in names] == [1] * 3 and not any(map(club.private, names))


async def test_people_who_look_only_at_the_channel_play_every_hand_past_their_tokens_lives(club):
    names, random = SIX[:2], Random(2)
    await club.deal(*names, clock=300)
    for name in names:
        await club.press(name, "My cards")
    while club.state.played < 4:
        await club.wait(100 if await move_by_panel(club, names, club.panel, random) else 8)
        assert all(club.panel(name).id > club.table.id for name in names)
    assert not any(event.timed_out for hand in club.hands.values() for event in hand.log)


async def test_each_phase_shows_only_its_own_controls(club):
    await club.deal("Ana", "Ben", "Cy", cards=[KINGS, NINES, JUNK, "4s 4d 8c"])
    assert offered(club.dm("Ana"))[5:] == offered(club.table)[:3] == ["Fold", "Call 10", "Raise to 20"]
    assert offered(club.dm("Ben"))[5:] == ["Stand pat", "Check or fold", "Call 5 in turn"]
    assert not re.search("Ana|pot", text(club.dm("Ben")))
    await club.tap("Ana", "Raise to 20")
    assert "your stack 395" in text(club.dm("Ben")) and "Ana raises to 20\n**Your turn**" in text(club.dm("Ben"))
    await club.tap("Ben", "Call 15")
    await club.tap("Cy", "Fold")
    assert offered(club.dm("Cy")) == ["Sit out", "Leave"] and offered(club.dm("Ben"))[5:] == ["Stand pat"]
    await club.tap("Ben", "10♥", "7♣", "3♠", "Draw 3")
    assert offered(club.dm("Ben")) == ["Check or fold"]
    await club.tap("Ana", "Stand pat")
    assert "Ana stood pat" in text(club.dm("Ben"))
    await club.tap("Ben", "Bet 20")
    await club.tap("Ana", "Call 20")
    assert "**Ben wins 90 with two pair, kings and fours** · you're down 40\n`K♠ K♦ 4♠ 4♦ 8♣` Ben" in text(
        club.dm("Ana")
    )
    assert "you're down 10" in text(club.dm("Cy")) and offered(club.dm("Ben")) == ["Sit out", "Leave"]
    await club.wait(8)
    assert "Last hand: Ben wins 90 with two pair, kings and fours · you're up 50" in text(club.dm("Ben"))


async def test_a_queued_call_is_made_in_turn_and_lapses_when_its_price_changes(club):
    await club.deal("Ana", "Ben", "Cy")
    await club.tap("Ben", "Call 5 in turn")
    await club.tap("Cy", "Check or fold")
    await club.bets("Call")
    assert "Ana calls 10 · Ben calls 5 · Cy checks" in text(club.table)
    await club.play_out()
    await club.wait(8)
    await club.tap("Cy", "Call 5 in turn")
    await club.bets("Raise")
    assert club.actor == "Cy" and "Call 15" in offered(club.dm("Cy"))


async def test_an_amount_is_typed_and_a_mistake_is_named_in_the_panel_itself(club):
    await club.deal("Ana", "Ben", betting="no-limit")
    await club.person("Ana").user.submit_modal(await club.tap("Ana", "Other…"), {"amount": "lots"})
    assert "**Type a number of chips" in text(club.dm("Ana"))
    await club.person("Ana").user.submit_modal(await club.tap("Ana", "Other…"), {"amount": "65"})
    assert "Ana raises to 65" in text(club.table) and len(club.dms("Ana")) == 1


async def test_sitting_out_coming_back_rebuying_and_leaving_all_work_from_the_dm(club):
    await club.deal("Ana", "Ben", cards=[KINGS, NINES], betting="no-limit")
    await club.bets("All-in", "Call")
    for name in ("Ben", "Ana"):
        await club.tap(name, "Stand pat")
    assert "you're out of chips" in text(club.dms("Ana")[-1]) and offered(club.dm("Ana")) == ["Rebuy", "Leave"]
    await club.tap("Ana", "Rebuy")
    assert "You added 1,000 chips" in text(club.dm("Ana")) and len(club.dms("Ana")) == 1
    await club.tap("Ben", "Sit out")
    assert "sitting out" in text(club.table)
    await club.tap("Ben", "Join", "Leave")
    assert offered(club.dm("Ben")) == [] and await club.chips("Ben") == 3000


async def test_a_void_hand_says_so_in_every_panel(club, admin):
    await club.deal("Ana", "Ben")
    await club.press("Boss", "Close it now", (await admin("close")).response)
    assert all("This hand is void" in text(club.dm(name)) and offered(club.dm(name)) == [] for name in ("Ana", "Ben"))


async def test_a_costly_button_that_has_only_just_appeared_only_repaints(tmp_path):
    async with open_club(tmp_path, limits=replace(NO_LIMITS, glance_seconds=0.6)) as club:
        await club.deal("Ana", "Ben")
        await club.bets("Raise")
        before = club.state
        await club.tap("Ben", "Fold")
        assert club.state == before and "only just appeared" in text(club.dm("Ben"))
        await club.tap("Ben", "Call 10", "Stand pat")  # A double tap.
        assert "Your turn to draw" in text(club.dm("Ben"))
        await club.tap("Ben", labels(club.dm("Ben"))[4], "Draw 1")
        await club.wait(1)
        await club.tap("Ana", "Stand pat")
        assert "**Ben to act**" in text(club.table)


async def test_a_ping_goes_where_they_last_played_and_is_deleted_once_they_move(club):
    await club.deal("Ana", "Ben")
    await club.tap("Ben", labels(club.dm("Ben"))[0])
    await club.bets("Call")
    await club.wait(10)
    panel, ping = club.dms("Ben")
    assert "it's your turn" in text(ping) and not ping.flags.suppress_notifications
    assert club.channel.history() == [club.table]
    await club.tap("Ben", "Check")
    assert club.dms("Ben") == [panel]


async def test_the_channel_is_left_one_silent_message_for_a_showdown_and_none_otherwise(club):
    await club.deal("Ana", "Ben", cards=[KINGS, NINES])
    await club.play_out()
    await club.wait(8)
    await club.bets("Fold")
    await club.wait(8)
    showdown, table = club.channel.history()
    assert (
        "Ben wins 20" in text(showdown) and len(showdown.attachments) == 1 and "Last hand: Ana wins 10" in text(table)
    )
    assert showdown.flags.suppress_notifications and table.flags.suppress_notifications


@pytest.mark.parametrize("betting", ["fixed-limit", "no-limit"])
async def test_join_and_leave_never_take_the_place_of_a_bet(club, betting):
    shapes = set()

    def note(update):
        if update.changes[0].table.hand:
            rows = [row for row in board(public(update.changes[0].table)).rows if row]
            shapes.add((len(rows), tuple(button.label for button in rows[-1])))

    club.app.tables.subscribe(note)
    await club.seat("Ana", "Ben", betting=betting)
    await club.slash("Ana", "poker computer", level="easy")
    await club.press("Ana", "Deal")
    await club.play_out()
    assert shapes == {(2 + (betting == "no-limit"), ("My cards", "Join", "Leave"))}


async def test_the_first_hand_and_any_after_a_private_answer_are_dealt_at_the_bottom(club):
    await club.seat("Ana", "Ben")
    for _ in range(2):
        help_page = (await club.slash("Ana", "help")).response
        await club.press("Ana", "Deal")
        assert [table.id > help_page.id for table in club.tables] == [True]
        await club.bets("Fold")


async def test_the_header_and_the_picker_give_every_rule_that_is_not_the_default(club):
    await club.deal("Ana", "Ben", cards=["As Ad Th 7c 3s"], draw="three", last_card=False, clock=120)
    assert text(club.table).splitlines()[0] == (
        "-# Five Card Draw · Hand #1 · limit 10/20 · blinds 5/10 · draw up to 3 · the last card is never dealt · "
        "2 minutes a turn"
    )
    assert "Tap up to 3 cards" in text(club.dm("Ben"))
    await club.tap("Ben", "A♠", "A♦")
    assert "This breaks up a pair of aces" in text(club.dm("Ben"))


async def test_nobody_waits_twice_for_a_player_who_is_leaving(club):
    await club.deal("Ana", "Ben")
    await club.press("Ben", "Leave")
    await club.bets("Call")
    await club.wait(15)
    assert "Ben checks (out of time) · Ben stands pat" in text(club.table)
    await club.tap("Ana", "Stand pat")
    assert club.actor == "Ana"


async def test_a_name_that_the_picture_cannot_spell_is_given_by_its_seat(club):
    await club.deal("太郎", "Ben", cards=[NINES, KINGS])
    await club.play_out()
    assert (
        "太郎 (seat 1)" in text(club.showdowns[0]) and "Seat 1 wins 20" in club.showdowns[0].attachments[0].description
    )


async def test_a_slow_game_tells_the_host_of_a_newcomer_reminds_twice_and_gives_each_player_the_result(club):
    def pings(name):
        mention = f"<@{club.person(name).id}>"
        return [message for message in club.channel.history() + club.dms(name) if text(message).startswith(mention)]

    await club.seat("Ana", "Ben", clock=3600)
    assert ["Ben has joined" in text(ping) for ping in pings("Ana")] == [True]
    club.dealer.stack()
    await club.press("Ana", "Deal")
    await club.tap("Ben", "Check or fold")
    await club.wait(2990)
    [first] = pings("Ana")
    await club.wait(10)
    [second] = pings("Ana")
    assert first != second and "it's your turn" in text(second)
    await club.bets("Raise")
    await club.wait(8)
    assert ["Ana wins 20 · you're up 10" in text(ping) for ping in pings("Ana")] == [True]
    result, panel = club.dms("Ben")
    assert "you're down 10" in text(result) and not result.flags.suppress_notifications and is_panel(panel)
    await club.tap("Ben", "Call")
    assert club.dms("Ben") == [panel]


async def test_two_tables_each_keep_one_dm(club):
    first, second = club.channel, club.guild.create_text_channel("second")
    for club.channel in (first, second):
        await club.deal("Ana", "Ben")
    panels = club.dms("Ana")
    for panel in panels:
        await club.press("Ana", "Fold", panel)
    await club.wait(8)
    assert club.dms("Ana") == panels and [text(panel)[:7] for panel in club.dms("Ana")] == ["Hand #3", "Hand #4"]
    await club.slash("Ana", "poker stop")
    await club.bets("Fold")
    await club.press("Ana", "Check or fold", club.dms("Ana")[0])  # The closed table's panel has buried it.
    assert [f"<#{first.id}>" in text(panel) for panel in club.dms("Ana")] == [False, True]


async def test_a_dm_that_cannot_be_edited_costs_no_turn_silently_and_holds_the_table_for_one_clock(club):
    await club.deal("Ana", "Ben")
    await club.tap("Ben", labels(club.dm("Ben"))[0])
    club.env.inject_error("PATCH", f"*/messages/{club.dm('Ben').id}", status=403, code=50007, times=None)
    await club.bets("Raise")
    await club.wait(89)
    assert "press **My cards** and play here" in text(club.channel.last_message) and club.actor == "Ben"
    assert "Your turn" in text(club.panel("Ben"))
    await club.wait(1)
    assert "Ben folds (out of time)" in text(club.table)


@pytest.mark.parametrize(("by_dm", "most"), [(False, 2), (True, 20)])
async def test_a_six_player_hand_makes_few_calls_under_the_global_limit(tmp_path, by_dm, most):
    async with open_club(tmp_path, limits=replace(NO_LIMITS, unwatched_seconds=Limits().unwatched_seconds)) as club:
        random, counts = Random(3), []
        await club.deal(*SIX)
        if by_dm:  # Every token from the channel has expired.
            club.env.inject_error("PATCH", f"/webhooks/*/messages/{club.table.id}", status=401, code=50027, times=None)
            club.env.inject_error("POST", "/webhooks/*", status=401, code=50027, times=None)
        for name in SIX:
            await club.tap(name, labels(club.dm(name))[4])
        for _ in range(2):
            start = len(club.env.http_requests)
            while club.state.live:
                await club.wait(random.uniform(2, 9))
                name, panel = (hand := club.state.live).actor.name, club.dm(hand.actor.name)
                label = next(label for label in offered(panel) if re.match("Check|Call|Draw|Stand", label))
                await club.press(name, label, panel if by_dm or label[0] in "DS" else club.table)
            await club.wait(8)
            counts.append(sum(call.path.startswith("/channels") for call in club.env.http_requests[start:]))
        assert max(counts) <= most, counts
