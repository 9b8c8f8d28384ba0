"""The `easy` player: loose and passive. It draws what comes naturally."""

from bot.computer.choices import CALL, FOLD, HALF_POT, POT
from bot.computer.facts import OPENERS, Facts, price

RAISES_WITH, BETS_WITH = 0.975, 0.78  # Strengths. In the usual game these are a straight and two pair.
DRAWS_TO, CALLS_WITH = 0.42, 0.35  # And these an ace before the draw, and any pair after it.


def choose(facts: Facts, strength: float, luck: float) -> int:
    early = facts.round == 0
    if strength >= RAISES_WITH or (strength >= BETS_WITH and not facts.high):
        return POT if early else HALF_POT
    if early and facts.forced == OPENERS and not facts.high and luck < 0.5:  # Or they would seldom play a hand.
        return POT
    curious = price(facts) <= 0.4 and luck < (0.7 if early else 0.2)
    return CALL if strength >= (DRAWS_TO if early else CALLS_WITH) or curious else FOLD
