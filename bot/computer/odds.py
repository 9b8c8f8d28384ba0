"""What a draw can become, counted exactly."""

from collections import Counter
from functools import cache
from math import comb, prod

from bot.poker.hand.cards import RANKS, SUITS, Cards
from bot.poker.hand.ranking import SHAPES, Category

STRAIGHTS = tuple(frozenset(("A" + RANKS)[low : low + 5]) for low in range(10))


def outcomes(held: Cards, kept: Cards) -> dict[Category, int]:
    """How many draws to `kept`, from the 47 cards outside `held`, end in each category, lowest first.

    A category that no draw reaches is left out.
    """
    seen = [card[0] for card in held]
    ranks = [card[0] for card in kept]
    counts = _by_sets(tuple(sorted([(ranks.count(rank), 4 - seen.count(rank)) for rank in set(seen)]))).copy()
    if Category.HIGH_CARD in counts:  # So far that means five different ranks.
        gaps = [straight.difference(ranks) for straight in STRAIGHTS if straight.issuperset(ranks)]
        straights = sum([prod([4 - seen.count(rank) for rank in gap]) for gap in gaps])
        flushes = both = 0
        for suit in SUITS:
            if all(card[1] == suit for card in kept):
                gone = {card[0] for card in held if card[1] == suit}
                flushes += comb(13 - len(gone), 5 - len(kept))
                both += sum(map(gone.isdisjoint, gaps))
        counts[Category.HIGH_CARD] -= straights + flushes - both
        counts[Category.STRAIGHT] = straights - both
        counts[Category.FLUSH] = flushes - both
        counts[Category.STRAIGHT_FLUSH] = both
    return {category: count for category, count in sorted(counts.items()) if count}


@cache
def _by_sets(seen: tuple[tuple[int, int], ...]) -> dict[Category, int]:
    """Count as if there were no straights or flushes, given how many of each rank seen are kept and unseen.

    Which ranks they are makes no difference, so there are few cases to remember.
    """
    shapes: dict[tuple[int, ...], int] = {(): 1}
    for kept, unseen in (*seen, *[(0, 4)] * (13 - len(seen))):
        grown: Counter[tuple[int, ...]] = Counter()
        for shape, ways in shapes.items():
            for drawn in range(min(unseen, 5 - sum(shape) - kept) + 1):
                larger = tuple(sorted((*shape, kept + drawn), reverse=True)) if kept + drawn else shape
                grown[larger] += ways * comb(unseen, drawn)
        shapes = grown
    return {SHAPES.get(shape, Category.HIGH_CARD): ways for shape, ways in shapes.items() if sum(shape) == 5}
