"""Fixed-limit betting, at 10/20."""

import pytest

from bot.poker.hand.moves import Call, CheckOrFold
from bot.poker.hand.play import act, move_for
from bot.poker.hand.state import Phase
from tests.poker.kit import (
    A,
    B,
    C,
    D,
    after_the_draw,
    at_the_draw,
    dealt,
    did,
    legal,
    play,
    pots,
    refusal,
    stacks,
)


def test_with_blinds_the_first_round_opens_left_of_the_big_blind():
    assert dealt([100] * 4).actor.id == C


def test_only_a_player_with_a_full_blind_in_can_check_and_may_raise_instead():
    hand = dealt([100] * 3)
    assert legal(hand) == ["fold", "call 10", "raise to 20"]
    assert legal(play(hand, "call")) == ["fold", "call 5", "raise to 20"]
    assert legal(play(hand, "call, call")) == ["check", "raise to 20"]


def test_with_antes_the_first_round_opens_left_of_the_button_and_anyone_may_check_until_a_bet():
    hand = dealt([100] * 3, ante=5)
    assert hand.actor.id == A
    assert legal(hand) == legal(play(hand, "check")) == ["check", "bet 10"]
    assert legal(play(hand, "check, bet")) == ["fold", "call 10", "raise to 20"]


def test_the_second_round_opens_with_the_first_player_still_in_left_of_the_button():
    hand = play(dealt([100] * 4), "call, call, fold, check, pat, pat, pat")
    assert (hand.phase, hand.actor.id) == (Phase.LATER_ROUND, B)


def test_play_goes_on_when_all_check_in_either_round():
    hand = play(dealt([100, 100], ante=5), "check, check")
    assert hand.phase is Phase.DRAW
    assert len(play(hand, "pat, pat, check, check").shown) == 2


def test_check_raising_is_allowed():
    assert "raise to 40" in legal(play(after_the_draw([100, 100]), "check, bet 20"))


def test_the_action_returns_to_those_who_checked():
    hand = play(after_the_draw([100] * 3), "check, check, bet 20")
    assert hand.actor.id == A
    assert play(hand, "call").actor.id == B
    assert play(hand, "call, call").over


def test_bets_are_the_big_blind_before_the_draw_and_twice_that_after_it():
    assert legal(play(dealt([100] * 3), "raise to 20")) == ["fold", "call 15", "raise to 30"]
    assert legal(after_the_draw([100] * 3)) == ["check", "bet 20"]
    assert legal(play(after_the_draw([100] * 3), "bet 20")) == ["fold", "call 20", "raise to 40"]


def test_the_cap_is_a_bet_and_three_raises():
    hand = play(after_the_draw([200] * 3), "bet 20, raise to 40, raise to 60, raise to 80")
    assert legal(hand) == ["fold", "call 40"]


def test_the_big_blind_counts_as_the_bet_toward_the_cap():
    assert legal(play(dealt([200] * 3), "raise to 20, raise to 30, raise to 40")) == ["fold", "call 20"]


def test_the_cap_holds_with_two_players():
    assert legal(play(after_the_draw([200, 200]), "bet, raise, raise, raise")) == ["fold", "call 20"]


@pytest.mark.parametrize(("short", "to"), [(10, 30), (15, 35)])
def test_an_all_in_of_half_a_bet_or_more_counts_as_a_full_bet(short, to):
    hand = play(after_the_draw([100, short, 100]), "check, all-in")
    assert legal(hand) == legal(play(hand, "call")) == ["fold", f"call {short}", f"raise to {to}"]


def test_an_all_in_of_half_a_raise_reopens_the_betting():
    hand = play(after_the_draw([100, 100, 30]), "bet 20, call, all-in")
    assert legal(hand) == ["fold", "call 10", "raise to 50"]


def test_an_all_in_of_half_a_bet_counts_toward_the_cap():
    hand = play(after_the_draw([15, 200, 200]), "all-in, raise to 35, raise to 55, raise to 75")
    assert legal(hand) == ["fold", "call 20"]


@pytest.mark.parametrize(("stack", "call"), [(24, "call 4"), (29, "call 9")])
def test_a_short_all_in_does_not_reopen_the_betting(stack, call):
    hand = play(after_the_draw([100, 100, stack]), "bet 20, call, all-in")
    assert legal(hand) == legal(play(hand, "call")) == ["fold", call]


def test_a_short_all_in_does_not_reopen_the_betting_for_a_player_who_checked():
    assert legal(play(after_the_draw([100, 4, 100]), "check, all-in, call")) == ["fold", "call 4"]


def test_a_short_all_in_bet_may_be_completed():
    assert legal(play(after_the_draw([4, 100, 100]), "all-in")) == ["fold", "call 4", "raise to 20"]


