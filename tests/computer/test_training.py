from random import Random

import numpy as np
import pytest

from bot.computer import strategy
from bot.computer.classes import CLASSES, COUNTS, GRADES
from bot.computer.odds import outcomes
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import HIGH
from bot.poker.hand.rules import Rules
from tests.poker.kit import cards, dealt, play
from training.arena import STYLES, duplicate
from training.deck import RANKINGS, evaluate, finishes, numbers
from training.mistakes import FLAWS, flawed
from training.solver import Solver
from training.tree import BIG_BLIND, FIRST, SECOND

WORDS = {"f": "fold", "r": "raise"}


def followed(hand, line):
    for move in line:
        hand = play(hand, WORDS.get(move, "call" if hand.actor.bet < hand.high else "check"))
    return hand


def test_arrays_rank_hands_as_the_rules_do():
    random = Random(1)
    hands = [tuple(random.sample(DECK, 5)) for _ in range(3000)]
    assert [RANKINGS[at] for at in evaluate(np.array([numbers(hand) for hand in hands]))] == list(map(HIGH.rank, hands))


@pytest.mark.parametrize("count", range(6))
def test_the_counter_draws_by_the_exact_odds(count):
    held = cards("9c 8c 7c 6c 9d")
    exact, chances = outcomes(HIGH, held[: 5 - count], held), finishes(held, held[: 5 - count])
    by_category = np.bincount([category for category, _ in RANKINGS], chances) * sum(exact.values())
    assert list(by_category) == pytest.approx([exact.get(category, 0) for category in range(9)])


def test_every_line_of_the_tree_costs_what_the_rules_say():
    for line in FIRST.folds:
        hand = followed(dealt([400, 400]), line)
        assert hand.won(1) - hand.players[0].paid == 10 * FIRST.sign(line, BIG_BLIND) * FIRST.matched(line)
    for early in FIRST.calls:
        drawn = play(followed(dealt([400, 400]), early), "pat, pat")
        for late in SECOND.folds + SECOND.calls:
            hand = followed(drawn, late)
            assert hand.over
            assert hand.pot == 20 * (FIRST.matched(early) + SECOND.matched(late))


@pytest.fixture(scope="module")
def solver():
    """In this game two classes are dealt, and no draw changes either."""
    meetings, draws = np.zeros((CLASSES, CLASSES)), np.zeros((COUNTS, CLASSES, GRADES))
    meetings[:2, :2], draws[:, 0, 0], draws[:, 1, 1] = 0.25, 1, 1
    solver = Solver(meetings, draws)
    for done in range(1, 11):
        solver.improve(done % 2, solver.reach(1 - done % 2), done**2)
    return solver


def test_the_solver_learns_to_fold_the_worst_hand_and_not_the_best(solver):
    mixes = dict(solver.strategy())
    worst_folds, best_folds = mixes["r"][0, :2]
    assert best_folds < 0.2 < worst_folds
    assert mixes.keys() == strategy.load().mixes.keys()


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_changes_the_mixes_and_leaves_them_whole(solver, flaw):
    sound, player = (flawed(solver, each, np.full(CLASSES, 3)) for each in (lambda moves, mix: mix, flaw))
    assert not np.allclose(player.second.decisions["r"].mix, sound.second.decisions["r"].mix)
    for decision in *player.first.decisions.values(), *player.counts, *player.second.decisions.values():
        assert np.allclose(decision.mix.sum(0), 1)


def test_a_blend_of_players_is_told_apart_by_their_draws(solver):
    players = [flawed(solver, FLAWS[count], np.full(CLASSES, count)).reach(BIG_BLIND) for count in (0, 1)]
    blend = solver.blend(BIG_BLIND, players, [0.25, 0.75])
    assert np.allclose(blend.first["rf"], 0.25 * players[0].first["rf"] + 0.75 * players[1].first["rf"])
    for count, player in enumerate(players):
        assert np.allclose(blend.second["r"][0, count, :, :2], player.second["r"][0, count, :, :2], atol=0.01)


def test_duplicate_deals_cancel_when_a_style_plays_itself():
    assert set(duplicate(STYLES["normal"], STYLES["normal"], 6, Rules(), 120, Random(1))) == {0}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_better_levels_beat_easy(level):
    assert sum(duplicate(STYLES[level], STYLES["easy"], 2, Rules(), 2000, Random(1))) > 0
