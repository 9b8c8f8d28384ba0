"""What a computer player chooses among, and what each choice comes to in chips."""

from collections.abc import Sequence

from bot.computer.facts import FOLDED, Facts

FOLD, CALL, LEAST, HALF_POT, POT, OVERBET, HUGE, ALL_IN = range(8)  # To fold or to call is to check, when that is free.
POTS = (0.0, 0.0, 0.0, 0.5, 1.0, 2.5, 7.0, 1000.0)
CHOICES = {"fixed-limit": LEAST + 1, "pot-limit": POT + 1, "no-limit": ALL_IN + 1}
COUNTS = 5  # At the draw, a choice is how many to take. The last is four or five, whichever is better.
NATURAL = COUNTS  # As many as a player would who had nothing to hide.
COMMITTED = 0.6  # A raise of this share of the stack might as well be all of it.
LONG_WAR = 4  # After this many raises, another is at least the pot.


def amount(facts: Facts, choice: int, least: int, most: int) -> int:
    """What the player's bet becomes, or `FOLDED`. They may raise from `least` to `most`, unless those are 0."""
    if choice == FOLD and facts.call:
        return FOLDED
    if choice <= CALL or not most:
        return facts.bet[facts.turn] + facts.call
    pots = POTS[max(choice, POT) if facts.raises >= LONG_WAR else choice]
    to = max(least, facts.high + int(pots * (facts.prize + facts.call)))
    return most if to >= COMMITTED * (facts.high + facts.spare) else min(to, most)


def pick(mix: Sequence[float], luck: float) -> int:
    """One choice, each as likely as its weight in `mix`."""
    total = 0.0
    for weight in mix:
        total += weight
    left, last = luck * total, 0
    for choice in range(len(mix)):
        if mix[choice] > 0:
            left, last = left - mix[choice], choice
            if left < 0:
                break
    return last
