"""Seats, buy-ins, leaving and the host, at a table with stakes of 10."""

import pytest

from bot.poker.hand.moves import Call, Mark
from bot.poker.hand.rules import Rules
from bot.poker.people import Person
from bot.poker.refusal import Stale
from bot.poker.table.moves import BuyInFunds, Close, Deal, Ending, Join, Leave, Rebuy, SeatComputers, SitOut, Stop, Tick
from bot.poker.table.settlement import Transfer
from bot.poker.table.transition import ExpectedTurn
from tests.poker.kit import WALLET, A, B, C, D, Game, legal, person, refusal

ACES, KINGS, QUEENS = "As Ah 9d 5c 2s", "Ks Kh 9c 5d 2h", "Qs Qh 9s 5h 2d"


def rebuy(game, player, chips=None):
    return game.do(player, Rebuy(game.funds(player), chips))


def with_c_busted():
    return Game([100, 100, 10]).deal([ACES, KINGS, QUEENS]).check_down()


def test_the_ante_cannot_be_more_than_the_stakes():
    assert Rules(stakes=10, ante=10).ante == 10
    assert "1 to 10" in refusal(lambda: Rules(stakes=10, ante=11))


def test_the_first_to_sit_is_the_host():
    assert Game().join(C).join(A).table.host == C


def test_a_newcomer_takes_the_lowest_free_seat():
    assert Game([100] * 3).do(B, Leave()).join(D).seated == [A, D, C]


def test_nobody_takes_two_seats():
    assert "already seated" in refusal(Game().join(A).join, A)


def test_the_buy_in_is_forty_times_the_stakes_and_leaves_the_wallet():
    game = Game().join(A)
    assert (game.table.seat(A).stack, game.wallet(A)) == (400, WALLET - 400)


def test_the_buy_in_is_the_whole_wallet_if_that_is_less():
    assert Game().do(A, Join(BuyInFunds(person(A), wallet=120))).table.seat(A).stack == 120


@pytest.mark.parametrize("chips", [50, 2000])
def test_a_buy_in_may_be_5_to_200_times_the_stakes(chips):
    assert Game().join(A, chips).table.seat(A).stack == chips


@pytest.mark.parametrize("chips", [-50, 0, 49, 2001])
def test_any_other_buy_in_is_refused_with_the_range(chips):
    assert "50 to 2,000" in refusal(Game().do, A, Join(BuyInFunds(person(A), wallet=9000), chips))


def test_nobody_buys_in_for_more_than_their_wallet():
    assert "wallet has 120" in refusal(Game().do, A, Join(BuyInFunds(person(A), wallet=120), 121))


@pytest.mark.parametrize(
    ("wallet", "daily", "advice"),
    [
        (30, 200, "Try /daily."),
        (30, 19, "That's enough for a table with stakes:6."),
        (9, 0, "A tournament with entry:0 is free, and computers can play in it."),
    ],
)
def test_a_wallet_under_the_least_buy_in_is_pointed_to_what_would_work(wallet, daily, advice):
    words = refusal(Game().do, A, Join(BuyInFunds(person(A), wallet, daily=daily)))
    assert words == f"You need 50 chips to sit here and have {wallet}. {advice}"


def test_a_top_up_is_granted_just_before_the_buy_in():
    assert Game().do(A, Join(BuyInFunds(person(A), wallet=30, top_up=370))).change.transfers == [
        Transfer(A, "bank", "wallet", 370, "top-up"),
        Transfer(A, "wallet", "table", 400, "buy-in"),
    ]


def test_no_top_up_is_granted_for_coming_back_to_a_stack():
    game = Game([100, 100]).do(A, SitOut())
    assert game.do(A, Join(game.funds(A, top_up=300))).change.transfers == []


def test_a_rebuy_fills_the_stack_to_the_usual_buy_in():
    game = rebuy(Game([150, 100]), A)
    assert (game.table.seat(A).stack, game.wallet(A)) == (400, WALLET - 250)
    assert "number of chips" in refusal(rebuy, game, A)


def test_a_rebuy_cannot_take_a_stack_over_the_most_counting_chips_in_the_hand():
    game = Game([1990, 100]).deal()
    assert "1 to 10" in refusal(rebuy, game, A, 11)
    assert "up to 2,000" in refusal(rebuy, rebuy(game, A, 10), A, 1)