def test_a_short_all_in_raise_may_be_completed_which_reopens_the_betting():
    hand = play(after_the_draw([100, 24, 100]), "bet 20, all-in")
    assert legal(hand) == ["fold", "call 24", "raise to 40"]
    assert legal(play(hand, "raise")) == ["fold", "call 20", "raise to 60"]


def test_a_short_all_in_does_not_count_toward_the_cap():
    hand = play(after_the_draw([4, 200, 200]), "all-in, raise to 20, raise to 40, raise to 60")
    assert legal(hand) == ["fold", "call 20", "raise to 80"]


def test_short_all_ins_add_up():
    hand = play(after_the_draw([100, 26, 32, 100]), "bet 20, all-in, all-in, call")
    assert legal(hand) == ["fold", "call 12", "raise to 52"]


def test_short_all_ins_add_up_only_from_where_a_player_last_acted():
    hand = play(after_the_draw([100, 26, 100, 32]), "bet 20, all-in, call, all-in, call")
    assert (hand.actor.id, legal(hand)) == (C, ["fold", "call 6"])


def test_a_stack_under_the_bet_may_call_for_what_it_has():
    hand = play(after_the_draw([100, 7, 100]), "bet 20")
    assert legal(hand) == ["fold", "call 7"]
    assert play(hand, "all-in") == play(hand, "call")


def test_against_nothing_but_all_ins_the_last_player_may_only_call_or_fold():
    assert legal(play(after_the_draw([20, 100]), "all-in")) == ["fold", "call 20"]


def test_against_nothing_but_all_ins_the_price_is_the_most_they_put_in_even_under_a_full_blind():
    assert legal(play(dealt([100, 7, 100]), "fold")) == ["fold", "call 2"]
    assert legal(dealt([3, 4, 100])) == ["fold", "call 4"]


def test_the_last_player_is_not_asked_when_the_all_ins_are_already_matched():
    assert play(dealt([100, 4, 100]), "fold").phase is Phase.DRAW
    assert play(dealt([100, 100, 10]), "call, fold").phase is Phase.DRAW


def test_there_is_no_second_round_with_nobody_left_to_bet_against():
    assert play(at_the_draw([100, 10]), "pat, pat").over


def test_folding_is_not_offered_when_a_check_is_free():
    hand = after_the_draw([100, 100])
    assert "fold" not in legal(hand)
    assert refusal(play, hand, "fold") == "Checking is free, so don't fold. You can check, or bet 20."


def test_an_uncalled_bet_goes_back_before_the_pots_are_made():
    hand = play(after_the_draw([100, 100]), "bet 20, fold")
    assert did(hand, "return") == [(A, 20)]
    assert (pots(hand), stacks(hand)) == ([20], [120, 100])


def test_only_the_part_of_a_bet_that_nobody_matched_goes_back():
    hand = play(after_the_draw([100, 7, 100]), "bet 20, call, fold")
    assert (did(hand, "return"), pots(hand)) == ([(A, 13)], [44])


def test_out_of_time_a_player_checks_if_that_is_free():
    event = move_for(after_the_draw([100, 100]), tuple, timed_out=True).log[-1]
    assert (event.player, event.verb, event.timed_out) == (A, "check", True)


def test_out_of_time_a_player_facing_a_bet_folds():
    event = move_for(dealt([100] * 3), tuple, timed_out=True).log[-1]
    assert (event.player, event.verb, event.timed_out) == (C, "fold", True)


@pytest.mark.parametrize("move", ["raise -50", "raise 0", "raise 39", "raise 41", "raise 500", "all-in", "check"])
def test_a_bad_amount_is_refused_with_the_legal_one(move):
    hand = play(after_the_draw([100, 100]), "bet 20")
    assert refusal(play, hand, move).endswith(". You can fold, call 20, or raise to 40.")


def test_a_move_out_of_turn_is_refused_with_whose_turn_it_is():
    assert refusal(act, dealt([100, 100]), A, Call(), tuple) == "It's Ben's turn."


def test_a_player_who_has_folded_or_was_not_dealt_in_cannot_bet():
    hand = play(dealt([100] * 3), "fold")
    assert "You have folded" in refusal(act, hand, C, Call(), tuple)
    assert "not in this hand" in refusal(act, hand, D, Call(), tuple)


def test_nobody_bets_during_the_draw():
    assert "your turn to draw" in refusal(play, at_the_draw([100, 100]), "bet")


def test_check_or_fold_cannot_outlive_the_turn_that_it_was_meant_for():
    hand = after_the_draw([100, 100])
    queue = CheckOrFold(True, hand.round, hand.actions(A))
    checked = act(hand, A, queue, tuple)
    assert "That turn has passed" in refusal(act, checked, A, queue, tuple)
    assert play(checked, "bet").actor.id == A
