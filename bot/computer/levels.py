"""A computer player's move."""

from random import Random
from typing import Literal

from bot.computer import chart, discards, easy, expert, ranges, spot, strategy
from bot.poker.hand import Hand, Holding, Phase
from bot.poker.moves import Bet, Draw
from bot.poker.ranking import arrange

Level = Literal["easy", "normal", "expert"]

BETS = {"easy": easy.bet, "normal": chart.bet, "expert": expert.bet}
DRAWS = {"easy": easy.count, "normal": chart.count, "expert": expert.count}


def prepare() -> None:
    """Load what `decide` needs, so that no move waits for it."""
    strategy.load()
    ranges.ladder()


def decide(level: Level, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
    """A legal move for `hand.actor`, who has `holding`. It never reads `hand.secrets`."""
    cards = arrange(holding.cards)
    if hand.phase is Phase.DRAW:
        return discards.draw(cards, min(DRAWS[level](hand, cards, random), hand.rules.most_drawn))
    return spot.move(hand, holding, BETS[level](hand, cards, random))
