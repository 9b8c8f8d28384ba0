"""Tournaments over several tables. With no lots drawn, players go round the tables: 1 to the first, 2 to the next."""

import math
from contextlib import suppress
from random import Random

import pytest

from bot.poker.hand.moves import AllIn, Call, Check, Draw, Fold
from bot.poker.hand.state import Phase
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Close, Deal, Ending, Kick, Leave, Pause, SitOut, Stop, Tick
from bot.poker.tournament import deadlines
from bot.poker.tournament.moves import LoseThread, NoThread
from bot.poker.tournament.prizes import league_points, points, prizes, results_so_far
from tests.poker.contest import ID, Contest
from tests.poker.kit import WALLET, A, B, C, deck, did, person, refusal
from tests.poker.test_tournament import BEST_FIRST

DAY = 86_400


def entered(count, **options):
    game = Contest(**{"players": count} | options)
    for player in range(2, count + 1):
        game.join(player)
    return game


def started(count, **options):
    return entered(count, **options).do(A, Deal()).give_threads()


def seated(stacks, seats=4, **options):
    return Contest(stacks, seats=seats, betting="no-limit", **{"players": len(stacks)} | options)


def table(game, number):
    return game.floor.table(game.tournament.table_id(number))


def who(game):
    return [[seat.person.id for seat in each.seats] for each in game.floor.open]


def deal(game, number):
    """Its first hand, with the best cards to the first seat and the button to the last."""
    game.decks = [deck("2s 3s 4s 5s 6s 7s 8s 9s"), deck(" ".join(BEST_FIRST))] * len(game.floor.open)
    game.now = max(game.now, table(game, number).deadline)
    return game.do(None, Tick(), at=table(game, number).id)


def finish_hand(game, number, *all_in):
    """These players go all-in, and the rest fold."""
    while (found := table(game, number)) and (hand := found.live):
        moves = [AllIn(), Call(), Check()] if hand.actor.id in all_in else [Fold(), Check()]
        for move in [Draw(())] if hand.phase is Phase.DRAW else moves:
            with suppress(Refusal):
                game.do(hand.actor.id, move)
                break
    return game


@pytest.mark.parametrize(
    ("count", "seats", "sizes"), [(8, 8, [8]), (9, 8, [5, 4]), (14, 6, [5, 5, 4]), (120, 8, [8] * 15)]
)
def test_everyone_sits_at_the_fewest_tables_which_differ_by_at_most_one(count, seats, sizes):
    game = started(count, seats=seats)
    assert game.sizes == sizes
    assert sorted(each.live.number for each in game.floor.open) == list(range(1, len(sizes) + 1))


def test_the_seats_are_drawn_by_lot():
    draws = [who(started(9, lots=lambda seats, seed=seed: Random(seed).sample(seats, len(seats)))) for seed in (1, 2)]
    assert draws[0] != draws[1]


@pytest.mark.parametrize(
    ("entrants", "paid"),
    [(9, [492, 245, 163]), (15, [819, 409, 272]), (16, [768, 384, 256, 192]), (21, [923, 459, 306, 229, 183])],
)
def test_above_eight_a_fifth_of_the_field_is_paid_in_proportion_to_one_over_the_place(entrants, paid):
    assert [prize for prize in prizes(100, entrants) if prize] == paid
    assert sum(prizes(100, entrants)) == 100 * entrants
    assert sum(map(bool, prizes(100, 120))) == 24


def test_league_points():
    assert [points(place, 4) for place in (1, 2, 3, 4)] == [20, 14, 12, 10]
    assert (points(1, 120), points(120, 120)) == (110, 10)
    assert league_points(started(9).do(None, Close(Ending.ADMIN)).tournament) == {}


@pytest.mark.parametrize(("speed", "seconds"), [("normal", 600), ("turbo", 300)])
def test_a_level_lasts_its_minutes_at_all_tables_and_applies_from_each_ones_next_hand(speed, seconds):
    game = started(9, speed=speed, clock=DAY)
    assert game.wait(seconds - 1).tournament.level == 0
    assert (game.wait(1).tournament.level, table(game, 1).live.rules.stakes) == (1, 20)
    assert table(finish_hand(game, 1).wait(8), 1).live.rules.stakes == 30


def test_pauses_and_outages_do_not_count_toward_a_level():
    game = started(9, clock=DAY).wait(100).do(A, Pause()).wait(1000)
    finish_hand(finish_hand(game, 1), 2).wait(1000).do(A, Deal()).wait(100)
    assert all(each.live and each.summons == each.number for each in game.floor.open)
    assert deadlines.alarm(game.tournament) == game.now + 100
    assert deadlines.alarm(deadlines.give_back(game.tournament, game.now + 50, 50)) == game.now + 150
    assert deadlines.alarm(deadlines.give_back(game.tournament, game.now + DAY, math.inf)) == game.now + DAY + 200


