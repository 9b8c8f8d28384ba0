import csv
import json
from collections import Counter
from itertools import combinations, pairwise

import pytest
import treys

from bot.poker.hand.cards import DECK, label, secure_shuffle
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import Category
from bot.views.games import describe
from tests.outside import outside
from tests.poker.kit import cards

THE_USUAL_NINE = {
    "Ks Jh 8d 5c 2s": "king high",
    "6s 6h Ad 5c 2s": "a pair of sixes",
    "4s 4h Kd Kc As": "two pair, kings and fours",
    "2s 2h 2d Kc As": "three of a kind, twos",
    "As 2h 3d 4c 5s": "a straight, five high",
    "7h 5h 4h 3h 2h": "a flush, seven high",
    "3s 3h 3d Ac As": "a full house, threes full of aces",
    "2s 2h 2d 2c 3s": "four of a kind, twos",
    "Ad 2d 3d 4d 5d": "a straight flush, five high",
}


def worth(text):
    return HIGH.rank(cards(text))


def test_all_hands_fall_into_7462_classes_in_the_same_order_as_treys():
    # The public `evaluate` only joins two lists and calls this, 2.6 million times over.
    theirs = map(treys.Evaluator()._five, combinations(map(treys.Card.new, DECK), 5))
    pairs = Counter(zip(map(HIGH.rank, combinations(DECK, 5)), theirs, strict=True))
    assert pairs.total() == 2_598_960
    assert len({ours for ours, _ in pairs}) == 7462
    assert [place for _, place in sorted(pairs, reverse=True)] == list(range(1, 7463))


def test_the_uci_hands_have_their_labelled_categories():
    rows = [list(map(int, row)) for row in csv.reader(outside("uci-poker-hands.csv").read_text().split())]
    assert len(rows) == 25_010
    for *numbers, category in rows:
        suits, ranks = numbers[::2], numbers[1::2]
        hand = ["A23456789TJQK"[r - 1] + "hsdc"[s - 1] for s, r in zip(suits, ranks, strict=True)]
        assert HIGH.rank(hand)[0] == min(category, Category.STRAIGHT_FLUSH), hand
        assert (describe(hand, HIGH) == "a royal flush") == (category == 9), hand


def test_the_exercism_cases_have_their_winners():
    cases = json.loads(outside("exercism-poker.json").read_text())["cases"]
    assert len(cases) == 39
    for case in cases:
        ranks = {
            hand: HIGH.rank([card[0] + card[1].lower() for card in hand.replace("10", "T").split()])
            for hand in case["input"]["hands"]
        }
        winners = [hand for hand in ranks if ranks[hand] == max(ranks.values())]
        assert winners == case["expected"], case["description"]


def test_the_rankings_are_the_usual_nine():
    assert all(worth(lower) < worth(higher) for lower, higher in pairwise(THE_USUAL_NINE))
    assert [worth(hand)[0] for hand in THE_USUAL_NINE] == list(Category)[:9]


def test_the_low_straight_beats_three_kings_and_loses_to_six_high():
    assert worth("Ks Kh Kd Qc Js") < worth("5s 4h 3d 2c As") < worth("6s 5h 4d 3c 2s")


def test_straights_do_not_wrap():
    assert describe(cards("Qs Kh Ad 2c 3s"), HIGH) == "ace high"


def test_suits_never_break_a_tie():
    assert worth("As Ks 9s 5s 2s") == worth("Ac Kc 9c 5c 2c")


@pytest.mark.parametrize(("hand", "name"), [*THE_USUAL_NINE.items(), ("As Ks Qs Js Ts", "a royal flush")])
def test_a_hand_is_named_in_words(hand, name):
    assert describe(cards(hand), HIGH) == name


@pytest.mark.parametrize("hand", ["3s 3h Ad Kc 7s", "Ks Kd 4h 4c As", "2s 2h 2d As Ah", "5s 4h 3d 2c As"])
def test_cards_are_arranged_with_sets_first_and_a_low_ace_last(hand):
    assert HIGH.arrange(cards(hand)[::-1]) == cards(hand)


def test_cards_are_labelled_as_players_know_them():
    assert [label(card) for card in cards("Ks Th 7d Ac")] == ["K♠", "10♥", "7♦", "A♣"]


def test_a_shuffle_gives_all_52_cards_in_a_fresh_order():
    first, second = secure_shuffle(DECK), secure_shuffle(DECK)
    assert len(first) == 52
    assert set(first) == {rank + suit for rank in "23456789TJQKA" for suit in "cdhs"}
    assert first != second
