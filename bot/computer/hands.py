"""Which hands a strategy treats alike, and what each keeps at the draw.

A hand's pattern is its ranks, and which of its cards share a suit if four or five do. Patterns are grouped into
buckets, weakest first, afresh for each stage: before the first draw, after it, and so on.
"""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from bot.computer.choices import COUNTS, NATURAL
from bot.poker.hand.cards import DECK, RANKS, Cards
from bot.poker.hand.games import Game

FLUSH, MIXED = 5, 6  # Below these, the place of the one card that spoils a flush.
PATTERNS = comb(13 + 4, 5) * (MIXED + 1)
FINISHES = 16
NUMBER = {card: number for number, card in enumerate(DECK)}


class Hands(Struct, frozen=True):
    """The tables for one game. Each list is by stage."""

    buckets: list[bytes]  # By pattern.
    keeps: bytes  # By [count, pattern]: a bit for each card to keep, lowest card first.
    counts: list[bytes]  # By [bucket, choice]: how many it draws. A choice that would wreck the hand is not followed.
    finishes: list[bytes]  # By bucket, `FINISHES` equally likely ends: the share of hands that each beats, of 255.
    dealt: list[float]  # The chance of each bucket at the deal.
    becomes: list[bytes]  # By [count, bucket, next bucket]: the square root of the chance, of 255.

    def bucket(self, stage: int, cards: Cards, game: Game) -> int:
        return self.buckets[stage][pattern_of(cards, game)]

    def count(self, stage: int, bucket: int, choice: int) -> int:
        return self.counts[stage][bucket * (NATURAL + 1) + choice]

    def ends(self, stage: int, bucket: int) -> bytes:
        return self.finishes[stage][bucket * FINISHES : (bucket + 1) * FINISHES]

    def kept(self, cards: Cards, game: Game, count: int) -> Cards:
        bits = self.keeps[min(count, COUNTS - 1) * PATTERNS + pattern_of(cards, game)]
        return tuple([card for place, card in enumerate(sorted(cards, key=NUMBER.__getitem__)) if bits >> place & 1])


def wild_rank(game: Game) -> int:
    return RANKS.index(game.wild) if game.wild else -1


def pattern_of(cards: Cards, game: Game) -> int:
    return pattern(sorted([NUMBER[card] for card in cards]), wild_rank(game))


def pattern(cards: Sequence[int], wild: int) -> int:
    """`cards` are places in `DECK`, in order. Their ranks are numbered by the combinatorial number system."""
    a, b, c, d, e = cards[0] // 4, cards[1] // 4, cards[2] // 4, cards[3] // 4, cards[4] // 4
    ranks = a + b * (b + 1) // 2 + c * (c + 1) * (c + 2) // 6 + d * (d + 1) * (d + 2) * (d + 3) // 24
    ranks += e * (e + 1) * (e + 2) * (e + 3) * (e + 4) // 120
    for guide in range(4, 2, -1):  # Any four of a suit include one of the top two cards.
        strays, suits = 0, FLUSH
        for place in range(5):
            if cards[place] % 4 != cards[guide] % 4 and cards[place] // 4 != wild:
                strays, suits = strays + 1, place
        if strays <= 1:
            return ranks * (MIXED + 1) + suits
    return ranks * (MIXED + 1) + MIXED


def strength(ends: Sequence[int]) -> float:
    """The chance of beating one player who stays in with anything."""
    total = 0.0
    for end in ends:
        total += end
    return total / (255 * len(ends))