def test_with_room_for_more_but_one_table_the_levels_go_by_hands_until_a_second_opens():
    game = started(4, players=9, seats=4, late=600, clock=DAY).wait(400)
    assert (game.tournament.level, game.tournament.rises_at) == (0, None)
    assert game.join(5).give_threads().wait(299).tournament.level == 0
    assert game.wait(1).tournament.level == 1


def test_the_player_due_for_the_big_blind_moves_to_the_seat_that_reaches_it_soonest_and_posts_nothing_extra():
    game = seated([900, 900, 100, 900, 100, 900, 900, 900, 900, 900, 900, 900], seats=6)
    deal(deal(game, 1), 2)
    assert who(finish_hand(game, 1, 1, 3, 5)) == [[1, 7, 9, 11], [2, 4, 6, 8, 10, 12]]  # The other is in a hand.
    assert who(finish_hand(game, 2)) == [[1, 6, 7, 9, 11], [2, 4, 8, 10, 12]]
    assert table(game, 1).seat(6).number == 3
    assert did(table(game.wait(8), 1).live, "small blind", "big blind") == [(6, 20)]


def test_someone_who_arrives_during_a_hand_is_dealt_in_next_and_posts_nothing():
    game = started(7, players=9, seats=4, late=600).join(8)
    assert (who(game)[1], table(game, 2).playing(8)) == ([2, 4, 6, 8], None)
    hand = table(finish_hand(game, 2).wait(8), 2).live
    assert hand.position(8) is not None and len(did(hand, "big blind")) == 1


def test_a_table_breaks_as_soon_as_the_others_have_the_seats():
    game = deal(deal(seated([900, 900, 900, 100, 900, 900, 900, 900, 900]), 1), 2)
    finish_hand(game, 1, 1, 4)
    assert (game.sizes, game.tournament.left) == ([4, 4], 8)
    assert [change.table.closed for change in game.whole.changes] == [Ending.BROKEN, None, None]
    assert game.floor.stacks().total() == 7300


def test_a_late_entry_at_full_tables_opens_another_which_is_then_balanced():
    game = started(8, players=12, seats=4, late=600).join(9).give_threads()
    assert (game.sizes, game.wallet(9)) == ([4, 4, 1], WALLET - 100)
    assert finish_hand(finish_hand(game, 1), 2).sizes == [3, 3, 3]
    assert table(game.wait(8), 3).live


def test_late_entry_ends_on_time_and_is_no_way_back_in():
    game = seated([900, 900, 100, 900, 900, 900], players=9, late=60, clock=DAY)
    finish_hand(deal(game, 1), 1, 1, 3)
    assert "out of this tournament" in refusal(game.join, 3)
    assert "Late entry to this tournament is over" in refusal(game.wait(60).join, 7)


def bubble(stacks):
    """Of 25 entrants five are paid, and these six are left."""
    game = seated(stacks, players=30)
    ghosts = tuple(person(player) for player in range(10, 29))
    game.floor = game.floor.changed(
        entrants=game.tournament.entrants + ghosts, busted=tuple((each.id,) for each in ghosts)
    )
    game.ledger.update({("table", each.id): 100 for each in ghosts})
    return game.do(A, SitOut()).do(A, SitOut())


def test_one_place_from_the_prizes_every_table_deals_together_and_waits_for_the_others():
    game = deal(bubble([900] * 6), 1)
    assert game.tournament.hand_for_hand and all(each.live for each in game.floor.open)
    assert not table(finish_hand(game, 1).wait(30), 1).live
    assert "waiting for the others" in refusal(game.do, A, Deal())
    assert all(each.live for each in finish_hand(game, 2).wait(8).floor.open)


@pytest.mark.parametrize(
    ("stacks", "results"),
    [((200, 100), [(5, 218), (6, 0)]), ((100, 200), [(6, 0), (5, 218)]), ((100, 100), [(5, 109)] * 2)],
)
def test_those_who_bust_in_one_round_of_it_rank_by_their_starting_stacks_whoever_is_first(stacks, results):
    game = deal(bubble([900, 900, *stacks, 900, 900]), 1)
    finish_hand(finish_hand(game, 1, 1, 3), 2, 2, 4)
    assert [results_so_far(game.tournament)[player] for player in (3, 4)] == results
    assert (game.tournament.hand_for_hand, game.sizes) == (False, [4])


