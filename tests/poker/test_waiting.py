"""The waiting list of a full cash table. A and B have its two seats."""

import math
from copy import copy

from bot.poker.table import deadlines
from bot.poker.table.moves import BuyInFunds, Join, Kick, Leave, SitOut
from tests.poker.kit import WALLET, A, B, C, D, E, Game, person, refusal


def full(*waiting):
    game = Game([100, 100], seats=2)
    for player in waiting:
        game.join(player)
    return game


def held_for(game):
    return [waiter.person.id for waiter in game.table.waiting if waiter.held_until]


def test_a_newcomer_waits_and_pays_nothing_until_they_sit():
    game = full(C)
    assert (game.seated, game.wallet(C), held_for(game)) == ([A, B], WALLET, [])
    assert "already on the waiting list" in refusal(game.join, C)
    assert "You need 50 chips" in refusal(game.do, D, Join(BuyInFunds(person(D), 10)))


def test_a_free_seat_is_held_for_the_first_in_line_alone():
    game = full(C, D).do(B, Leave())
    assert held_for(game) == [C]
    assert "already on the waiting list" in refusal(game.join, D)
    assert game.join(E).seated == [A]
    assert (game.join(C).seated, game.wallet(C), held_for(game)) == ([A, C], WALLET - 400, [])


def test_a_seat_that_is_not_taken_in_two_minutes_passes_on():
    game = full(C, D).do(B, Leave())
    assert held_for(game.wait(119)) == [C]
    assert (held_for(game.wait(1)), len(game.table.waiting)) == ([D], 1)


def test_an_outage_does_not_use_up_the_hold():
    game = full(C).do(B, Leave()).wait(100)
    assert deadlines.give_back(game.table, game.context, math.inf).waiting[0].held_until == game.now + 120


def test_leaving_or_being_kicked_takes_someone_off_the_list():
    game = full(C, D, E).do(B, Leave()).do(C, Leave()).do(A, Kick(person(D).user, "Di", frozenset()))
    assert held_for(game) == [E]


def test_someone_who_has_sat_out_for_five_minutes_is_cashed_out_for_whoever_waits():
    game = full(C).do(B, SitOut())
    assert game.wait(299).seated == [A, B]
    assert (game.wait(1).seated, held_for(game), game.wallet(B)) == ([A], [C], WALLET + 100)


def test_the_list_holds_twenty():
    game = full()
    for player in range(3, 24):
        game.ledger["wallet", player] = WALLET
    for player in range(3, 23):
        game.join(player)
    assert "waiting list are full" in refusal(game.join, 23)


def test_a_table_stays_open_for_someone_whose_seat_is_held():
    game = full(C).do(B, Leave()).do(A, Leave())
    assert copy(game).join(C).table.host == C
    assert game.wait(120).table.closed
