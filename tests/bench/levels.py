"""How many hands a six-player tournament takes: `python -m tests.bench.levels`.

Three `easy` and three `normal` computer players stand in for a table of friends.
"""

import statistics
from random import Random

from bot.computer.skills import decide
from bot.poker.table.moves import Deal
from bot.poker.table.state import public
from bot.poker.tournament.levels import HANDS_A_LEVEL
from tests.poker.contest import Contest

RUNS = 100


def length(betting, speed, seed):
    game, random = Contest(seed=seed, entry=0, speed=speed, betting=betting), Random(seed)
    for player in range(2, 7):
        game.join(player)
    while not game.table.closed:
        if hand := game.table.live:
            level, holding = ("easy", "normal")[hand.actor.id % 2], hand.secrets.holdings[hand.turn]
            game.do(hand.actor.id, decide(level, public(game.table).hand, holding, random))
        else:
            game.do(game.table.host, Deal())
    return game.table.played


if __name__ == "__main__":
    for betting, speeds in HANDS_A_LEVEL.items():
        for speed in speeds:
            print(
                f"{betting}, {speed}: {statistics.mean(length(betting, speed, seed) for seed in range(RUNS)):.0f} hands"
            )
