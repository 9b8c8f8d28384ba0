"""A computer player's move."""

from random import Random

from bot.computer import discards, easy, expert, normal, ranges, spot, strategy
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Bet, Draw
from bot.poker.hand.state import Hand, Holding, Phase
from bot.poker.people import Skill

BETS = {"easy": easy.bet, "normal": normal.bet, "expert": expert.bet}
DRAWS = {"easy": easy.count, "normal": normal.count, "expert": expert.count}


def prepare() -> None:
    """Load what `decide` needs, so that no move waits for it."""
    strategy.load()
    ranges.ladder()


def decide(skill: Skill, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
    """A legal move for `hand.actor`, who has `holding`. It never reads `hand.secrets`."""
    cards = HIGH.arrange(holding.cards)
    if hand.phase is Phase.DRAW:
        return discards.draw(cards, min(DRAWS[skill](hand, cards, random), hand.rules.most_drawn))
    return spot.move(hand, holding, BETS[skill](hand, cards, random))
