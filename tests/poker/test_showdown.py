"""Who shows, and who is paid what."""

from bot.poker.hand.state import Shown
from tests.poker.kit import A, B, C, D, at_the_draw, cards, checked_down, dealt, play, pots, stacks

ACES, KINGS, QUEENS, JACKS = "As Ah 9d 5c 2s", "Ks Kh 9c 5d 2h", "Qs Qh 9s 5h 2d", "Js Jh 9h 5s 2c"
EQUAL = ["Ad Kd 8d 7d 3c", "Ac Kc 8c 7c 3h", "Ah Kh 8h 7h 3d"]
WORST = "7s 6s 4s 3s 2h"


def test_the_best_hand_wins():
    assert stacks(checked_down(dealt([100] * 3, [KINGS, ACES, QUEENS]))) == [90, 120, 90]


def test_the_showdown_is_between_the_hands_as_drawn():
    hand = play(at_the_draw([100, 100], [ACES, KINGS], top="Kd"), "pat, throw 2h, check, check")
    assert stacks(hand) == [90, 110]


def test_equal_hands_split_the_pot():
    assert stacks(checked_down(dealt([100] * 3, [EQUAL[0], WORST, EQUAL[1]]))) == [105, 90, 105]


def test_every_hand_that_reaches_showdown_is_shown_but_no_folded_hand_or_discard():
    hand = dealt([100] * 3, [ACES, KINGS, QUEENS], top="3c")
    assert play(hand, "fold, call, check, pat, throw 2h, check, check").shown == (
        Shown(A, cards(ACES)),
        Shown(B, cards("Ks Kh 9c 5d 3c")),
    )


def test_a_folded_hand_is_not_paid_and_an_uncontested_winner_is_not_shown():
    hand = play(dealt([100, 100], ["As Ah Ad Ac 2s", WORST], ante=5), "check, bet, fold")
    assert (stacks(hand), hand.shown) == ([95, 105], ())


def test_an_all_in_keeps_its_claim():
    hand = dealt([15, 30, 200], [ACES, KINGS, QUEENS])
    hand = play(hand, "raise to 20, all-in, raise to 30, call, pat, pat, pat")
    assert stacks(hand) == [45, 30, 170]


def test_each_all_in_amount_closes_a_pot():
    hand = checked_down(dealt([2, 4, 7, 100], [KINGS, ACES, JACKS, QUEENS], ante=10))
    assert pots(hand) == [8, 6, 6]
    assert [pot.shares for pot in hand.pots] == [{B: 8}, {B: 6}, {D: 6}]


def test_folded_chips_stay_in_the_pots():
    hand = play(at_the_draw([4, 100, 100], [KINGS, ACES, QUEENS]), "pat, pat, pat, check, bet, fold")
    assert [pot.shares for pot in hand.pots] == [{A: 12}, {C: 12}]


def test_each_pot_is_split_by_itself():
    hands = [WORST, *EQUAL[:2], "Qs Js Ts 9s 2d", "Qh Jh Th 9h 2c"]
    hand = checked_down(dealt([1, 100, 100, 100, 1], hands, ante=2))
    assert [pot.shares for pot in hand.pots] == [{B: 3, C: 2}, {B: 2, C: 1}]


def test_odd_chips_go_one_each_clockwise_from_the_buttons_left():
    hand = checked_down(dealt([100] * 4, [WORST, *EQUAL], ante=2))
    assert hand.pots[0].shares == {B: 3, C: 3, D: 2}
