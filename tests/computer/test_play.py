from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from bot.computer import strategy
from bot.computer.advice import Turn
from bot.computer.replay import learn
from bot.computer.skills import decide
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES
from bot.poker.hand.moves import Call, Check, Draw, Fold, Raise
from bot.poker.hand.play import deal
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Holding, Player, Secrets
from tests.poker.kit import STRUCTURES, cards, checked_down, dealt, play

LEVELS = ["easy", "normal", "expert"]
JUNK = "9s 7h 5d 3c 2s"


def moves(level, held, before="", seats=6, stack=400, reads=None, **rules):
    """What the player to act does with these cards, over 200 tries."""
    hand = dealt([stack] * seats, **rules)
    hand = play(hand, before) if before else hand
    holding, random = replace(hand.secrets.holdings[hand.turn], cards=cards(held)), Random(1)
    return Counter(decide(level, replace(hand, secrets=Secrets()), holding, random, reads or {}) for _ in range(200))


def assert_draws(level, draws, thrown):
    """The expert may keep more, as a disguise."""
    assert Draw(cards(thrown)) in draws
    assert all({*draw.discards} <= {*cards(thrown)} for draw in draws) if level == "expert" else len(draws) == 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("held", "thrown"),
    [("Ks Kd 9h 6c 2d", "9h 6c 2d"), ("Js Jd 4h 4c Ad", "Ad"), ("Qs 9s 5s 3s Kd", "Kd"), ("9s 8d 7h 6c 5d", "")],
)
def test_every_level_draws_sensibly(level, held, thrown):
    assert_draws(level, moves(level, held, "call, call, check", seats=3), thrown)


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


@pytest.mark.parametrize("game", ["high", "deuces-wild"])
def test_with_several_draws_and_rivals_the_expert_draws_naturally(game):
    table = {"seats": 3, "game_name": game, "draws": 3}
    for held in ("Ks Kd 9h 6c 3d", "7s 7d 7h Kc 3d", "Js 9h 7d 5c 3s"):
        assert moves("expert", held, "call, call, check", **table) == moves("easy", held, "call, call, check", **table)


def test_every_game_has_a_strategy_and_together_they_are_small():
    games = [Rules(betting=b, game_name=game, draws=draws) for b in STRUCTURES for game in GAMES for draws in (1, 2, 3)]
    names = {strategy.name(rules, stacks) for rules in games for stacks in ([50] * 2, [400] * 2, [400] * 3)}
    wanted = {f"{name}.strategy" for name in names} | {f"{strategy.load(name).hands_name}.hands" for name in names}
    assert {file.name for file in strategy.FOLDER.iterdir()} == wanted
    assert sum(file.stat().st_size for file in strategy.FOLDER.iterdir()) < 8_000_000


def test_the_expert_calls_a_short_all_in_with_aces():
    assert Fold() not in moves("expert", "As Ad 9h 6c 2d", "all-in", seats=2, stack=130, betting="no-limit")


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_pair_calls_the_last_few_chips_of_a_big_pot(level):
    before = "raise 100, call, draw 3, draw 3, all-in"
    assert set(moves(level, "7s 7h Js 5d 3c", before, seats=2, stack=105, betting="no-limit")) == {Call()}


def test_the_expert_does_not_fold_three_aces_to_one_bet_from_a_pat_hand():
    assert Fold() not in moves(
        "expert", "As Ad Ah 6c 2d", "raise, fold, fold, fold, fold, call, draw 2, pat, check, bet"
    )


@pytest.mark.parametrize("betting", STRUCTURES)
@pytest.mark.parametrize("before", ["call, check", "call, check, pat", "call, check, draw 3"])
def test_nobody_breaks_a_full_house(betting, before):
    for level in LEVELS:
        assert set(moves(level, "7s 7d 7h 2c 2d", before, seats=2, betting=betting)) == {Draw(())}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("game", "held", "thrown"),
    [
        ("deuces-wild", "2s Kd Kh 8c 4d", "8c 4d"),
        ("ace-to-five", "Kd 6h 4c 3d As", "Kd"),
        ("ace-to-five", "5h 4h 3h 2h Ah", ""),
        ("deuce-to-seven", "As 7h 4c 3d 2s", "As"),
    ],
)
def test_every_level_draws_to_the_game(level, game, held, thrown):
    assert_draws(level, moves(level, held, "call, check", seats=2, game_name=game), thrown)


def test_the_expert_learns_to_call_someone_who_is_always_all_in():
    table, reads = {"seats": 2, "stack": 1000, "betting": "no-limit"}, {}
    assert set(moves("expert", "9s 9d Ah 6c 2d", "all-in", **table)) == {Fold()}
    for _ in range(15):
        reads = learn(play(dealt([1000, 1000], betting="no-limit"), "all-in, fold"), reads)
    assert set(moves("expert", "9s 9d Ah 6c 2d", "all-in", reads=reads, **table)) == {Call()}
    assert set(moves("expert", JUNK, "all-in", reads=reads, **table)) == {Fold()}


def test_the_expert_stops_bluffing_someone_who_always_calls():
    before, reads = "raise, call, draw 3, draw 1, check", {}
    assert Raise(20) in moves("expert", JUNK, before, seats=2)
    for _ in range(15):
        reads = learn(checked_down(play(dealt([400, 400]), f"{before}, bet")), reads)
    assert set(moves("expert", JUNK, before, seats=2, reads=reads)) == {Check()}


@pytest.mark.parametrize("betting", STRUCTURES)
@pytest.mark.parametrize(
    ("blinds", "stacks"),
    [([10, 0, 0, 0], [1000] * 4), ([5, 10, 0, 10], [1000] * 4), ([5, 10, 0, 0], [1, 6, 1000, 1000])],
    ids=["a dead small blind", "a newcomer's blind", "short blinds"],
)
def test_odd_blinds_do_not_scare_off_a_good_hand(betting, blinds, stacks):
    players = [Player(seat, seat, "", stack, stack) for seat, stack in enumerate(stacks)]
    hand, random = deal(1, Rules(betting=betting), players, blinds, DECK), Random(1)
    for level, held in product(["normal", "expert"], ["As Ad 9h 6c 2d", "8s 8d 4h 4c 2d"]):
        assert Fold() not in {decide(level, hand, Holding(cards(held)), random) for _ in range(50)}


def test_a_bet_that_the_expert_would_never_make_is_not_taken_for_a_monster():
    hand = play(dealt([400, 400]), "raise, call, draw 3, pat, bet")
    assert Turn(hand, Holding(cards("Qs Qd Qh 4c 4d"))).advice().chance > 0.9
