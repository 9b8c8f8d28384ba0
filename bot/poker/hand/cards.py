"""Cards, and the shuffle."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import TypeVar

T = TypeVar("T")
Card = str  # Rank, then suit: "Ks", "Th".
Cards = tuple[Card, ...]
Shuffle = Callable[[Sequence[Card]], Cards]

RANKS = "23456789TJQKA"
SUITS = "shdc"
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
VALUE = {card: RANKS.index(card[0]) + 2 for card in DECK}


def secure_shuffle(items: Sequence[T]) -> tuple[T, ...]:
    return tuple(SystemRandom().sample(items, len(items)))


def label(card: Card) -> str:
    """A card as players see it: `K♠`, `10♥`."""
    return card[0].replace("T", "10") + SYMBOLS[card[1]]
