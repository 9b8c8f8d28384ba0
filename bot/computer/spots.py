"""Which turns a strategy treats alike."""

from math import log2

from bot.computer.facts import NOBODY, UNDRAWN, Facts

LEVELS = 4
SIZES = (0.04, 0.11, 0.25, 0.5, 1.0, 2.5, 7.0, 20.0, 60.0)  # Of a bet, in pots.
DEPTHS = (0.15, 0.6, 1.5, 3.0, 6.0, 14.0, 30.0)  # Of the stacks, in pots.


def spots(facts: Facts, luck: float) -> tuple[int, int, int, int]:
    """The turn described four times, each in more detail than the last. A description has a digit for each fact.

    A strategy has the finer ones only for turns that come up often.
    """
    me, chief = facts.turn, chief_rival(facts)
    depth, others = stack_depth(facts), UNDRAWN
    for seat in range(facts.seats):
        if seat != me and seat != chief and not facts.folded[seat]:
            others = min(others, facts.drew[seat])
    led = 0 if facts.earlier_raiser == NOBODY else 1 if facts.earlier_raiser == me else 2
    first = facts.round == 0

    rough = pack(bet_size(facts, luck), (facts.round, 1 if facts.drawing else 0, min(facts.call, 1)))
    coarse = pack(
        rough,
        (
            min(facts.raises, 3),
            min(facts.rivals, 2),
            min(depth, 1),
            min(facts.waiting, 5) if first else min(facts.drew[chief], 3),
        ),
    )
    medium = pack(
        coarse,
        (
            depth,
            min(facts.entered, 3) if first else min(facts.drew[me], 3),
            facts.forced if first else min(facts.earlier_raises, 3),
            min(facts.behind, 1) + 2 * min(facts.waiting, 2),
            facts.acted[me] + 3 * (facts.rivals > 2),
        ),
    )
    fine = pack(
        medium,
        (
            min(facts.opened_against, 4),
            led + 3 * (facts.forced > 0),
            min(others, 3) if facts.rivals > 1 else min(facts.drew_before[chief], 3),
            (facts.drew[chief] == 4) + 2 * (facts.drew[me] == 4) + 4 * (facts.raises > 3),
            min(facts.drew_before[me], 3) + 4 * (facts.earlier_raises > 3),
        ),
    )
    return rough * LEVELS, coarse * LEVELS + 1, medium * LEVELS + 2, fine * LEVELS + 3


def pack(number: int, digits: tuple[int, ...]) -> int:
    for digit in digits:
        number = number * 8 + digit
    return number


def chief_rival(facts: Facts) -> int:
    """Whoever made the bet to be called, or else drew the fewest cards."""
    if facts.raiser != NOBODY:
        return facts.raiser
    chief = NOBODY
    for seat in range(facts.seats):
        if seat != facts.turn and not facts.folded[seat] and (chief == NOBODY or facts.drew[seat] < facts.drew[chief]):
            chief = seat
    return chief


def bet_size(facts: Facts, luck: float) -> int:
    """A bet between two `SIZES` is taken for either by chance, so that no size just beside one is a bargain.

    The chances are Ganzfried and Sandholm's pseudo-harmonic mapping. In fixed limit it is the pot that varies.
    """
    pot = facts.prize + facts.missing * (facts.round + facts.raises == 0)  # Odd blinds are not a big bet.
    if facts.fixed:
        return min(15, int(2 * log2(1 + max(0, pot) / (facts.call or facts.stakes))))
    if not facts.call:
        return 0
    size = facts.call / max(1, pot - facts.call)
    for step in range(len(SIZES) - 1):
        low, high = SIZES[step], SIZES[step + 1]
        if size < high:
            return step if luck < (high - size) * (1 + low) / ((high - low) * (1 + size)) else step + 1
    return len(SIZES) - 1


def stack_depth(facts: Facts) -> int:
    if facts.fixed:
        return (facts.spare > 0) + (facts.spare > 4 * facts.stakes)
    depth = 0
    for pots in DEPTHS:
        depth += facts.spare > pots * (facts.prize + facts.call)
    return depth
