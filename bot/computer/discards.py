"""Which cards to keep. Every function here takes the five in the order of `ranking.arrange`."""

from bot.poker.hand.cards import RANKS, VALUE, Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Draw
from bot.poker.hand.ranking import Category

STRAIGHTS = tuple(frozenset(("A" + RANKS)[low : low + 5]) for low in range(10))
OPEN_ENDED, FOUR_FLUSH = 8, 9  # Their outs.
NATURAL = {Category.PAIR: 3, Category.TWO_PAIR: 1, Category.THREE_OF_A_KIND: 2, Category.FOUR_OF_A_KIND: 1}
STRAIGHT_OUTS = {
    four: 4 * sum(four < straight for straight in STRAIGHTS)
    for four in [straight - {gap} for straight in STRAIGHTS for gap in straight]
}


def best_four(cards: Cards) -> tuple[int, Cards]:
    """The outs of the best draw to a flush or a straight, and its cards. A hand above one pair has none."""
    best = 0, cards[:4]
    if HIGH.rank(cards)[0] <= Category.PAIR:
        for at in reversed(range(5)):
            a, b, c, d = four = cards[:at] + cards[at + 1 :]
            suited = a[1] == b[1] == c[1] == d[1]
            outs = FOUR_FLUSH if suited else STRAIGHT_OUTS.get(frozenset((a[0], b[0], c[0], d[0])), 0)
            if outs > best[0]:
                best = outs, four
    return best


def keep(cards: Cards, count: int) -> Cards:
    """What is best kept when drawing `count`."""
    return best_four(cards)[1] if count == 1 else cards[: 5 - count]


def natural(cards: Cards) -> int:
    """How many a player draws who has nothing to hide."""
    category, values = HIGH.rank(cards)
    if category is Category.HIGH_CARD:
        return 1 if best_four(cards)[0] >= OPEN_ENDED else 3 if VALUE[cards[1]] >= 12 else 4
    if category is Category.PAIR and values[0] < 9 and best_four(cards)[0] == FOUR_FLUSH:
        return 1
    return NATURAL.get(Category(category), 0)


def draw(cards: Cards, count: int) -> Draw:
    kept = keep(cards, count)
    return Draw(tuple([card for card in cards if card not in kept]))