def test_added_chips_take_effect_between_hands():
    game = rebuy(Game([100, 100, 15]).deal([ACES, KINGS, QUEENS]), C, 200)
    assert legal(game.hand) == ["fold", "call 10", "raise to 15"]
    assert game.check_down().table.seat(C).stack == 205


def test_the_ledger_is_written_at_the_end_of_a_hand_and_not_at_each_bet():
    game = Game([100] * 3).deal()
    assert game.play("raise").change.transfers == game.play("fold").change.transfers == []
    assert {(t.player, t.reason, t.chips) for t in game.play("fold").change.transfers} == {
        (A, "lost", 5),
        (B, "lost", 10),
        (C, "won", 15),
    }


def test_a_finished_hand_is_recorded_once_and_whole():
    game = Game([100, 100]).deal([ACES, KINGS], top="Kd").play("call, check, pat, throw 2h, check")
    assert game.change.record is None
    record = game.play("check").change.record
    assert [(p.player, p.began, p.thrown, p.fresh, p.won, p.won - p.paid) for p in record.players] == [
        (A, 100, (), (), 0, -10),
        (B, 100, ("2h",), ("Kd",), 20, 10),
    ]
    assert game.join(C).change.record is None


def test_leaving_between_hands_cashes_out_at_once():
    game = Game([100, 100]).do(B, Leave())
    assert (game.seated, game.wallet(B)) == ([A], WALLET + 100)


def test_leaving_during_a_hand_means_after_it_with_any_winnings():
    game = Game([100, 100]).deal([KINGS, ACES]).do(B, Leave())
    assert (game.seated, game.wallet(B)) == ([A, B], WALLET)
    assert (game.check_down().seated, game.wallet(B)) == ([A], WALLET + 110)


def test_a_player_who_has_folded_leaves_at_once_and_their_chips_in_the_pot_stay():
    game = Game([100] * 3).deal().play("call, fold").do(A, Leave())
    assert (game.seated, game.wallet(A), game.hand.pot) == ([B, C], WALLET + 95, 25)


def test_a_leaver_who_is_bet_into_and_runs_out_of_time_does_not_corrupt_the_pot():
    game = Game([100] * 3).deal().play("raise, call, call, pat, pat, pat").do(B, Leave())
    assert game.hand.pot == 60
    game.play("bet 20").time_out()
    assert (game.seated, game.wallet(B), game.hand.pot) == ([A, C], WALLET + 80, 60 + 20)


def test_a_player_who_folds_leaves_and_sits_again_has_only_the_new_buy_in():
    game = Game([100] * 3).deal().play("call, fold").do(A, Leave()).join(A).check_down()
    assert (game.table.seat(A).stack, game.wallet(A)) == (400, WALLET + 95 - 400)


def test_join_takes_back_a_leave():
    assert Game([100, 100]).deal().do(B, Leave()).join(B).check_down().seated == [A, B]


def test_a_player_who_sits_out_finishes_the_hand_and_misses_the_next():
    game = Game([100] * 3).deal().do(C, SitOut()).check_down()
    assert len(game.hand.shown) == 3
    assert game.deal().dealt_in == [A, B]


def test_sitting_out_toggles_and_join_also_brings_a_player_back():
    assert Game([100] * 3).do(C, SitOut()).do(C, SitOut()).deal().dealt_in == [A, B, C]
    game = Game([100] * 3).do(C, SitOut()).join(C).deal()
    assert (game.dealt_in, game.wallet(C)) == ([A, B, C], WALLET)


def test_an_empty_stack_sits_out_and_is_told_to_rebuy():
    game = with_c_busted()
    assert not game.table.seat(C).present
    assert "rebuy" in refusal(game.do, C, SitOut())


def test_a_busted_player_does_not_come_back_when_another_joins():
    assert with_c_busted().join(D).deal().dealt_in == [A, B, D]


@pytest.mark.parametrize("come_back", [rebuy, Game.join])
def test_a_busted_player_comes_back_by_buying_in_again(come_back):
    game = come_back(with_c_busted(), C).deal()
    assert (game.dealt_in, game.wallet(C)) == ([A, B, C], WALLET - 400)


