"""Turns, pings, pauses and idleness. A turn is 45 seconds."""

from copy import copy
from math import inf

import pytest

from bot.poker.hand.moves import Mark
from bot.poker.people import Person
from bot.poker.table import deadlines
from bot.poker.table.moves import Leave, Pause, SeatComputers, SitOut, Tick
from bot.poker.tournament import deadlines as tournament_deadlines
from tests.poker.contest import Contest
from tests.poker.kit import PAUSE, WALLET, A, B, C, D, Game, did

MINUTE = 60


def with_a_timed_out():
    """A has let the clock check, and faces B's bet."""
    return Game([100, 100], ante=1).deal().time_out().play("bet")


def test_a_turn_lasts_the_whole_clock_and_no_longer():
    game = Game([100] * 3).deal().wait(44.9)
    assert game.hand.actor.id == C
    assert did(game.wait(0.2).hand, "fold") == [(C, 0)]


def test_each_turn_has_a_fresh_clock():
    assert Game([100] * 3).deal().wait(30).play("call").seconds_left == 45


def test_marks_newcomers_and_leavers_do_not_touch_the_clock():
    game = Game([100] * 3).deal().wait(30).do(C, Mark(0, True)).join(D).do(A, Leave())
    assert game.seconds_left == 15


def test_an_early_tick_does_nothing():
    game = Game([100, 100]).deal().wait(5).do(None, Tick())
    assert game.table == game.change.before


def test_a_player_who_has_not_moved_after_ten_seconds_gets_one_ping():
    game = Game([100, 100]).deal()
    assert not game.wait(9).table.pings
    assert game.wait(1).table.pings
    assert deadlines.alarm(game.table) == game.table.deadline


def test_someone_who_is_marking_cards_is_pinged_only_once_they_stop():
    game = Game([100, 100]).deal().play("call, check")
    drawer, other = game.hand.players
    game.wait(8).do(drawer.id, Mark(0, True)).wait(8).do(other.id, Mark(0, True))
    assert not game.table.pings
    assert game.wait(2).table.pings


def test_the_ping_is_removed_when_they_move():
    assert not Game([100, 100]).deal().wait(10).play("call").table.pings


def test_after_a_timeout_a_player_has_a_third_of_the_clock_and_is_pinged_at_once():
    game = with_a_timed_out()
    assert (game.hand.actor.id, game.seconds_left, game.table.pings) == (A, 15, True)


def test_a_move_gives_back_the_whole_clock():
    game = with_a_timed_out().play("call")
    assert (game.hand.actor.id, game.seconds_left, game.table.pings) == (A, 45, False)


def test_after_leave_a_player_has_a_third_of_the_clock_and_the_usual_ping():
    game = Game([100] * 3).deal().do(A, Leave()).play("call")
    assert (game.hand.actor.id, game.seconds_left, game.table.pings) == (A, 15, False)


def test_a_slip_onto_leave_does_not_shorten_the_turn_and_join_gives_back_a_later_ones_time():
    assert Game([100] * 3).deal().wait(5).do(C, Leave()).seconds_left == 40
    assert Game([100] * 3).deal().do(A, Leave()).play("call").wait(5).join(A).seconds_left == 40


def test_timing_out_twice_in_one_hand_does_not_sit_a_player_out():
    assert with_a_timed_out().time_out().table.seat(A).present


def test_timing_out_in_two_hands_running_sits_a_player_out():
    game = with_a_timed_out().time_out().deal().play("bet").time_out()
    assert not game.table.seat(A).present
    assert game.table.seat(B).present


def test_a_hand_without_a_timeout_starts_the_count_again():
    game = with_a_timed_out().time_out().deal().check_down().deal().time_out().check_down()
    assert game.table.seat(A).present


def test_a_hand_won_without_a_turn_does_not_start_the_count_again():
    game = Game([100, 100]).deal().time_out().deal().play("fold").deal().time_out()
    assert not game.table.seat(B).present


def test_a_player_who_comes_back_starts_afresh():
    game = with_a_timed_out().time_out().deal().play("bet").time_out().join(A).deal()
    assert (game.hand.actor.id, game.seconds_left) == (A, 45)
    assert game.time_out().check_down().table.seat(A).present


