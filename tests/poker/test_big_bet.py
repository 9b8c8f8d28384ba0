"""Pot limit and no limit. The big blind, and so the least bet, is 10 unless a test says otherwise."""

import pytest

from bot.poker.hand.state import Phase
from tests.poker.kit import WALLET, A, B, C, Game, after_the_draw, dealt, did, legal, play, refusal, stacks

POT_LIMIT = {"betting": "pot-limit"}
NO_LIMIT = {"betting": "no-limit"}
ANTES = {"betting": "no-limit", "ante": 5}

in_both = pytest.mark.parametrize("betting", ["pot-limit", "no-limit"])


def with_a_big_pot(stacks, betting):
    """After the draw, with these stacks left and so much in the pot that its limit does not bind."""
    hand = dealt([stack + 1010 for stack in stacks], ante=10, betting=betting)
    others = len(stacks) - 1
    hand = play(hand, "bet 20")
    for to in (60, 180, 500, 1000):
        hand = play(hand, f"raise to {to}")
    return play(hand, ", ".join(["call"] * others + ["pat"] * len(stacks)))


# The least.


@in_both
def test_the_least_bet_is_the_big_blind_in_both_rounds(betting):
    assert legal(dealt([25] * 4, ante=5, betting=betting)) == ["check", "bet 10-20"]
    assert legal(after_the_draw([20, 20], betting=betting)) == ["check", "bet 10-20"]


@in_both
def test_the_least_raise_over_the_big_blind_is_to_twice_it(betting):
    assert legal(dealt([30] * 3, betting=betting)) == ["fold", "call 10", "raise to 20-30"]


@in_both
def test_a_raise_is_by_at_least_the_last_full_bet_or_raise(betting):
    hand = play(with_a_big_pot([900] * 3, betting), "bet 30")
    assert legal(hand) == ["fold", "call 30", "raise to 60-900"]
    assert legal(play(hand, "raise to 100")) == ["fold", "call 100", "raise to 170-900"]
    assert legal(play(hand, "raise to 100, call")) == ["fold", "call 70", "raise to 170-900"]


@in_both
def test_there_is_no_cap(betting):
    hand = play(with_a_big_pot([900, 900], betting), ", ".join(f"raise to {to}" for to in range(10, 101, 10)))
    assert legal(hand) == ["fold", "call 10", "raise to 110-900"]


@in_both
def test_an_all_in_for_less_than_the_least_bet_is_allowed(betting):
    hand = with_a_big_pot([4, 900, 900], betting)
    assert legal(hand) == ["check", "bet 4"]
    assert legal(play(hand, "all-in")) == ["fold", "call 4", "raise to 14-900"]


@in_both
def test_only_an_all_in_may_be_for_less_than_the_least(betting):
    hand = play(with_a_big_pot([900, 150], betting), "bet 100")
    assert refusal(play, hand, "raise to 149") == "That amount isn't allowed. You can fold, call 100, or raise to 150."


# Short all-ins.


@in_both
def test_after_100_and_an_all_in_of_140_the_least_raise_is_to_240(betting):
    hand = play(with_a_big_pot([900, 140, 900], betting), "bet 100, all-in")
    assert legal(hand) == ["fold", "call 140", "raise to 240-900"]


@in_both
@pytest.mark.parametrize(("all_in", "raises"), [(199, []), (200, ["raise to 300-900"])])
def test_only_a_full_raise_reopens_the_betting(betting, all_in, raises):
    hand = play(with_a_big_pot([900, all_in, 900], betting), "bet 100, all-in, call")
    assert legal(hand) == ["fold", f"call {all_in - 100}", *raises]


@in_both
@pytest.mark.parametrize(("all_in", "raises"), [(9, []), (10, ["raise to 20-900"])])
def test_a_player_who_checked_may_raise_only_a_full_bet(betting, all_in, raises):
    hand = play(with_a_big_pot([900, all_in, 900], betting), "check, all-in, call")
    assert legal(hand) == ["fold", f"call {all_in}", *raises]


@in_both
def test_short_all_ins_add_up_to_reopen_the_betting_for_those_who_face_a_full_raise(betting):
    hand = play(with_a_big_pot([900, 140, 900, 200, 900], betting), "bet 100, all-in, call, all-in, call")
    assert legal(hand) == ["fold", "call 100", "raise to 300-900"]
    assert legal(play(hand, "call")) == ["fold", "call 60"]


@in_both
def test_a_big_blind_who_has_not_acted_may_raise_a_short_all_in(betting):
    hand = play(dealt([40, 40, 14], betting=betting), "all-in, call")
    assert legal(hand) == ["fold", "call 4", "raise to 24-40"]


