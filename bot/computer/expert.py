"""The `expert` player: the trained strategy, and how it departs from that against players who stay in too often.

It supposes the worst that their record allows: someone who raises a third of the time has the best third of hands.
"""

from collections.abc import Sequence

from bot.computer.choices import ALL_IN, CALL, FOLD, NATURAL, POT, POTS
from bot.computer.facts import Facts, price
from bot.computer.hands import strength
from bot.computer.reads import CALLS, FIRST, LAST, Read, kind_of_turn, share, width
from bot.computer.sense import GREAT, sensible

LOOSE = 0.65  # Someone who stays in this often pays off a fair hand.
STUBBORN = 0.8  # This often, and they cannot be bluffed.
NEVER_FOLDS = 0.9  # This often, and they may pay off any bet at all.
MARGIN = 0.05
WEAK = 0.6  # A raise with less strength than this may be a bluff.


def adapt(facts: Facts, reads: Sequence[Read], choice: int, ends: Sequence[int]) -> int:
    """`ends` are the equally likely ends of its hand, as in `Hands.finishes`."""
    if facts.drawing:  # A disguise is wasted on someone who will not fold.
        return NATURAL if staying(facts, reads, raise_by(facts, POT))[1] >= STUBBORN else choice
    fair = 1 / (facts.rivals + 1)
    draws_are_cheap = facts.all_draws > max(1, facts.round)  # With several, even sound players stay in until the last.
    if facts.spare and not draws_are_cheap:
        pays_a_pot = staying(facts, reads, raise_by(facts, POT))[0]
        for size, least in ((ALL_IN, NEVER_FOLDS), (POT, LOOSE)):
            extra = raise_by(facts, size)
            pays = pays_a_pot >= least and staying(facts, reads, extra)[0] >= LOOSE
            if pays and chance(facts, reads, ends, extra) > fair + MARGIN:
                return max(size, choice)
    winning = chance(facts, reads, ends, 0)
    later_bets = 0.0 if not facts.spare else min(fair, 2 * price(facts)) if facts.fixed else fair
    worth_a_call = winning > max(price(facts), later_bets) + MARGIN * fair
    is_bluff = choice > CALL and winning < fair and strength(ends) < WEAK and not draws_are_cheap
    if is_bluff and staying(facts, reads, raise_by(facts, choice))[1] >= STUBBORN:
        return CALL if worth_a_call or ends[-2] >= GREAT else FOLD  # A draw to a great hand stays in.
    return CALL if choice == FOLD and worth_a_call else sensible(facts, choice, ends)


def raise_by(facts: Facts, choice: int) -> int:
    if facts.fixed:
        return min(facts.spare, facts.stakes * (1 + (facts.round > 0)))
    return min(facts.spare, max(facts.stakes, int(POTS[choice] * (facts.prize + facts.call))))


def stays(facts: Facts, read: Read, extra: int) -> float:
    """How often a player has stayed in against a raise by `extra`."""
    round_ = LAST if facts.round else FIRST
    return share(read, kind_of_turn(facts, round_, facts.paid[facts.turn] + facts.call + extra, True), CALLS)


def staying(facts: Facts, reads: Sequence[Read], extra: int) -> tuple[float, float]:
    """The least and the most often that any rival has."""
    least, most = 1.0, 0.0
    for seat in range(facts.seats):
        if seat != facts.turn and not facts.folded[seat] and facts.stack[seat]:
            often = stays(facts, reads[seat], extra)
            least, most = min(least, often), max(most, often)
    return least, most


def chance(facts: Facts, reads: Sequence[Read], ends: Sequence[int], extra: int) -> float:
    """The least chance of beating every rival who stays in, after a call or a raise by `extra`."""
    total = 0.0
    for end in ends:
        wins = 1.0
        for seat in range(facts.seats):
            if seat != facts.turn and not facts.folded[seat]:
                hands = width(reads[seat])
                if facts.stack[seat] and (extra or facts.bet[seat] < facts.high):
                    hands *= stays(facts, reads[seat], extra)
                wins *= max(0.0, 1 - (1 - end / 255) / max(hands, 1e-9))
        total += wins
    return total / len(ends)
