"""The games. To add one, write its ranking, list it here, and give it words in `bot/views/games.py`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from bot.poker.hand import ranking
from bot.poker.hand.cards import SUITS, VALUE, Card, Cards, label
from bot.poker.hand.ranking import ACE, MIRROR, Category, Rank, Values

GameName = Literal["high", "deuces-wild", "ace-to-five", "deuce-to-seven"]
WILD_MARK = "★"
NAMING_RANKS = {  # How many of a hand's ranks are in its name. Other hands need all five cards.
    Category.HIGH_CARD: 1,
    Category.PAIR: 1,
    Category.TWO_PAIR: 2,
    Category.THREE_OF_A_KIND: 1,
    Category.FOUR_OF_A_KIND: 1,
}


class Game(Struct, frozen=True, eq=False):
    """A game in which the highest hand wins."""

    name: GameName
    ranking: Callable[[Values, bool], Rank]
    wild: str = ""  # The rank that stands for any card.
    made: int = Category.PAIR  # The least kind of hand that is a pity to break up.
    takes_openers: bool = False  # It can be played as jacks or better.
    ace_is_best: bool = True

    def rank(self, cards: Sequence[Card]) -> Rank:
        a, b, c, d, e = cards
        values = sorted((VALUE[a], VALUE[b], VALUE[c], VALUE[d], VALUE[e]), reverse=True)
        suited = len({card[1] for card in cards if card[0] != self.wild}) == 1
        return _remembered(self.ranking, tuple(values), suited)

    def arrange(self, cards: Sequence[Card]) -> Cards:
        """Sort as a player would: wild cards, sets, then high to low, with the ace last where it plays low."""
        values = [VALUE[card] for card in cards]
        if ACE in values and self._ace_plays_low(cards):
            values = [1 if value == ACE else value for value in values]
        order = [
            (card[0] != self.wild, -values.count(value), -value, SUITS.index(card[1]), card)
            for card, value in zip(cards, values, strict=True)
        ]
        return tuple([key[-1] for key in sorted(order)])

    def _ace_plays_low(self, cards: Sequence[Card]) -> bool:
        return self.rank(cards) in ((Category.STRAIGHT, (5,)), (Category.STRAIGHT_FLUSH, (5,)))

    def worst_first(self, cards: Cards) -> Cards:
        """The order in which a player would likely throw them away."""
        return self.arrange(cards)[::-1]

    def making(self, cards: Cards) -> Cards:
        """The cards that give a hand its name: all but the kickers."""
        kind, values = self.rank(cards)
        named = values[: NAMING_RANKS.get(Category(kind), 0)]
        return tuple(card for card in cards if not named or VALUE[card] in named or self.is_wild(card))

    def is_wild(self, card: Card) -> bool:
        return card[0] == self.wild

    def label(self, card: Card) -> str:
        return label(card) + WILD_MARK if card[0] == self.wild else label(card)

    def spell(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.label, cards))


class Lowball(Game, frozen=True, eq=False):
    """A game in which the lowest hand wins."""

    made: int = MIRROR - 9  # A nine low.

    def _ace_plays_low(self, cards: Sequence[Card]) -> bool:
        return self.ace_is_best

    def worst_first(self, cards: Cards) -> Cards:
        arranged = self.arrange(cards)
        single = {card[0]: card for card in arranged}.values()
        high_first = sorted(single, key=lambda card: -(VALUE[card] % ACE if self.ace_is_best else VALUE[card]))
        return (*(card for card in arranged if card not in single), *high_first)

    def making(self, cards: Cards) -> Cards:
        return cards


@cache
def _remembered(ranking: Callable[[Values, bool], Rank], values: Values, suited: bool) -> Rank:
    return ranking(values, suited)


HIGH = Game("high", ranking.high, takes_openers=True)
GAMES = {
    game.name: game
    for game in (
        HIGH,
        Game("deuces-wild", ranking.deuces_wild, wild="2", made=Category.TWO_PAIR),
        Lowball("ace-to-five", ranking.ace_to_five),
        Lowball("deuce-to-seven", ranking.deuce_to_seven, ace_is_best=False),
    )
}