def test_a_table_where_everyone_is_away_deals_on_unless_everyone_in_the_tournament_is():
    game = started(9, clock=DAY)
    for player in who(game)[1]:
        game.do(player, Leave())
    assert table(game.wait(80), 2).played == 11
    for player in who(game)[0]:
        game.do(player, Leave())
    played = game.tournament.played
    assert (game.wait(DAY).tournament.played, game.tournament.level, game.tournament.closed) == (played, 0, None)


def test_only_a_moderator_removes_a_player_who_is_then_blinded_off_and_cannot_come_back():
    game, kick = started(9), Kick(person(C).user, "Cy", frozenset("c"))
    assert "only someone with Manage Messages" in refusal(game.do, A, kick)
    game.do(None, Kick(kick.user, "Cy", kick.bars, moderator=True), at=ID)
    assert "You were removed" in refusal(game.join, C) and "You were removed" in refusal(game.do, C, SitOut())
    assert (game.floor.stacks()[C], game.wallet(C)) == (1500, WALLET - 100)


def test_a_stop_lets_every_hand_finish():
    game = finish_hand(started(9).do(None, Stop(moderator=True)), 1).wait(20)
    assert (game.tournament.closed, table(game, 1).live) == (None, None)
    assert sum(result.prize for result in finish_hand(game, 2).tournament.standings) == 900


def test_a_move_at_the_wrong_table_gets_the_way_to_the_right_one():
    game = started(9)
    assert refusal(game.do, B, Call(), None, table(game, 1).id) == f"Your table is in <#{table(game, 2).channel}>."


def test_a_hand_waits_for_a_new_thread_and_goes_on_with_a_whole_clock():
    game = started(9).wait(40)
    hand, lost = table(game, 1).live, table(game, 1)
    game.do(None, LoseThread(lost.channel), at=lost.id).wait(200).give_threads()
    assert (table(game, 1).live, table(game, 1).deadline) == (hand, game.now + 45)
    assert not game.do(None, LoseThread(lost.channel), at=lost.id).table.needs_thread


def test_a_table_that_keeps_losing_its_threads_ends_the_tournament_by_stack():
    game = started(9)
    for _ in range(4):
        game.do(None, LoseThread(table(game, 1).channel), at=table(game, 1).id).give_threads()
    assert game.tournament.closed is Ending.NO_THREAD
    assert [game.wallet(player) for player in range(1, 10)] == [WALLET] * 9


# With a start time.


def test_it_reminds_ten_minutes_ahead_and_starts_by_itself():
    game = entered(3, starts=1000 + 2 * DAY)
    assert not game.wait(2 * DAY - 601).tournament.reminded
    assert (game.wait(1).tournament.reminded, game.wait(599).tournament.started) == (True, False)
    assert game.wait(1).give_threads().table.live


def test_too_few_at_the_start_time_are_refunded():
    game = Contest(starts=5000).wait(4000)
    assert (game.tournament.closed, game.wallet(A)) == (Ending.TOO_FEW, WALLET)


def test_a_start_that_was_missed_gives_five_minutes_notice_and_one_that_was_not_stays():
    tournament = entered(3, starts=5000).wait(3500).tournament
    assert deadlines.give_back(tournament, 4999, math.inf) == tournament
    late = deadlines.give_back(tournament, 9000, math.inf)
    assert (late.starts, late.reminded) == (9300, False)


def test_an_organiser_need_not_play_and_stays_in_charge():
    game = Contest(play=False).join(B).do(B, Leave()).join(B).join(C)
    assert "Only Ana" in refusal(game.do, B, Deal())
    assert (game.do(A, Deal()).dealt_in, game.wallet(A)) == ([B, C], WALLET)
    assert game.do(A, Pause()).tournament.paused


def test_a_moderator_can_always_start_it():
    assert entered(2).do(None, Deal(moderator=True)).table.live


def test_a_kick_ends_an_organisers_authority():
    game = started(9).do(None, Kick(person(A).user, "Ana", frozenset(), moderator=True))
    assert "Only Cy" in refusal(game.do, A, Pause())


def test_an_organiser_who_does_not_play_can_deal_a_table_sooner():
    game = Contest(play=False).join(B).join(C).do(A, Deal()).play("fold")
    assert game.do(A, Deal()).hand.number == 2


def test_a_late_entrant_for_whom_no_thread_can_be_made_is_refunded_and_the_others_play_on():
    game = finish_hand(started(8, players=12, seats=4, late=600), 1).join(9)
    game.do(None, NoThread(), at=table(game, 3).id)
    assert (game.sizes, game.wallet(9), game.tournament.left) == ([4, 4], WALLET, 8)
