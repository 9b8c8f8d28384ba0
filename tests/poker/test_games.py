"""Wild cards and lowball. `make oracle` ranks every hand, and a short run one of each shape."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest
from pokerkit import RegularLowHand, StandardLowHand

from bot.computer.odds import outcomes
from bot.poker.hand.cards import DECK, RANKS, SUITS, VALUE
from bot.poker.hand.games import GAMES, HIGH
from bot.poker.hand.ranking import Category
from bot.views.games import WORDS, describe
from tests.poker.kit import LONG_RUN, A, B, cards, checked_down, dealt
from tests.poker.oracle import CARDS

WILD, ACE_TO_FIVE, DEUCE_TO_SEVEN = GAMES["deuces-wild"], GAMES["ace-to-five"], GAMES["deuce-to-seven"]
WILD_COUNTS = [799_680, 1_225_008, 95_040, 355_080, 62_232, 14_472, 12_672, 31_552, 2_552, 672]


def hands():
    if LONG_RUN:
        yield from combinations(DECK, 5)
        return
    for ranks in combinations_with_replacement(RANKS, 5):
        if ranks[0] != ranks[4]:
            yield tuple(rank + SUITS[place % 4] for place, rank in enumerate(ranks))
            suited = tuple(rank + SUITS[ranks[:place].count(rank)] for place, rank in enumerate(ranks))
            yield suited


@pytest.mark.parametrize(
    ("game", "theirs", "classes"), [(DEUCE_TO_SEVEN, StandardLowHand, 7462), (ACE_TO_FIVE, RegularLowHand, 6175)]
)
def test_low_hands_are_in_pokerkits_order(game, theirs, classes):
    pairs = {(game.rank(hand), theirs([CARDS[card] for card in hand]).entry.index) for hand in hands()}
    assert len({ours for ours, _ in pairs}) == classes
    assert [place for _, place in sorted(pairs, reverse=True)] == list(range(classes))


def test_deuces_wild_has_the_known_number_of_each_kind():
    assert list(outcomes(WILD, (), ()).values()) == WILD_COUNTS
    if LONG_RUN:
        assert Counter(WILD.rank(hand)[0] for hand in hands()) == dict(enumerate(WILD_COUNTS))


@cache
def best_with_any_cards(natural):
    """Try every card that is not held, and copies only for five of a kind."""
    if len({card[0] for card in natural}) == 1:
        return Category.FIVE_OF_A_KIND, (VALUE[natural[0]],)
    others = [card for card in DECK if card not in natural]
    return max(HIGH.rank(natural + chosen) for chosen in combinations(others, 5 - len(natural)))


def test_deuces_wild_agrees_with_trying_every_card_for_each_deuce():
    wild = [hand for hand in hands() if any(card[0] == "2" for card in hand)]
    for hand in wild if LONG_RUN else Random(0).sample(wild, 400):
        assert WILD.rank(hand) == best_with_any_cards(tuple(card for card in hand if card[0] != "2")), hand


@pytest.mark.parametrize(
    ("game", "hand", "name"),
    [
        (WILD, "2s 2h 2d 2c 3s", "five of a kind, threes"),
        (WILD, "2s 2h As Ks Ts", "a royal flush"),
        (WILD, "2s 5h 4d 3c As", "a straight, five high"),
        (WILD, "2s Ah 9h 7h 4h", "a flush, ace high"),
        (WILD, "2s Kh 9d 7c 4s", "a pair of kings"),
        (ACE_TO_FIVE, "5h 4h 3h 2h Ah", "five-four low"),
        (ACE_TO_FIVE, "Kh Qd 3c 2s Ah", "king-queen low"),
        (ACE_TO_FIVE, "As Ah 4d 3c 2s", "a pair of aces (a poor low)"),
        (DEUCE_TO_SEVEN, "7s 5h 4d 3c 2s", "seven-five low"),
        (DEUCE_TO_SEVEN, "As 5h 4d 3c 2s", "ace high (a poor low)"),
        (DEUCE_TO_SEVEN, "6s 5h 4d 3c 2s", "a straight, six high (a poor low)"),
        (DEUCE_TO_SEVEN, "As 5s 4s 3s 2s", "a flush, ace high (a poor low)"),
    ],
)
def test_a_hand_is_named_and_sorted_for_its_game(game, hand, name):
    assert (describe(cards(hand), game), game.arrange(cards(hand)[::-1])) == (name, cards(hand))


def test_a_deuce_makes_no_second_ace_in_a_flush_and_ties_a_natural_hand():
    assert WILD.rank(cards("2s Ah 9h 7h 4h")) == WILD.rank(cards("Ad Kd 9d 7d 4d"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_examples_in_help_are_best_first(game):
    ranks = [game.rank(cards(example)) for example in WORDS[game.name].examples]
    assert all(better > worse for better, worse in pairwise(ranks))


@pytest.mark.parametrize(
    ("game", "winner"), [("high", A), ("deuces-wild", B), ("ace-to-five", A), ("deuce-to-seven", B)]
)
def test_the_game_decides_who_wins(game, winner):
    hand = checked_down(dealt([100, 100], ["5s 4h 3d 2c As", "7s 5h 4d 3c 2s"], game_name=game))
    assert [pot.shares for pot in hand.pots] == [{winner: 20}]


@pytest.mark.parametrize(
    ("game", "hand", "order"),
    [
        (HIGH, "Ks Kd 9h 4c 2s", "2s 4c 9h Kd Ks"),
        (WILD, "2s Kd 9h 4c 3s", "3s 4c 9h Kd 2s"),
        (ACE_TO_FIVE, "4s 4d Kh Ac 7s", "4s Kh 7s 4d Ac"),
        (DEUCE_TO_SEVEN, "4s 4d Kh Ac 7s", "4s Ac Kh 7s 4d"),
    ],
)
def test_the_worst_cards_depend_on_the_game(game, hand, order):
    assert game.worst_first(cards(hand)) == cards(order)
