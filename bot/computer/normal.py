"""The `normal` player: the trained strategy with a club player's habits. It never disguises a draw, or adapts."""

from bot.computer.choices import ALL_IN, CALL, FOLD, POT
from bot.computer.facts import Facts
from bot.computer.sense import GOOD

HOPE = 0.12  # It overrates its hand by up to this share of all buckets, spread over the draws.
BLUFF = 0.4  # A bet with less strength than this is one.
SHORT = 2  # With no more than this many pots left, its bets are all-in.


def hoped_for(facts: Facts, bucket: int, buckets: int, luck: float) -> int:
    return min(buckets - 1, bucket + int(HOPE * buckets * luck / facts.all_draws))


def choose(facts: Facts, sound: int, hopeful: int, strength: float, luck: float) -> int:
    """From the strategy's choices for its hand and for the one hoped for.

    It calls a little too often, bluffs half as often as it should, and seldom bets more than the pot.
    """
    if sound == FOLD:
        return min(hopeful, CALL)
    if sound > CALL and strength < BLUFF and luck < 0.5:
        return FOLD if facts.round else CALL
    if facts.round == 0 and facts.call and not facts.raises and strength >= GOOD:  # It never limps with one.
        sound = max(sound, POT)
    if sound > CALL and facts.spare <= SHORT * (facts.prize + facts.call):
        return ALL_IN
    return min(sound, POT)
