"""A computer player's move."""

from random import Random
from typing import Literal

from bot.computer import chart, discards, easy, spot
from bot.poker.hand import Hand, Holding, Phase
from bot.poker.moves import Bet, Draw
from bot.poker.ranking import arrange

Level = Literal["easy", "normal", "expert"]


def prepare() -> None:
    """Load what `decide` needs, so that no move waits for it."""


def decide(level: Level, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
    """A legal move for `hand.actor`, who has `holding`. It never reads `hand.secrets`."""
    cards = arrange(holding.cards)
    if hand.phase is Phase.DRAW:
        count = discards.natural(cards) if level == "easy" else chart.count(cards, random)
        return discards.draw(cards, min(count, hand.rules.most_drawn))
    return spot.move(hand, holding, (easy if level == "easy" else chart).bet(hand, cards, random))