@pytest.mark.parametrize("move", [Leave(), SitOut()])
def test_the_hosts_role_passes_on_when_they_leave_or_sit_out(move):
    assert Game([100] * 3).do(B, SitOut()).do(A, move).table.host == C


def test_any_seated_player_deals_the_first_hand():
    game = Game([100, 100])
    assert "Press Join" in refusal(game.do, C, Deal())
    assert game.do(B, Deal()).table.live


def test_it_takes_two_to_deal():
    assert "two players" in refusal(Game([100, 100]).do(B, SitOut()).do, A, Deal())


def test_only_the_host_skips_the_pause():
    game = Game([100, 100]).deal().check_down()
    assert "Only Ana" in refusal(game.do, B, Deal())
    assert game.do(A, Deal()).hand.number == 2


def test_only_the_host_or_a_moderator_stops_the_table():
    game = Game([100, 100])
    assert "Only Ana" in refusal(game.do, B, Stop())
    assert game.do(D, Stop(moderator=True)).table.closed


def test_a_stopped_table_closes_after_the_hand_and_cashes_everyone_out():
    game = Game([100, 100]).deal([ACES, KINGS]).do(A, Stop())
    assert not game.table.closed
    assert "closes after this hand" in refusal(game.join, C)
    assert game.check_down().table.closed
    assert (game.wallet(A), game.wallet(B)) == (WALLET + 10 + 100, WALLET - 10 + 100)


def test_closing_a_table_voids_the_hand_even_for_a_player_who_has_left():
    game = Game([100] * 3).deal().play("raise, fold").do(A, Leave()).do(None, Close(Ending.CHANNEL_LOST))
    assert [game.wallet(player) for player in (A, B, C)] == [WALLET + 100] * 3
    assert (game.table.closed, game.change.record) == (Ending.CHANNEL_LOST, None)


def test_the_table_closes_when_the_last_player_leaves():
    assert Game([100]).do(A, Leave()).table.closed


def test_a_closed_table_takes_no_chips_and_deals_no_hand():
    game = Game([100, 100]).deal().check_down().do(None, Close(Ending.CHANNEL_LOST)).wait(60)
    assert "/poker start" in refusal(game.join, C, kind=Stale)
    assert "closed" in refusal(game.do, None, Tick(), kind=Stale)


def test_a_button_from_an_earlier_turn_is_stale_so_nobody_pays_a_price_they_did_not_see():
    game = Game([100, 100]).deal()
    seen = ExpectedTurn(game.hand.number, len(game.hand.log))
    game.do(B, Call(), seen).play("raise")
    assert "moved on" in refusal(game.do, B, Call(), seen, kind=Stale)


def test_a_betting_button_outlives_marks_and_newcomers():
    game = Game([100, 100]).deal()
    seen = ExpectedTurn(game.hand.number, len(game.hand.log))
    assert game.do(A, Mark(0, True)).join(C).do(B, Call(), seen).hand.actor.id == A


def test_a_picker_lasts_for_its_hand_and_no_longer():
    game = Game([100, 100]).deal().play("call")
    assert game.do(B, Mark(0, True), ExpectedTurn(1)).table.holding(B).marks == (0,)
    assert "No hand" in refusal(game.check_down().do, B, Mark(0, True), ExpectedTurn(1), kind=Stale)
    assert "moved on" in refusal(game.deal().do, B, Mark(0, True), ExpectedTurn(1), kind=Stale)


def test_a_second_press_of_deal_is_stale():
    assert "already" in refusal(Game([100, 100]).deal().do, B, Deal(), kind=Stale)


def test_a_table_that_only_computers_are_finishing_refuses_its_last_host_calmly():
    computers = tuple(Person(-number, -number, "Bolt", "easy") for number in (1, 2))
    game = Game([100]).do(A, SeatComputers(computers, 2)).deal()
    while not game.table.playing(A).folded:
        game.play("fold" if game.hand.actor.id == A else "call")
    assert game.do(A, Leave()).seconds_left == 0
    assert refusal(game.do, None, Stop()).startswith("Only the host")
