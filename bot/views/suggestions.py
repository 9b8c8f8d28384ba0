"""Autocomplete for `/poker draw`."""

from contextlib import suppress
from itertools import combinations

from bot.poker.hand.cards import Cards, label
from bot.poker.hand.rules import Rules
from bot.poker.refusal import Refusal
from bot.poker.typed.discards import KEEP, PICK, read_discards

MOST_CHOICES, LONGEST_CHOICE = 25, 100  # Discord's limits.


def suggest_discards(typed: str, held: Cards, rules: Rules) -> list[str]:
    """Enter takes the first, so that is always just what they typed. The rest are draws that go on from it."""
    typed = typed.strip()
    if not held or len(typed) > LONGEST_CHOICE:
        return []
    chosen = {card for card in held if card.lower() in typed.lower().replace("10", "t") or label(card) in typed}
    with suppress(Refusal):  # Perhaps they are halfway through a card.
        chosen = set(read_discards(typed, held))
    if KEEP.match(typed.casefold()):
        return [typed]
    worst = rules.game.worst_first(held)
    likely = [{*worst[:size]} for size in range(1, 6)]
    others = [{*draw} for size in range(1, 6) for draw in combinations(worst, size)]
    draws = [
        rules.game.spell(card for card in held if card in draw)
        for draw in (others if chosen else likely + others)
        if chosen <= draw and rules.allows_keeping(tuple({*held} - draw))
    ]
    return list(dict.fromkeys([typed or PICK, *([] if chosen else ["none"]), *draws]))[:MOST_CHOICES]
