"""What a hand is called."""

from bot.language import _, words
from bot.poker.hand.ranking import ACE, MIRROR, Category, Rank, as_high


def high(rank: Rank) -> str:
    kind, (first, *rest) = rank
    match kind:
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
        case Category.FIVE_OF_A_KIND:
            return _("five of a kind, {ranks}", ranks=_set_of(first))
    return _("a royal flush") if first == ACE else _("a straight flush, {rank} high", rank=_topped_by(first))


def low(rank: Rank) -> str:
    if rank[0] <= MIRROR - ACE:  # Where the ace is high, "ace-five low" would sound like the best hand.
        return _("{hand} (a poor low)", hand=high(as_high(rank)))
    first, second, *_rest = as_high(rank)[1]
    return _("{first}-{second} low", first=_low_card(first), second=_low_card(second))


def category(rank: Rank) -> str:
    kinds = words(
        "kinds of hand",
        "high card,pair,two pair,three of a kind,straight,flush,full house,"
        "four of a kind,straight flush,five of a kind",
    )
    return kinds[rank[0]]


def low_kind(kind: int) -> str:
    return _("{rank} low", rank=_low_card(MIRROR - kind))


def low_example(rank: Rank) -> str:
    return category(as_high(rank)) if rank[0] <= MIRROR - ACE else low(rank)


# Each place in a name has its own list of the ranks, as many languages need another form of the word there.
# A low ace has the value 1, and so also takes the last word.


def _highest(value: int) -> str:
    return words("king high", "two,three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace")[value - 2]


def _low_card(value: int) -> str:
    return words("seven-five low", "two,three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace")[value - 2]


def _topped_by(value: int) -> str:
    return words("a flush, king high", "two,three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace")[value - 2]


def _pair_of(value: int) -> str:
    return words("a pair of kings", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces")[
        value - 2
    ]


def _set_of(value: int) -> str:
    return words(
        "three of a kind, kings", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces"
    )[value - 2]


def _several(value: int) -> str:
    return words("kings and fours", "twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,kings,aces")[
        value - 2
    ]