def test_the_first_hand_waits_for_deal():
    assert Game().join(A).join(B).wait(10 * MINUTE).hand is None


def test_the_next_hand_follows_after_a_pause_that_a_newcomer_does_not_prolong():
    game = Game([100, 100]).deal().check_down().wait(PAUSE - 1).join(C)
    assert game.hand.number == 1
    assert (game.wait(1).hand.number, game.dealt_in) == (2, [A, B, C])


def test_the_next_hand_waits_for_a_second_player():
    game = Game([100, 100]).deal().check_down().do(B, SitOut()).wait(MINUTE)
    assert game.hand.number == 1
    assert game.join(B).wait(PAUSE).hand.number == 2


@pytest.mark.parametrize(("seconds", "idle"), [(45, 30 * MINUTE), (3600, 3 * 3600)])
def test_a_table_closes_when_idle_for_thirty_minutes_or_three_clocks(seconds, idle):
    game = Game(clock=seconds).join(A)
    assert not game.wait(idle - 1).table.closed
    assert game.wait(1).table.closed
    assert game.wallet(A) == WALLET


def test_a_player_who_sits_out_that_long_is_cashed_out():
    game = Game([100, 100]).do(B, SitOut()).wait(20 * MINUTE).join(C)
    assert game.wait(10 * MINUTE - 1).seated == [A, B, C]
    assert (game.wait(1).seated, game.wallet(B)) == ([A, C], WALLET + 100)


def test_cashing_out_an_absentee_does_not_keep_an_idle_table_open():
    game = Game([100, 100]).do(B, SitOut()).wait(20 * MINUTE).join(C)
    assert game.wait(30 * MINUTE).table.closed


def test_a_seat_that_someone_wants_is_kept_for_five_minutes():
    game = Game([100, 100], seats=2).do(B, SitOut()).wait(5 * MINUTE - 1)
    assert copy(game).join(C).seated == [A, B]
    assert (game.wait(1).join(C).seated, game.wallet(B)) == ([A, C], WALLET + 100)


def test_a_player_still_in_the_hand_never_loses_their_seat():
    game = Game([100, 100], seats=2, clock=3600).deal().do(A, SitOut()).wait(10 * MINUTE)
    assert copy(game).join(C).seated == [A, B]


@pytest.mark.parametrize("jump", [-3600, 36_000])
def test_a_jump_in_the_time_of_day_changes_no_wait(jump):
    turn = Game([100] * 3).do(B, SitOut()).deal().wait(5)
    paused = Game([100, 100]).deal().do(A, Pause()).check_down().wait(600)
    lobby = Contest().wait(600)
    assert tournament_deadlines.give_back(lobby.tournament, lobby.now + jump, jump).deadline == lobby.alarm + jump
    for game in (turn, paused, Game([100, 100]).deal().check_down().wait(3), Game().join(A).wait(600)):
        waits = [game.table.deadline, deadlines.alarm(game.table), *(since for since, _ in game.table.absences)]
        game.now += jump
        table = deadlines.give_back(game.table, game.context, jump)
        assert [table.deadline, deadlines.alarm(table), *(since for since, _ in table.absences)] == [
            w + jump for w in waits
        ]


def test_after_a_restart_no_wait_is_longer_than_a_whole_one_even_if_the_clock_stepped_back():
    game = Game([100]).do(A, SeatComputers((Person(-1, -1, "Bolt", "easy"),), 1)).deal()
    game.now -= 3600
    assert game.hand.actor.id == -1
    assert deadlines.give_back(game.table, game.context, inf).deadline == game.now + game.context.think


def test_an_abandoned_game_winds_down_and_pays_everyone():
    game = Game([100] * 3).deal().wait(60 * MINUTE)
    assert game.table.closed
    assert sum(game.wallet(player) for player in (A, B, C)) == 3 * (WALLET + 100)


@pytest.mark.parametrize(("lost", "left"), [(4, 19), (600, 45), (inf, 45)])
def test_time_in_which_nobody_could_move_is_given_back_up_to_a_full_clock(lost, left):
    game = Game([100, 100]).deal().wait(30)
    assert deadlines.give_back(game.table, game.context, lost).deadline == game.now + left
