"""What five cards are worth. Each ranking takes their values, highest first, and whether they are of one suit."""

from enum import IntEnum

Values = tuple[int, ...]  # From 2 for a deuce to 14 for an ace.
Rank = tuple[int, Values]  # The kind of hand, then whatever breaks ties within it. Higher wins, in lowball too.


class Category(IntEnum):
    """The kinds of high hand."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


ACE, DEUCE = 14, 2
WHEEL = (ACE, 5, 4, 3, 2)
STRAIGHTS = (WHEEL, *(tuple(range(top, top - 5, -1)) for top in range(6, ACE + 1)))
SHAPES = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
    (5,): Category.FIVE_OF_A_KIND,
}
MIRROR = 15  # Taking a value from this turns the order of the cards around.
POOR_LOW = 0  # The kind of any low hand with a pair or worse. Other kinds are the mirror of the highest card.


def high(values: Values, suited: bool) -> Rank:
    if values in STRAIGHTS:
        return Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (5 if values == WHEEL else values[0],)
    return _without_straights(values, suited)


def _without_straights(values: Values, suited: bool) -> Rank:
    order = tuple(sorted(dict.fromkeys(values), key=values.count, reverse=True))
    if len(order) < 5:
        return SHAPES[tuple(map(values.count, order))], order
    return Category.FLUSH if suited else Category.HIGH_CARD, values


def deuces_wild(values: Values, suited: bool) -> Rank:
    """The best of what the deuces can do: join the biggest set, or fill a straight or a flush."""
    natural = [value for value in values if value != DEUCE]
    wild = 5 - len(natural)
    best = high(_highest_first(natural + [max(natural, key=natural.count)] * wild), suited and not wild)
    if not wild or len(set(natural)) < len(natural):
        return best
    flush = natural + [value for value in range(ACE, DEUCE, -1) if value not in natural][:wild]
    hands = [straight for straight in STRAIGHTS if {*natural} <= {*straight}] + [_highest_first(flush)] * suited
    return max([best, *(high(hand, suited) for hand in hands)])


def ace_to_five(values: Values, _suited: bool) -> Rank:
    return _as_low(_without_straights(_highest_first([1 if value == ACE else value for value in values]), False))


def deuce_to_seven(values: Values, suited: bool) -> Rank:
    return _as_low(_without_straights(values, suited) if values == WHEEL else high(values, suited))


def _as_low(rank: Rank) -> Rank:
    category, values = rank
    mirrored = tuple([MIRROR - value for value in (category, *values)])
    return mirrored[1] if category == Category.HIGH_CARD else POOR_LOW, mirrored


def as_high(low: Rank) -> Rank:
    """A low hand read the usual way up, which is how it is named."""
    category, *values = (MIRROR - value for value in low[1])
    return category, tuple(values)


def _highest_first(values: list[int]) -> Values:
    return tuple(sorted(values, reverse=True))
