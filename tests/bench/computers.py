"""The time that the expert takes over a move, and over a review."""

import time
from itertools import product
from random import Random

from bot.computer.odds import prepare
from bot.computer.review import review
from bot.computer.skills import decide
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES
from bot.poker.hand.play import act
from bot.poker.table.record import record
from tests.bench.figure import Figure, ms, percentile
from tests.poker.kit import STRUCTURES, dealt


async def computers():
    """Every decision in some hands of each game, the first of which also reads its strategy's files."""
    prepare()
    random, times, advice = Random(1), [], []
    for game, draws, betting, seats in product(GAMES, (1, 2, 3), STRUCTURES, (2, 8)):
        for _ in range(10):
            hand = dealt(
                [1000] * seats, top=" ".join(random.sample(DECK, 52)), game_name=game, draws=draws, betting=betting
            )
            while not hand.over:
                holding, start = hand.secrets.holdings[hand.turn], time.perf_counter()
                move = decide("easy" if hand.turn == 0 else "expert", hand, holding, random)
                times.append(time.perf_counter() - start)
                hand = act(hand, hand.actor.id, move, tuple)
            finished, start = record(hand), time.perf_counter()
            review(finished, finished.players[0])  # `easy` gives it something to say.
            advice.append(time.perf_counter() - start)
    for name, taken, target in ("A decision by `expert`", times, 0.01), ("A review of a hand", advice, 0.05):
        yield Figure(name, f"{ms(percentile(taken, 50))}; slowest {ms(max(taken))}", ms(target), max(taken) <= target)
