"""What a hand is called."""

from bot.language import _, pgettext
from bot.poker.hand.cards import Cards
from bot.poker.hand.ranking import Category, rank

ACE = 14


def describe(cards: Cards) -> str:
    category, (first, *rest) = rank(cards)
    match category:
        case Category.HIGH_CARD:
            return _("{rank} high", rank=_highest(first))
        case Category.PAIR:
            return _("a pair of {ranks}", ranks=_pair_of(first))
        case Category.TWO_PAIR:
            return _("two pair, {first} and {second}", first=_several(first), second=_several(rest[0]))
        case Category.THREE_OF_A_KIND:
            return _("three of a kind, {ranks}", ranks=_set_of(first))
        case Category.STRAIGHT:
            return _("a straight, {rank} high", rank=_topped_by(first))
        case Category.FLUSH:
            return _("a flush, {rank} high", rank=_topped_by(first))
        case Category.FULL_HOUSE:
            return _("a full house, {first} full of {second}", first=_several(first), second=_several(rest[0]))
        case Category.FOUR_OF_A_KIND:
            return _("four of a kind, {ranks}", ranks=_set_of(first))
    return _("a royal flush") if first == ACE else _("a straight flush, {rank} high", rank=_topped_by(first))


def category_name(category: Category) -> str:
    return _("high card,pair,two pair,three of a kind,straight,flush,full house,four of a kind,straight flush").split(
        ","
    )[category]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


# Each place in a name has its own list of the ranks, as many languages need another form of the word there.


def _highest(value: int) -> str:
    words = pgettext("king high", "two,three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace")
    return words.split(",")[value - 2]


def _topped_by(value: int) -> str:
    words = pgettext("a flush, king high", "two,three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace")
    return words.split(",")[value - 2]


def _pair_of(value: int) -> str:
    words = pgettext(
        "a pair of kings", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces"
    )
    return words.split(",")[value - 2]


def _set_of(value: int) -> str:
    words = pgettext(
        "three of a kind, kings", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces"
    )
    return words.split(",")[value - 2]


def _several(value: int) -> str:
    words = pgettext(
        "kings and fours", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces"
    )
    return words.split(",")[value - 2]
