"""Jacks or better, with an ante of 2 and bets of 10."""

import pytest

from bot.poker.hand.state import Phase
from bot.poker.table.moves import Close, Ending, Leave, Stop
from tests.poker.kit import PAUSE, STRUCTURES, WALLET, A, B, C, D, Game, button, dealt, did, legal, play, pots, refusal

RULES = {"ante": 2, "openers": True}
JACKS, TENS, NOTHING = "Js Jh 4c 3c 2d", "Ts Th Ac Kc Qd", "9s 8h 6d 4d 2h"
NO_OPENERS = "You need a pair of jacks or better to open. Check instead."


def passed_out(stacks=(100, 100, 100), **rules):
    """Nobody has opened. The next hand goes B, C, A."""
    return Game(stacks, **RULES, **rules).deal().play("check, check, check")


def wallets(game):
    return [game.wallet(player) - WALLET for player in (A, B, C)]


@pytest.mark.parametrize("betting", STRUCTURES)
@pytest.mark.parametrize(
    "cards", [JACKS, "As Ah 4c 3c 2d", "3s 3h 2c 2d 4d", "2s 2h 2c 3d 4d", "5s 4h 3c 2d Ad", "7c 5c 4c 3c 2c"]
)
def test_a_pair_of_jacks_or_any_better_hand_may_open(cards, betting):
    assert did(play(dealt([100, 100], [cards], betting=betting, **RULES), "bet 10"), "bet") == [(A, 10)]


@pytest.mark.parametrize("betting", STRUCTURES)
@pytest.mark.parametrize("words", ["bet 10", "all-in"])
@pytest.mark.parametrize("cards", [TENS, NOTHING, "As Ks Qs Js 9h"])
def test_a_lesser_hand_may_not_open(cards, words, betting):
    assert refusal(play, dealt([12, 100], [cards], betting=betting, **RULES), words) == NO_OPENERS


def test_a_check_does_not_free_the_next_player_from_needing_openers():
    assert refusal(play, dealt([100, 100], [JACKS, TENS], **RULES), "check, bet") == NO_OPENERS


def test_once_the_pot_is_opened_anyone_may_call_or_raise():
    hand = play(dealt([100] * 3, [NOTHING, JACKS, TENS], **RULES), "check, bet, call, raise")
    assert (did(hand, "call"), did(hand, "raise")) == ([(C, 10)], [(A, 20)])


def test_the_second_round_needs_no_openers_and_may_be_checked_down():
    hand = play(dealt([100, 100], [JACKS, NOTHING], **RULES), "bet, call, pat, pat, check")
    assert did(play(hand, "bet"), "bet")[-1] == (B, 20)
    assert play(hand, "check").won(A) == 24


def test_the_opener_may_break_the_openers_and_still_win():
    hand = dealt([100, 100], ["Js Jh 9h 5h 3h", "Ts Td Ac Kc Qd"], top="2h", **RULES)
    assert play(hand, "bet, call, throw Js, pat, check, check").won(A) == 24


def test_what_is_offered_ignores_the_cards():
    assert legal(dealt([100, 100], [JACKS], **RULES)) == ["check", "bet 10"]
    assert legal(dealt([100, 100], [NOTHING], **RULES)) == ["check", "bet 10"]


def test_if_nobody_opens_there_is_no_draw_and_nothing_is_shown_won_or_lost():
    game = passed_out()
    assert game.hand.over
    assert (did(game.hand, "draw"), game.hand.shown, game.hand.pots) == ([], (), ())
    assert (game.change.nets, game.change.transfers) == ({}, [])


def test_if_nobody_opens_the_pot_stays_the_button_moves_and_everyone_antes_again():
    hand = passed_out().wait(PAUSE).hand
    assert (hand.pot, button(hand)) == (12, A)
    assert [player.stack for player in hand.players] == [96] * 3


def test_the_pot_grows_for_as_long_as_nobody_opens():
    assert passed_out().deal().play("check, check, check").deal().hand.pot == 18


def test_the_carried_pot_joins_the_next_main_pot():
    game = passed_out([100, 9, 100]).deal([JACKS, TENS, NOTHING]).play("all-in, raise, call").check_down()
    assert pots(game.hand) == [6 + 3 * 7, 2 * 10]
    assert (game.hand.won(B), game.hand.won(C)) == (27, 20)


def test_the_carried_pot_counts_in_winnings_once_it_is_won_and_is_then_gone():
    game = passed_out().deal([JACKS]).play("bet, fold, fold")
    assert game.change.nets == {A: -4, B: 8, C: -4}
    assert game.deal().hand.pot == 6


def test_the_carried_pot_counts_toward_the_pot_limit():
    assert legal(passed_out(betting="pot-limit").deal().hand) == ["check", "bet 10-12"]


@pytest.mark.parametrize("short", [1, 2])
def test_openers_are_waived_when_an_ante_puts_anyone_all_in(short):
    hand = dealt([100, 100, short], [NOTHING], **RULES)
    assert did(play(hand, "bet"), "bet") == [(A, 10)]
    assert play(hand, "check, check").phase is Phase.DRAW


def test_openers_are_not_waived_for_a_stack_with_a_chip_left():
    assert refusal(play, dealt([100, 100, 3], [NOTHING], **RULES), "bet") == NO_OPENERS


def test_a_leavers_ante_stays_in_the_carried_pot_and_is_lost_when_it_is_won():
    game = passed_out().do(C, Leave()).deal([JACKS]).play("bet, fold")
    assert game.hand.pot == 10
    assert sorted(game.change.nets.values()) == [-4, -2, 6]
    assert (game.wallet(C), game.ledger["table", C]) == (WALLET + 98, 0)


def test_a_leaver_who_returns_pays_for_a_whole_new_stack():
    game = passed_out().do(C, Leave()).join(C, 50)
    assert (game.wallet(C), game.table.seat(C).stack, game.deal().hand.pot) == (WALLET + 98 - 50, 50, 12)


def test_a_newcomer_may_win_the_carried_pot():
    game = (
        passed_out()
        .join(D)
        .deal([TENS, NOTHING, "8s 7h 5d 4h 2s", JACKS])
        .play("check, check, check, bet, fold, fold, fold")
    )
    assert game.change.nets == {A: -4, B: -4, C: -4, D: 12}


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.do(A, Stop()),
        lambda game: game.do(A, Leave()).do(B, Leave()),
        lambda game: game.do(A, Leave()).wait(3600),
        lambda game: game.deal([JACKS]).play("bet").do(None, Close(Ending.CHANNEL_LOST)),
        lambda game: game.deal().do(A, Stop()).play("check, check"),
    ],
    ids=["stopped", "deserted", "idle", "void", "stopped during another hand that nobody opens"],
)
def test_if_the_game_ends_the_carried_pot_goes_back_to_those_who_paid_it_even_if_they_have_left(end):
    game = end(passed_out().do(C, Leave()))
    assert game.table.closed
    assert wallets(game) == [100, 100, 100]
