"""Hands a second, ours against PokerKit, on the same hands and moves.

Each engine deals, checks and makes every move, and pays the pots. Choosing the moves is not timed.
"""

from itertools import product
from random import Random
from statistics import median
from time import process_time

from bot.computer.odds import outcomes, prepare
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES
from bot.poker.hand.play import act
from tests.bench.figure import Figure, ms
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


async def rules():
    scripts = [script(seed) for seed in range(HANDS)]
    rounds = [(speed(ours, scripts), speed(pokerkit, scripts)) for _ in range(ROUNDS)]
    our_best, their_best = map(max, zip(*rounds, strict=True))
    ratio = our_best / their_best
    result = f"{our_best:,.0f} hands a second, {ratio:.1f} × PokerKit's {their_best:,.0f}"
    yield Figure("The rules alone", result, f"at least {TARGET} ×", ratio >= TARGET)


async def odds():
    prepare()
    random, times = Random(0), []
    for game, thrown, _ in product(GAMES.values(), range(1, 6), range(50)):
        held, start = tuple(random.sample(DECK, 5)), process_time()
        outcomes(game, held[thrown:], held)
        times.append(process_time() - start)
    yield Figure(
        "The odds of a draw, in every game",
        f"{ms(median(times))}; slowest {ms(max(times))}",
        "at most 5 ms",
        max(times) <= 0.005,
    )
