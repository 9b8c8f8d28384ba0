"""Choices that `normal` and `expert` never make, whatever a strategy's coarser spots may say."""

from collections.abc import Sequence

from bot.computer.choices import CALL, FOLD, HALF_POT, HUGE
from bot.computer.facts import Facts, price
from bot.computer.hands import strength
from bot.computer.spots import chief_rival

ABSURD = 12  # Pots. Training learns to answer a bigger all-in, but making one gains next to nothing.
JUNK, GOOD = 0.52, 0.72  # Strengths. In the usual game, below a pair of deuces, and a pair of aces.
CHEAP, TINY = 0.15, 0.1  # Prices.
GREAT, SUPERB = 243, 255  # As in `Hands.finishes`. In the usual game, high trips and a full house.


def sensible(facts: Facts, choice: int, ends: Sequence[int]) -> int:
    """`ends` are the equally likely ends of the hand, worst first."""
    if facts.drawing:
        return choice
    if choice == FOLD and facts.call and (ends[0] >= SUPERB or is_a_bargain(facts, ends)):
        return CALL
    if choice == FOLD and facts.call and facts.round + facts.raises == 0 and strength(ends) >= GOOD:
        return HALF_POT
    crowded = facts.round == 0 and facts.rivals > (1 if facts.raises else 2) and facts.call >= facts.stakes
    if strength(ends) < JUNK and ends[-2] < GREAT and (crowded or (choice > CALL and someone_is_all_in(facts))):
        return min(choice, CALL) if price(facts) < CHEAP else FOLD
    closes = facts.round > 0 and not facts.call and not facts.waiting
    if choice <= CALL and closes and ends[0] >= GREAT and facts.drew[chief_rival(facts)]:
        return HALF_POT
    return min(choice, HUGE) if facts.spare > ABSURD * (facts.prize + facts.call) else choice


def must_draw_naturally(facts: Facts) -> bool:
    """No bets are left to hide a hand from. Or it is a high game with several draws and rivals, where hiding loses."""
    crowded = facts.all_draws > 1 and facts.rivals > 1 and not facts.lowball
    return bool(facts.drawing) and (facts.spare == 0 or crowded)


def is_a_bargain(facts: Facts, ends: Sequence[int]) -> bool:
    """An all-in so small that a call pays if the hand wins a tenth as often as it would against any hands at all."""
    return someone_is_all_in(facts) and price(facts) < TINY * strength(ends) ** facts.rivals


def someone_is_all_in(facts: Facts) -> bool:
    """They cannot be bluffed out of the main pot."""
    found = False
    for seat in range(facts.seats):
        found |= not facts.folded[seat] and facts.stack[seat] == 0
    return found
