"""The draw, and the marks that lead up to it."""

import pytest

from bot.poker.hand.moves import Confirm, Draw, Mark
from bot.poker.hand.play import act, move_for
from bot.poker.hand.state import Phase
from bot.poker.refusal import Stale
from tests.poker.kit import A, B, C, D, at_the_draw, cards, dealt, did, held, play, refusal

HANDS = ["Ks Kd Th 7c 3s", "Qs Qd 9h 6c 2s"]
TOP = "As Ah Ad Ac Js Jh"


def pick(hand, player, *moves):
    for move in moves:
        hand = act(hand, player, move, tuple)
    return hand


def holding(hand, player):
    return hand.secrets.holdings[hand.position(player)]


def test_the_draw_goes_clockwise_from_the_first_player_still_in():
    hand = play(dealt([100] * 4), "call, call, fold, check, draw 1, draw 2, draw 3")
    assert did(hand, "draw") == [(B, 1), (C, 2), (D, 3)]


def test_each_player_is_served_before_the_next_from_the_top_with_no_burn_card():
    hand = play(at_the_draw([100, 100], HANDS, TOP), "throw 7c 3s")
    assert held(hand, A) == cards("As Ah Ks Kd Th")
    assert held(play(hand, "throw 2s"), B) == cards("Qs Qd Ad 9h 6c")


def test_all_in_players_draw_too():
    assert did(play(at_the_draw([10, 10]), "draw 2, draw 3"), "draw") == [(A, 2), (B, 3)]


def test_there_is_no_draw_when_one_player_remains():
    hand = play(dealt([100] * 3), "fold, fold")
    assert hand.over
    assert did(hand, "draw") == []


@pytest.mark.parametrize("count", range(6))
def test_a_player_draws_none_to_five_and_the_number_is_public(count):
    before = at_the_draw([100, 100])
    after = play(before, f"draw {count}")
    assert len(held(after, A)) == 5
    assert len({*held(after, A)} - {*held(before, A)}) == after.players[0].drew[0] == count


def test_when_the_deck_runs_out_the_rest_is_dealt_and_then_the_shuffled_muck():
    start = play(dealt([100] * 8), "fold, call, call, call, call, call, call, check")
    hand, shuffled = play(start, "draw 5, draw 5"), []

    def shuffle(muck):
        shuffled.extend(sorted(muck))
        return tuple(shuffled)

    hand = play(hand, "draw 5", shuffle)
    assert shuffled == sorted(held(start, C) + held(start, A) + held(start, B))
    assert {*held(hand, D)} == {*start.secrets.deck[-2:], *shuffled[:3]}


@pytest.mark.parametrize("last_card", [True, False])
@pytest.mark.parametrize("shuffle", [tuple, lambda muck: muck[::-1]], ids=["in order", "reversed"])
def test_eight_players_each_draw_five_and_nobody_gets_back_a_discard(last_card, shuffle):
    start = at_the_draw([100] * 8, last_card=last_card)
    hand = play(start, ", ".join(["draw 5"] * 8 + ["check"] * 8), shuffle)
    assert len({card for shown in hand.shown for card in shown.cards}) == 40
    assert all({*shown.cards}.isdisjoint(held(start, shown.player)) for shown in hand.shown)


def test_the_last_card_of_the_deck_is_dealt_by_default():
    start = at_the_draw([100] * 8)
    assert start.secrets.deck[-1] in held(play(start, "draw 5, draw 5, draw 2"), C)


def test_by_house_rule_the_last_card_is_shuffled_into_the_new_deck_instead():
    start = at_the_draw([100] * 8, last_card=False)
    *_, next_to_last, last = start.secrets.deck
    hand = play(start, "draw 5, draw 5, draw 2")
    assert next_to_last in held(hand, C)
    assert last not in held(hand, C)
    assert last in hand.secrets.deck


def test_by_house_rule_a_player_draws_at_most_three():
    hand = at_the_draw([100, 100], most_drawn=3)
    assert "at most 3" in refusal(play, hand, "draw 4")
    assert did(play(hand, "draw 3"), "draw") == [(A, 3)]


def test_a_card_that_is_not_held_cannot_be_thrown():
    assert "don't hold `A♠`" in refusal(play, at_the_draw([100, 100], HANDS), "throw 3s As")


def test_nobody_draws_twice():
    hand = play(at_the_draw([100, 100]), "draw 1")
    assert "already drawn" in refusal(pick, hand, A, Draw(()), kind=Stale)


def test_marking_works_from_the_deal_on_and_shows_nothing_to_the_table():
    start = dealt([100, 100])
    hand = pick(start, A, Mark(4, True), Mark(2, True), Mark(3, True), Mark(4, False))
    assert holding(hand, A).marks == (2, 3)
    assert (hand.log, hand.players) == (start.log, start.players)


def test_a_repeated_mark_does_nothing():
    hand = pick(dealt([100, 100]), A, Mark(4, True), Confirm((4,)))
    assert pick(hand, A, Mark(4, True), Mark(0, False)) == hand


def test_a_mark_that_would_make_an_illegal_draw_is_refused():
    hand = pick(dealt([100, 100], most_drawn=3), A, Mark(0, True), Mark(1, True), Mark(2, True))
    assert "at most 3" in refusal(pick, hand, A, Mark(3, True))


@pytest.mark.parametrize("position", [-1, 5])
def test_only_the_five_cards_can_be_marked(position):
    assert "five cards" in refusal(pick, dealt([100, 100]), A, Mark(position, True))


def test_confirming_early_queues_the_draw_until_the_players_turn():
    hand = pick(dealt([100, 100], HANDS, TOP), B, Mark(4, True), Confirm((4,)))
    hand = play(hand, "call, check")
    assert did(hand, "draw") == []
    hand = play(hand, "draw 2")
    assert (holding(hand, B).thrown, holding(hand, B).fresh) == (("2s",), ("Ad",))
    assert hand.phase is Phase.LATER_ROUND


def test_queued_draws_are_served_as_soon_as_the_betting_ends():
    hand = pick(pick(dealt([100, 100], HANDS), B, Confirm(())), A, Draw(("3s",)))
    assert did(play(hand, "call, check"), "draw") == [(A, 1), (B, 0)]


def test_a_queued_draw_can_be_changed():
    hand = pick(at_the_draw([100, 100], HANDS), B, Draw(("2s",)), Draw(("9h", "6c")))
    assert holding(play(hand, "pat"), B).thrown == ("9h", "6c")


def test_changing_a_mark_unqueues_the_draw():
    hand = play(pick(at_the_draw([100, 100]), B, Confirm(()), Mark(0, True)), "pat")
    assert (hand.phase, hand.actor.id) == (Phase.DRAW, B)


def test_a_player_who_queues_a_draw_and_folds_draws_nothing():
    hand = play(pick(dealt([100] * 3), C, Confirm(())), "fold, call, check, pat, pat")
    assert did(hand, "draw") == [(A, 0), (B, 0)]


def test_nobody_draws_to_marks_that_they_did_not_see():
    hand = pick(at_the_draw([100, 100]), A, Mark(3, True), Mark(4, True))
    assert "marks have changed" in refusal(pick, hand, A, Confirm((4,)), kind=Stale)


def test_out_of_time_the_marked_cards_are_drawn():
    hand = move_for(pick(at_the_draw([100, 100], HANDS, TOP), A, Mark(4, True)), tuple, timed_out=True)
    assert held(hand, A) == cards("Ks Kd As Th 7c")
    assert did(move_for(hand, tuple, timed_out=True), "draw") == [(A, 1), (B, 0)]
