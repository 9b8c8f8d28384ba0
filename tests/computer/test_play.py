from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.computer import strategy
from bot.computer.classes import CLASSES, COUNTS, GRADES
from bot.computer.skills import decide
from bot.poker.hand.moves import Call, Check, Draw, Fold, Raise
from bot.poker.hand.state import Secrets
from tests.poker.kit import cards, dealt, play

LEVELS = ["easy", "normal", "expert"]
JUNK = "9s 7h 5d 3c 2s"


def moves(level, held, before="", seats=6, stack=400, **rules):
    """What the player to act does with these cards, over 200 tries."""
    hand = dealt([stack] * seats, **rules)
    hand = play(hand, before) if before else hand
    holding, random = replace(hand.secrets.holdings[hand.turn], cards=cards(held)), Random(1)
    return Counter(decide(level, replace(hand, secrets=Secrets()), holding, random) for _ in range(200))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("held", "thrown"),
    [("Ks Kd 9h 6c 2d", "9h 6c 2d"), ("Js Jd 4h 4c Ad", "Ad"), ("Qs 9s 5s 3s Kd", "Kd"), ("9s 8d 7h 6c 5d", "")],
)
def test_every_level_draws_sensibly(level, held, thrown):
    assert set(moves(level, held, "call, call, check", seats=3)) == {Draw(cards(thrown))}


def test_easy_limps_with_aces_and_often_with_nothing():
    assert set(moves("easy", "As Ad 9h 6c 2d")) == {Call()}
    assert set(moves("easy", JUNK)) == {Call(), Fold()}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_nines_fold_under_the_gun_and_raise_on_the_button(level):
    assert set(moves(level, "9s 9d Jh 6c 2d")) == {Fold()}
    assert set(moves(level, "9s 9d Jh 6c 2d", "fold, fold, fold")) == {Raise(20)}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_jacks_or_better_is_opened_only_with_openers(level):
    table = {"seats": 2, "ante": 1, "openers": True}
    assert set(moves(level, "Ts Td Ah 6c 2d", "check", **table)) == {Check()}
    assert set(moves(level, "Js Jd Ah 6c 2d", "check", **table)) == {Raise(10)}


def test_a_short_stack_goes_all_in_rather_than_raise_most_of_it():
    assert set(moves("normal", "As Ad 9h 6c 2d", stack=60, betting="no-limit")) == {Raise(60)}


def test_a_huge_all_in_is_called_only_by_a_strong_hand():
    table = {"stack": 1000, "betting": "no-limit"}
    assert set(moves("normal", "Ks Kd 9h 6c 2d", "all-in", **table)) == {Fold()}
    assert set(moves("normal", "8s 8d 8h 6c 2d", "all-in", **table)) == {Call()}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_missed_draw_sometimes_bluffs_one_player(level):
    assert moves(level, JUNK, "raise, fold, call, draw 3, draw 1, check", seats=3)[Raise(20)] > 20


def test_the_expert_does_not_bluff_into_a_player_who_is_all_in():
    hand = play(dealt([20, 400, 400]), "raise, call, call, draw 3, draw 3, draw 1, check")
    holding, random = replace(hand.secrets.holdings[hand.turn], cards=cards(JUNK)), Random(1)
    assert {decide("expert", hand, holding, random) for _ in range(100)} == {Check()}


def test_heads_up_the_expert_disguises_three_of_a_kind():
    draws = moves("expert", "7s 7d 7h Kc 2d", "raise, call, draw 3", seats=2)
    assert draws[Draw(cards("2d"))] > 50


def test_the_strategy_was_trained_for_these_classes():
    trained = strategy.load()
    assert sum(trained.dealt) == 2_598_960
    assert {len(mix) for mix in trained.mixes.values()} == {3 * CLASSES, COUNTS * CLASSES, 3 * GRADES}
    assert strategy.FILE.stat().st_size < 5_000_000
