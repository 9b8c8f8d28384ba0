"""What a draw can become, counted exactly.

Hands are counted by their values, not one by one. A key has a digit in base 5 for each rank: how many it holds.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb

from bot.poker.hand.cards import DECK, RANKS, SUITS, VALUE, Card, Cards
from bot.poker.hand.games import GAMES, Game
from bot.poker.hand.ranking import MIRROR

DIGIT = {value: 5 ** (value - 2) for value in VALUE.values()}


def prepare() -> None:
    """Rank every hand now, so that no player waits for it."""
    for game in GAMES.values():
        _kinds(game)


def outcomes(game: Game, kept: Cards, seen: Iterable[Card]) -> dict[int, int]:
    """How many draws to `kept`, from the cards not `seen`, end in each kind of hand that any does, worst first."""
    unseen = set(DECK).difference(seen)
    mixed, suited = _kinds(game)
    counts = [0] * MIRROR  # No game has more kinds.
    for key, ways in _draws(kept, unseen):
        counts[mixed[key]] += ways
    for suit in SUITS if suited else ():  # So far, every hand has been taken for one of mixed suits.
        if all(card[1] == suit or game.is_wild(card) for card in kept):
            for key, ways in _draws(kept, [card for card in unseen if card[1] == suit or game.is_wild(card)]):
                if key in suited:
                    counts[mixed[key]] -= ways
                    counts[suited[key]] += ways
    return {kind: ways for kind, ways in enumerate(counts) if ways}


def _draws(kept: Cards, deck: Iterable[Card]) -> list[tuple[int, int]]:
    """The key of each hand that `kept` can become, and in how many ways."""
    by_count = [[(sum(DIGIT[VALUE[card]] for card in kept), 1)], *([] for _ in range(5 - len(kept)))]
    for value, left in Counter([VALUE[card] for card in deck]).items():
        for count in range(len(by_count) - 1, 0, -1):
            for taken in range(1, min(left, count) + 1):
                step, choices = taken * DIGIT[value], comb(left, taken)
                by_count[count] += [(key + step, ways * choices) for key, ways in by_count[count - taken]]
    return by_count[-1]


@cache
def _kinds(game: Game) -> tuple[dict[int, int], dict[int, int]]:
    """By key, each hand's kind in mixed suits, and in one suit where that is possible and makes it another."""
    mixed, suited = {}, {}
    for values in combinations_with_replacement(sorted(DIGIT, reverse=True), 5):
        if values[0] != values[4]:
            key, natural = sum(DIGIT[value] for value in values), [v for v in values if RANKS[v - 2] != game.wild]
            mixed[key] = game.ranking(values, False)[0]
            if len(set(natural)) == len(natural) and (kind := game.ranking(values, True)[0]) != mixed[key]:
                suited[key] = kind
    return mixed, suited
