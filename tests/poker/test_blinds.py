"""The button and the forced bets. Stakes are 10, so the blinds are 5/10."""

from random import Random

import pytest

from bot.poker.hand.state import Phase
from bot.poker.table.moves import Deal, Leave, SitOut
from tests.poker.kit import (
    A,
    B,
    C,
    D,
    Game,
    H,
    button,
    checked_down,
    dealt,
    deck,
    did,
    held,
    legal,
    play,
    pots,
    stacks,
)

ACES, KINGS, QUEENS = "As Ah 9d 5c 2s", "Ks Kh 9c 5d 2h", "Qs Qh 9s 5h 2d"


def places(game):
    """Who has the button, the small blind and the big blind."""
    (small, _), (big, _) = did(game.hand, "small blind", "big blind")
    return button(game.hand), small, big


def test_each_player_gets_five_cards_and_the_rest_stay_in_the_deck():
    hand = dealt([100, 100, 100], [ACES, KINGS, QUEENS])
    assert [" ".join(held(hand, player)) for player in (A, B, C)] == [ACES, KINGS, QUEENS]
    assert len(hand.secrets.deck) == 37


def test_the_highest_card_takes_the_first_button():
    game = Game([100, 100, 100])
    game.decks = [deck("Ks Ac 2d")]
    game.do(A, Deal())
    assert button(game.hand) == B
    assert game.table.cut == ((A, "Ks"), (B, "Ac"), (C, "2d"))


def test_players_who_tie_for_the_button_draw_again():
    game = Game([100, 100, 100])
    game.decks = [deck("Ks 2d Kc"), deck("3h 4h As")]
    game.do(A, Deal())
    assert button(game.hand) == C
    assert game.table.cut[3:] == ((A, "3h"), (C, "4h"))


def test_the_small_blind_is_left_of_the_button_and_the_big_blind_next():
    hand = dealt([100] * 4)
    assert button(hand) == D
    assert did(hand, "small blind") == [(A, 5)]
    assert did(hand, "big blind") == [(B, 10)]


def test_the_small_blind_is_half_the_big_rounded_down():
    assert did(dealt([100] * 3, stakes=5), "small blind") == [(A, 2)]


def test_with_an_ante_all_post_it_and_there_are_no_blinds():
    hand = dealt([100] * 3, ante=2)
    assert did(hand, "ante") == [(A, 2), (B, 2), (C, 2)]
    assert hand.pot == 6


def test_of_two_players_the_button_posts_the_small_blind_and_acts_first():
    hand = dealt([100, 100])
    assert did(hand, "small blind") == [(B, 5)]
    assert hand.actor.id == button(hand) == B


def test_of_two_players_the_big_blind_draws_first_and_acts_first_after_the_draw():
    hand = play(dealt([100, 100]), "call, check")
    assert (hand.phase, hand.actor.id) == (Phase.DRAW, A)
    hand = play(hand, "pat, pat")
    assert (hand.phase, hand.actor.id) == (Phase.LATER_ROUND, A)


def test_the_big_blind_moves_to_the_next_player_each_hand():
    game, seen = Game([100] * 3), []
    for _ in range(4):
        seen.append(places(game.deal()))
        game.check_down()
    assert seen == [(C, A, B), (A, B, C), (B, C, A), (C, A, B)]


def test_the_big_blind_passes_over_a_player_who_is_not_dealt_in():
    game = Game([100] * 4).deal().check_down().do(C, SitOut())
    assert places(game.deal()) == (A, B, D)


@pytest.mark.parametrize("gone", [Leave(), SitOut()])
def test_the_small_blind_is_dead_when_the_big_blind_has_gone(gone):
    game = Game([100] * 4).deal().check_down().do(B, gone).deal()
    assert (did(game.hand, "small blind", "big blind"), button(game.hand), game.hand.actor.id) == ([(C, 10)], A, D)
    assert legal(game.play("call, call").hand) == ["check", "raise to 20"]
    assert places(game.check_down().deal()) == (A, C, D)


def test_the_small_blind_is_dead_when_the_big_blind_busts():
    game = Game([100, 10, 100, 100]).deal([ACES, "7s 5h 4d 3c 2c", KINGS, QUEENS]).check_down().deal()
    assert did(game.hand, "small blind", "big blind") == [(C, 10)]


