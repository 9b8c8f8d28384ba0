from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest

from bot.computer.odds import outcomes
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES, HIGH
from bot.poker.hand.ranking import Category
from tests.poker.kit import LONG_RUN, cards

HANDS = ["As Ks Qs Js Ts", "5h 4h 3h 2h Ad", "9c 9d 8c 7c 6c", "Kd Kh 4s 4d Ac", "7s 7h 7d 2s 2h", "Js Jh Jd Jc 3s"]

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def listed(game, kept, seen):
    unseen = [card for card in DECK if card not in seen]
    return Counter(game.rank(kept + drawn)[0] for drawn in combinations(unseen, 5 - len(kept)))


@every_game
@pytest.mark.parametrize("count", [0, 1, 2])
def test_every_small_draw_matches_a_list_of_the_draws(game, count):
    random = Random(count)
    for seen in [*map(cards, HANDS), *(tuple(random.sample(DECK, random.choice([5, 8, 15]))) for _ in range(4))]:
        for kept in combinations(seen[:5], 5 - count):
            assert outcomes(game, kept, seen) == listed(game, kept, seen)


@every_game
@pytest.mark.parametrize(
    ("held", "count"), [*((held, 3) for held in HANDS), (HANDS[1], 4), (HANDS[4], 4), (HANDS[2], 5)]
)
def test_a_large_draw_matches_a_list_of_the_draws(game, held, count):
    """More cards have been seen than a game allows, to keep the list short."""
    held = cards(held)
    seen = held if LONG_RUN or count == 3 else (*held, *Random(count).sample(DECK, 22))
    assert outcomes(game, held[count:], seen) == listed(game, held[count:], seen)


@every_game
@pytest.mark.parametrize("held", HANDS)
def test_every_draw_is_counted_once(game, held):
    for count in range(6):
        for kept in combinations(cards(held), 5 - count):
            assert sum(outcomes(game, kept, cards(held)).values()) == comb(47, count)


def test_a_four_flush_has_nine_outs():
    held = cards("Ks 9s 6s 2s 4d")
    assert outcomes(HIGH, held[:4], held) == {Category.HIGH_CARD: 26, Category.PAIR: 12, Category.FLUSH: 9}
