"""Autocomplete for `/poker draw`."""

from contextlib import suppress
from itertools import combinations

from bot.poker.hand.cards import Cards, label, spell
from bot.poker.refusal import Refusal
from bot.poker.typed.discards import KEEP, PICK, read_discards

MOST_CHOICES, LONGEST_CHOICE = 25, 100  # Discord's limits.


def suggest_discards(typed: str, held: Cards, most: int) -> list[str]:
    """Enter takes the first, so that is always just what they typed. The rest are draws that go on from it."""
    typed = typed.strip()
    if not held or len(typed) > LONGEST_CHOICE:
        return []
    chosen = {card for card in held if card.lower() in typed.lower().replace("10", "t") or label(card) in typed}
    with suppress(Refusal):  # Perhaps they are halfway through a card.
        chosen = set(read_discards(typed, held))
    if KEEP.match(typed.casefold()):
        return [typed]
    tails = [held[-size:] for size in range(1, most + 1)]  # The best cards are first, so the last go first.
    others = [draw for size in range(1, most + 1) for draw in reversed(list(combinations(held, size)))]
    draws = [spell(draw) for draw in (others if chosen else tails + others) if chosen <= set(draw)]
    return list(dict.fromkeys([typed or PICK, *([] if chosen else ["none"]), *draws]))[:MOST_CHOICES]