def test_the_button_may_repeat_when_the_small_blind_has_gone():
    assert places(Game([100] * 4).deal().check_down().do(A, Leave()).deal()) == (D, B, C)


def test_nobody_skips_the_big_blind_or_pays_a_blind_twice_running_however_people_come_and_go():
    for seed in range(40):
        game, random = Game([1000] * 5, seed).deal(), Random(seed)
        for _ in range(12):
            last = game.check_down().hand
            for player in random.sample(range(B, H), 2):
                game.do(player, Leave()) if player in game.seated else game.join(player, 50)
            hand = game.join(H, 50).deal().hand if game.seated == [A] else game.deal().hand
            was, big = last.players[last.big_blind], hand.players[hand.big_blind]
            assert big is min(hand.players, key=lambda player: (player.seat - was.seat - 1) % 8)
            if len(hand.players) > 2:
                assert did(hand, "small blind") == [(was.id, 5)] * (was.id in game.dealt_in)


def test_the_big_blind_neither_repeats_nor_skips_when_the_table_shrinks_to_two():
    for leaver, small, big in [(A, B, C), (B, A, C), (C, B, A)]:
        game = Game([100] * 3).deal().check_down().do(leaver, Leave())
        assert places(game.deal()) == (small, small, big)


def test_with_antes_the_button_moves_one_player_on():
    game = Game([100] * 3, ante=1)
    assert [button(game.deal().check_down().hand) for _ in range(4)] == [C, A, B, C]


def test_a_newcomer_is_dealt_into_the_next_hand_and_posts_a_live_big_blind():
    game = Game([100] * 3).deal().join(D)
    assert game.dealt_in == [A, B, C]
    game.check_down().deal()
    assert did(game.hand, "small blind", "big blind") == [(B, 5), (C, 10), (D, 10)]
    assert game.hand.actor.id == D
    assert legal(game.hand) == ["check", "raise to 20"]


def test_a_returning_player_posts_a_big_blind_too():
    game = Game([100] * 5).do(D, SitOut()).deal().check_down().do(D, SitOut()).deal()
    assert did(game.hand, "small blind", "big blind") == [(B, 5), (C, 10), (D, 10)]


def test_a_newcomer_in_the_last_big_blinds_seat_has_the_button_and_posts_a_big_blind():
    game = Game([100] * 3).deal().check_down().do(B, Leave()).join(D).deal()
    assert button(game.hand) == D
    assert did(game.hand, "small blind", "big blind") == [(C, 10), (D, 10)]


def test_a_newcomer_in_the_big_blind_posts_it_only_once():
    game = Game([100] * 4).do(D, SitOut()).deal().check_down().deal().check_down().do(D, SitOut()).deal()
    assert did(game.hand, "small blind", "big blind") == [(C, 5), (D, 10)]


def test_a_newcomer_posts_no_extra_blind_when_only_two_are_dealt_in():
    game = Game([100, 100]).deal().check_down().do(A, Leave()).join(C).deal()
    assert did(game.hand, "small blind", "big blind") == [(C, 5), (B, 10)]


def test_a_newcomer_posts_no_blind_at_an_ante_table():
    assert Game([100] * 3, ante=1).deal().check_down().join(D).deal().hand.pot == 4


def test_a_short_big_blind_is_all_in_and_others_still_pay_the_full_blind():
    hand = dealt([100, 3, 100])
    assert hand.log[-1].all_in
    assert legal(hand) == ["fold", "call 10", "raise to 20"]
    assert legal(play(hand, "call")) == ["fold", "call 5", "raise to 20"]


def test_a_short_blind_wins_only_what_it_matched():
    assert stacks(checked_down(dealt([100, 3, 100], [KINGS, ACES, QUEENS]))) == [104, 9, 90]


def test_a_player_put_all_in_by_the_ante_is_never_asked_to_bet_but_still_draws():
    hand = play(dealt([3, 100, 100], ante=5), "check, check, pat, pat, pat, check, check")
    assert [player for player, _ in did(hand, "check")] == [B, C, B, C]
    assert [player for player, _ in did(hand, "draw")] == [A, B, C]
    assert pots(hand) == [9, 4]


def test_when_the_blinds_put_everyone_all_in_the_hand_goes_straight_to_the_draw():
    hand = dealt([7, 4], [KINGS, ACES])
    assert hand.phase is Phase.DRAW
    assert stacks(play(hand, "pat, pat")) == [3, 8]
