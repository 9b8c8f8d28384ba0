"""How many hands a six-player tournament takes: `python -m tests.bench.levels [hands a level...]`.

Three `easy` and three `normal` computer players stand in for a table of friends.
"""

import statistics
import sys
from random import Random

from bot.computer.skills import decide
from bot.poker.table.moves import Deal
from bot.poker.table.state import public
from bot.poker.tournament.state import BIG_BLINDS, HANDS_A_LEVEL, Tournament
from tests.poker.kit import Game

RUNS = 100


def length(betting, hands_a_level, seed):
    game = Game(seed=seed, tournament=Tournament(0, hands_a_level), stakes=BIG_BLINDS[0], betting=betting)
    for player in range(1, 7):
        game.join(player)
    random = Random(seed)
    while not game.table.closed:
        if hand := game.table.live:
            level, holding = ("easy", "normal")[hand.actor.id % 2], hand.secrets.holdings[hand.turn]
            game.do(hand.actor.id, decide(level, public(game.table).hand, holding, random))
        else:
            game.do(game.table.host, Deal())
    return game.table.played


if __name__ == "__main__":
    for betting, speeds in HANDS_A_LEVEL.items():
        for hands in [*map(int, sys.argv[1:])] or speeds.values():
            lengths = [length(betting, hands, seed) for seed in range(RUNS)]
            print(f"{betting}, {hands} hands a level: {statistics.mean(lengths):.0f} hands")
