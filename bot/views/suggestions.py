"""Autocomplete for `/poker draw`."""

from itertools import combinations

from bot.poker.cards import Cards, label, spell
from bot.poker.refusal import Refusal
from bot.poker.typed import read_discards


def suggest_discards(typed: str, held: Cards, most: int) -> list[str]:
    """Draws that include the cards typed so far. `held` has its best cards first, so the last go first."""
    if not held:
        return []
    try:
        chosen = set(read_discards(typed, held))
    except Refusal:  # Perhaps they are halfway through a card.
        chosen = {card for card in held if card.lower() in typed.lower().replace("10", "t") or label(card) in typed}
    tails = [held[-size:] for size in range(1, most + 1)]
    others = [draw for size in range(1, most + 1) for draw in reversed(list(combinations(held, size)))]
    draws = [draw for draw in dict.fromkeys(others if chosen else tails + others) if chosen <= set(draw)]
    return ([] if chosen else ["none"]) + [spell(draw) for draw in draws[:24]]
