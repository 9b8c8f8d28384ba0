"""Real cards for the compiled engine, which matches are played with."""

from typing import Any

import numpy as np

from bot.computer.choices import COUNTS, NATURAL, amount
from bot.computer.facts import stage
from bot.computer.hands import FINISHES, PATTERNS, pattern
from training import engine
from training.compiled import SEATS, Array, compiled, inlined
from training.engine import BETS, STAKES, Hand

HAND = np.dtype(
    [*BETS, ("pattern", "i8", SEATS), ("held", "i8", SEATS), ("used", "i8"), ("sorted", "i8", 5), ("deck", "i8", 52)]
)  # `held` and `used` have a bit for each card.
MOST_BUCKETS = 256
Cards = Any  # A record of `CARDS`: one game's `Hands`, with its ranking.
CARDS = np.dtype(
    [
        *((name, "i8") for name in ("wild", "lowball", "draws", "bucket_count")),
        ("openers", "i8"),  # The least `order` that may open.
        ("order", "i2", PATTERNS),  # Higher wins.
        ("buckets", "u1", (4, PATTERNS)),
        ("keeps", "u1", (COUNTS, PATTERNS)),
        ("counts", "u1", (3, MOST_BUCKETS, NATURAL + 1)),
        ("finishes", "u1", (4, MOST_BUCKETS, FINISHES)),
    ]
)


@compiled
def shuffled(deck: Array) -> None:
    for place in range(52):
        other = int(np.random.random() * (place + 1))
        deck[place] = deck[other]
        deck[other] = place


@compiled
def deal(hand: Hand, cards: Cards, betting: int, stacks: Array, ante: int, openers: bool) -> None:
    """From `hand.deck`."""
    hand.used, hand.lowball = 0, cards.lowball
    for seat in range(len(stacks)):
        held = 0
        for place in range(5 * seat, 5 * seat + 5):
            held |= 1 << hand.deck[place]
        _hold(hand, cards.wild, seat, held)
    engine.begin(hand, cards.draws, betting, stacks, ante, openers)


@inlined
def _hold(hand: Hand, wild: int, seat: int, held: int) -> None:
    hand.held[seat], hand.used = held, hand.used | held
    for place in range(5):
        lowest = held & -held
        hand.sorted[place] = np.int64(np.float64(lowest).view(np.int64) >> 52) - 1023  # Its exponent.
        held ^= lowest
    hand.pattern[seat] = pattern(hand.sorted, wild)


@inlined
def bucket_of(hand: Hand, cards: Cards) -> int:
    return int(cards.buckets[stage(hand), hand.pattern[hand.turn]])


@inlined
def most(hand: Hand, cards: Cards) -> int:
    """The most that the player to act may raise to with their cards, or 0."""
    return 0 if engine.is_unopened(hand) and cards.order[hand.pattern[hand.turn]] < cards.openers else int(hand.most)


@inlined
def move_of(hand: Hand, cards: Cards, choice: int) -> int:
    """What a choice comes to: the cards to keep, or the amount."""
    if hand.drawing:
        return int(cards.keeps[cards.counts[stage(hand), bucket_of(hand, cards), choice], hand.pattern[hand.turn]])
    return amount(hand, choice, hand.least, most(hand, cards))


@compiled
def make(hand: Hand, cards: Cards, move: int) -> None:
    if hand.drawing:
        engine.took(hand, _exchange(hand, cards.wild, move))
    else:
        engine.bet(hand, move)


@inlined
def _exchange(hand: Hand, wild: int, keep: int) -> int:
    """Returns how many cards they took."""
    held, kept, count, at = hand.held[hand.turn], 0, 0, 5 * hand.seats
    for place in range(5):
        lowest = held & -held
        held ^= lowest
        if keep >> place & 1:
            kept |= lowest
            continue
        if hand.used == (1 << 52) - 1:  # The muck is shuffled and dealt again.
            hand.used = kept
            shuffled(hand.deck)
            for other in range(hand.seats):
                hand.used |= 0 if hand.folded[other] else hand.held[other]
        while hand.used >> hand.deck[at] & 1:
            at = at + 1 if at < 51 else 0
        kept, count = kept | 1 << hand.deck[at], count + 1
        hand.used |= kept
    _hold(hand, wild, hand.turn, kept)
    return count


@compiled
def result(hand: Hand, cards: Cards, seat: int) -> float:
    """What a seat wins or loses, in big blinds. A hand that nobody opens costs nothing."""
    if engine.is_unopened(hand):
        return 0.0
    won, floor, mine = 0.0, 0, cards.order[hand.pattern[seat]]
    while not hand.folded[seat] and floor < hand.paid[seat]:
        (ceiling, chips), winners, best = engine.next_pot(hand, seat, floor), 0, True
        for other in range(hand.seats):
            if not hand.folded[other] and hand.paid[other] > floor:
                winners += cards.order[hand.pattern[other]] == mine
                best &= cards.order[hand.pattern[other]] <= mine
        won, floor = won + best * chips / winners, ceiling
    return float(won - hand.paid[seat]) / STAKES
