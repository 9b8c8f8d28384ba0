from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest

from bot.computer.odds import outcomes
from bot.poker.hand.cards import DECK
from bot.poker.hand.ranking import Category, rank
from tests.poker.kit import cards

HANDS = ["As Ks Qs Js Ts", "5h 4h 3h 2h Ad", "9c 9d 8c 7c 6c", "Kd Kh 4s 4d Ac", "7s 7h 7d 2s 2h", "Js Jh Jd Jc 3s"]


def listed(held, kept):
    unseen = [card for card in DECK if card not in held]
    return Counter(rank(kept + drawn)[0] for drawn in combinations(unseen, 5 - len(kept)))


@pytest.mark.parametrize("count", [0, 1, 2])
def test_every_small_draw_matches_a_list_of_the_draws(count):
    random = Random(count)
    for held in [*map(cards, HANDS), *(tuple(random.sample(DECK, 5)) for _ in range(10))]:
        for kept in combinations(held, 5 - count):
            assert outcomes(held, kept) == listed(held, kept)


@pytest.mark.parametrize(
    ("held", "count"), [*((held, 3) for held in HANDS), (HANDS[1], 4), (HANDS[3], 4), (HANDS[2], 5)]
)
def test_a_large_draw_matches_a_list_of_the_draws(held, count):
    held = cards(held)
    assert outcomes(held, held[count:]) == listed(held, held[count:])


@pytest.mark.parametrize("held", HANDS)
def test_every_draw_is_counted_once(held):
    for count in range(6):
        for kept in combinations(cards(held), 5 - count):
            assert sum(outcomes(cards(held), kept).values()) == comb(47, count)


def test_a_four_flush_has_nine_outs():
    held = cards("Ks 9s 6s 2s 4d")
    assert outcomes(held, held[:4]) == {Category.HIGH_CARD: 26, Category.PAIR: 12, Category.FLUSH: 9}
