"""Random hands against PokerKit. For the long run: make oracle"""

from collections import Counter
from itertools import count, dropwhile
from random import Random

import pytest

from bot.poker.hand import betting
from bot.poker.hand.play import act
from bot.poker.hand.state import Phase
from tests.poker.kit import ORACLE_HANDS, STRUCTURES, stacks
from tests.poker.oracle import Oracle, our_hand, random_setup


def play_both(seed, structure, draws):
    """Play one hand on both engines, comparing them before every move."""
    random = Random(seed)
    setup = random_setup(random, structure, draws)
    hand, oracle = our_hand(setup), Oracle(setup)
    while oracle.actor is not None:
        assert (hand.over, hand.actor.id, hand.phase is Phase.DRAW) == (
            False,
            oracle.actor,
            oracle.drawing,
        ), seed
        assert [player.stack for player in hand.players] == oracle.state.stacks, seed
        if not oracle.drawing:
            options = betting.legal(hand)
            assert (options.call, options.raises) == (oracle.call, oracle.raises), seed
        move = oracle.random_move(random)
        hand = act(hand, hand.actor.id, move, tuple)
        oracle.play(move)
    assert hand.over, seed
    return hand, oracle


def features(hand):
    return {
        f"{len(hand.players)} players": True,
        "antes" if hand.rules.ante else "blinds": True,
        "showdown" if hand.shown else "no showdown": True,
        "all-in": any(event.all_in for event in hand.log),
        "all-in bet or raise": any(event.all_in and event.verb in ("bet", "raise") for event in hand.log),
        "bet after the draw": "bet" in dropwhile("draw".__ne__, (event.verb for event in hand.log)),
        "side pots": len(hand.pots) > 1,
    }


@pytest.mark.filterwarnings("ignore:Returning reserved")  # PokerKit keeps a deck of its own, which we do not use.
@pytest.mark.parametrize(("draws", "share"), [(1, 1), (2, 1 / 4), (3, 1 / 4)])
@pytest.mark.parametrize("structure", STRUCTURES)
def test_random_hands_agree_with_pokerkit_move_by_move(structure, draws, share):
    compared, seen, seeds = 0, Counter(), count()
    while compared < share * ORACLE_HANDS:
        hand, oracle = play_both(seed := next(seeds), structure, draws)
        if any(pot.chips % len(pot.shares) for pot in hand.pots):
            continue  # PokerKit merges pots, and gives all the odd chips to one winner.
        assert stacks(hand) == oracle.state.stacks, seed
        compared += 1
        seen.update(features(hand))
    print(
        f"{structure}, {draws} draws: {compared:,} hands compared of {seed + 1:,} played: {dict(sorted(seen.items()))}"
    )
    assert len(+seen) == 15, "the hands should include every table size and feature"
