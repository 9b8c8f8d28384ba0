"""Hands that the expert treats alike: grades after the draw, and classes before it."""

from bisect import bisect_right
from enum import IntEnum

from bot.computer import discards
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import Category, Rank

# The worst hand of each grade.
FLOORS: tuple[Rank, ...] = (
    *[(Category.HIGH_CARD, top) for top in [(7,), (10,), (11,), (12,), (13,), (13, 11), (13, 12)]],
    *[(Category.HIGH_CARD, (14, *rest)) for rest in [(), (10,), (11,), (12,), (13,), (13, 11)]],
    *[(Category.PAIR, (pair, kicker)) for pair in range(2, 12) for kicker in (2, 12, 13, 14)],
    *[(Category.PAIR, (12, kicker)) for kicker in (2, 13, 14)],
    *[(Category.PAIR, (13, kicker)) for kicker in (2, 12, 14)],
    *[(Category.PAIR, (14, kicker)) for kicker in (2, 11, 12, 13)],
    *[(Category.TWO_PAIR, (top,)) for top in range(3, 11)],
    *[(Category.TWO_PAIR, (top, second)) for top in range(11, 15) for second in (2, 7)],
    *[(Category.THREE_OF_A_KIND, (top,)) for top in range(2, 15)],
    *[(Category.STRAIGHT, (top,)) for top in (5, 9, 12)],
    *[(Category.FLUSH, top) for top in [(7,), (13,), (14,), (14, 13)]],
    *[(Category.FULL_HOUSE, (top,)) for top in (2, 6, 9, 12)],
    (Category.FOUR_OF_A_KIND, (2,)),
)
GRADES = len(FLOORS)
COUNTS = 5  # It draws none to four, and takes a draw of five for one of four.


class Prospect(IntEnum):
    """What a hand can draw to, besides more of a kind."""

    NONE = 0
    THREE_FLUSH = 1  # Its three highest cards are of one suit.
    GUTSHOT = 4  # From here on, the value is the number of outs.
    OPEN_ENDED = discards.OPEN_ENDED
    FOUR_FLUSH = discards.FOUR_FLUSH


PROSPECTS = {
    Category.HIGH_CARD: tuple(Prospect),
    Category.PAIR: (Prospect.NONE, Prospect.OPEN_ENDED, Prospect.FOUR_FLUSH),
}
KINDS = [
    (made, prospect)
    for made, (category, _) in enumerate(FLOORS)
    for prospect in PROSPECTS.get(Category(category), [Prospect.NONE])
]
CLASSES = len(KINDS)
CLASS_OF = {kind: number for number, kind in enumerate(KINDS)}


def grade(strength: Rank) -> int:
    """From 0, the weakest."""
    return bisect_right(FLOORS, strength) - 1


def classify(cards: Cards) -> int:
    """The place in `KINDS` of the hand's grade and prospect."""
    made, prospect = grade(HIGH.rank(cards)), Prospect(discards.best_four(cards)[0])
    if prospect < Prospect.OPEN_ENDED and cards[0][1] == cards[1][1] == cards[2][1]:
        prospect = Prospect.THREE_FLUSH
    return CLASS_OF.get((made, prospect), CLASS_OF[made, Prospect.NONE])
