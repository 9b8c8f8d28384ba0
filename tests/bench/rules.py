"""Hands a second, ours against PokerKit, on the same hands and moves: python -m tests.bench.rules

Each engine deals, checks and makes every move, and pays the pots. Choosing the moves is not timed.
"""

import sys
from random import Random
from time import process_time

from bot.poker.play import act
from tests.poker.oracle import Oracle, our_hand, random_setup

HANDS = 1000
ROUNDS = 3
TARGET = 5


def script(seed):
    random = Random(seed)
    setup, moves = random_setup(random), []
    oracle = Oracle(setup)
    while oracle.actor is not None:
        moves.append(oracle.random_move(random))
        oracle.play(moves[-1])
    return setup, moves


def ours(setup, moves):
    hand = our_hand(setup)
    for move in moves:
        hand = act(hand, hand.actor.id, move, tuple)
    assert hand.over


def pokerkit(setup, moves):
    oracle = Oracle(setup)
    for move in moves:
        oracle.play(move)
    assert not oracle.state.status


def speed(engine, scripts):
    start = process_time()
    for setup, moves in scripts:
        engine(setup, moves)
    return len(scripts) / (process_time() - start)


def main():
    scripts = [script(seed) for seed in range(HANDS)]
    rounds = [(speed(ours, scripts), speed(pokerkit, scripts)) for _ in range(ROUNDS)]
    our_best, their_best = map(max, zip(*rounds, strict=True))
    moves = sum(len(moves) for _, moves in scripts) / HANDS
    print(f"{HANDS:,} hands of 2 to 8 players, {moves:.1f} moves each; best of {ROUNDS}, by CPU time")
    print(f"Stand Pat {our_best:8,.0f} hands a second")
    print(f"PokerKit  {their_best:8,.0f} hands a second")
    print(f"{our_best / their_best:.1f} times as fast; the target is {TARGET}")
    return our_best < TARGET * their_best


if __name__ == "__main__":
    sys.exit(main())