@in_both
def test_against_nothing_but_all_ins_the_last_player_may_only_call_or_fold(betting):
    assert legal(play(with_a_big_pot([300, 900], betting), "all-in")) == ["fold", "call 300"]


# The most.


def test_blinds_of_100_and_200_give_a_pot_raise_to_700():
    assert legal(dealt([9000] * 3, stakes=200, **POT_LIMIT))[-1] == "raise to 400-700"


def test_the_pot_raise_is_to_the_highest_bet_plus_the_pot_plus_the_call():
    hand = dealt([9000] * 3, stakes=200, **POT_LIMIT)
    assert legal(play(hand, "raise to 700"))[-1] == f"raise to 1200-{700 + 1000 + 600}"
    assert legal(play(hand, "call, call"))[-1] == f"raise to 400-{200 + 600 + 0}"
    assert legal(play(hand, "call, fold"))[-1] == f"raise to 400-{200 + 500 + 0}"


def test_the_pot_bet_after_the_draw_is_the_pot():
    hand = after_the_draw([900] * 3, **POT_LIMIT)
    assert legal(hand) == ["check", "bet 10-30"]
    assert legal(play(hand, "bet 30"))[-1] == f"raise to 60-{30 + 60 + 30}"


@pytest.mark.parametrize("blinds", [(30, 9000), (9000, 150), (30, 50)])
def test_before_the_draw_short_blinds_count_as_full(blinds):
    hand = dealt([*blinds, 9000, 9000], stakes=200, **POT_LIMIT)
    assert legal(hand) == ["fold", "call 200", "raise to 400-700"]


def test_after_the_draw_short_blinds_count_as_what_they_were():
    hand = play(dealt([30, 9000, 9000], stakes=200, **POT_LIMIT), "call, check, pat, pat, pat")
    assert legal(hand) == ["check", "bet 200-430"]


def test_the_least_bet_is_allowed_even_when_the_pot_is_smaller():
    assert legal(dealt([100, 100], ante=1, **POT_LIMIT)) == ["check", "bet 10"]


def test_an_all_in_for_more_than_the_pot_is_refused():
    assert refusal(play, dealt([36] * 3, **POT_LIMIT), "all-in") == (
        "The limit doesn't allow all your chips. You can fold, call 10, or raise to anything from 20 to 35."
    )
    assert did(play(dealt([35] * 3, **POT_LIMIT), "all-in"), "raise") == [(C, 35)]


def test_in_no_limit_the_most_is_the_whole_stack():
    assert legal(dealt([100, 100, 2000], **NO_LIMIT))[-1] == "raise to 20-2000"


@pytest.mark.parametrize("words", ["raise to -50", "raise to 0", "raise to 19", "raise to 1501", "raise"])
def test_a_bad_or_missing_amount_is_refused_with_the_legal_range(words):
    assert refusal(play, dealt([1500] * 3, **NO_LIMIT), words).endswith(
        ". You can fold, call 10, or raise to anything from 20 to 1,500."
    )


@in_both
def test_the_default_buy_in_is_100_big_blinds_or_the_whole_wallet_if_less(betting):
    assert Game(betting=betting).join(A).table.seat(A).stack == 1000
    assert Game(stakes=50, betting=betting).join(A).table.seat(A).stack == WALLET


# No limit with an ante of 5.


def test_an_all_in_wins_when_the_other_folds():
    assert stacks(play(dealt([100, 100], **ANTES), "all-in, fold")) == [105, 95]


def test_a_raise_beyond_the_other_stack_is_called_for_less_and_the_rest_goes_back():
    hand = play(dealt([1000, 130], **ANTES), "bet 50, raise to 100, raise to 150, call")
    assert hand.phase is Phase.DRAW
    assert [(player.paid, player.stack) for player in hand.players] == [(5 + 125, 870), (5 + 125, 0)]
    assert did(hand, "return") == [(A, 25)]


def test_an_all_in_under_the_least_raise_is_accepted():
    hand = play(dealt([200, 34], **ANTES), "bet 22, all-in")
    assert did(hand, "raise") == [(B, 29)]
    assert legal(hand) == ["fold", "call 7"]


def test_a_short_all_in_leaves_the_bettor_and_the_caller_only_a_call_or_a_fold():
    hand = play(dealt([500, 500, 135], **ANTES), "bet 100, call, all-in")
    assert did(hand, "raise") == [(C, 130)]
    assert legal(hand) == legal(play(hand, "call")) == ["fold", "call 30"]


def test_an_all_in_is_answered_before_the_draw():
    hand = play(dealt([2000, 1885], **ANTES), "bet 120, all-in")
    assert (hand.phase, hand.actor.id) == (Phase.FIRST_ROUND, A)
    assert legal(hand) == ["fold", "call 1760"]
