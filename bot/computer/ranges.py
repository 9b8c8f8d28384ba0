"""What a sound player is likely to hold after the first round and the draw.

A spread gives a weight to each grade that a hand may end with.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from msgspec import Struct

from bot.computer import strategy
from bot.computer.classes import COUNTS, FLOORS, GRADES, KINDS, Prospect, grade
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Hand

Spread = Sequence[float]

A_DRAW = grade((Category.PAIR, (7, 2)))  # A straight or flush draw is played about as often as this.
# The share of hands that open, by how many players could answer. The worst of them about breaks even.
OPENS = (0.6, 0.31, 0.23, 0.185, 0.15, 0.13, 0.11)
LIMPS = 0.25  # The share of hands, below those that open, that call an unraised pot.
OPENERS = 0.21  # The share of hands that are jacks or better.
RERAISES = 0.38  # A raise over a raise shows this share of the first raiser's range.
TRAPS = 0.15  # How often a hand that could raise does not.
STRAYS = 0.02  # How often any hand at all turns up in a range.
HABITS: dict[Category, dict[int, float]] = {  # The odds of each count being drawn. The other hands stand pat.
    Category.HIGH_CARD: {3: 1, 4: 1},
    Category.PAIR: {3: 1, 2: 0.1},
    Category.TWO_PAIR: {1: 1},
    Category.THREE_OF_A_KIND: {2: 1, 1: 0.5},
    Category.FOUR_OF_A_KIND: {1: 1},
}


class Range(Struct, frozen=True):
    """The best `widest` share of the hands dealt, with few of the best `denied`, which would have raised."""

    widest: float = 1
    denied: float = 0

    def spread(self, count: int | None = None) -> Spread:
        """Of the hands that draw `count`, or of all. The weights are shares of all the hands dealt."""
        whole = _best(self.widest, count)
        if not self.denied:
            return whole
        return [w - (1 - TRAPS) * d for w, d in zip(whole, _best(min(self.denied, self.widest), count), strict=True)]

    def within(self, share: float) -> "Range":
        return Range(min(self.widest, share), self.denied)


def raising(lead: float | None, rivals: int) -> float:
    """The share of hands that raise a raiser with the best `lead`, or else open against so many `rivals`."""
    return OPENS[max(rivals, 1) - 1] if lead is None else RERAISES * lead


def staying(lead: float | None, rivals: int, price: float) -> float:
    """The share of hands that do not fold at this price."""
    if not price:
        return 1
    return min(1, raising(lead, rivals) + LIMPS if lead is None else lead * float((0.27 / price) ** 1.5))


def place(kind: int) -> float:
    """The share of hands that are dealt better than this class."""
    shares, _ = ladder()
    return shares[_order().index(kind)]


def read(hand: Hand) -> tuple[dict[int, Range], float | None]:
    """Each player's range from their bets in the first round, and the share shown by the last raiser."""
    ranges = {player.id: Range() for player in hand.players}
    bets = dict.fromkeys(ranges, 0)
    rivals, pot, lead = len(ranges) - 1, hand.carried, None
    for event in hand.log:
        if event.verb in ("draw", "return"):
            break
        player, chips = event.player, event.amount
        raises = raising(lead, rivals)
        if event.verb in ("bet", "raise"):
            chips -= bets[player]
            lead = min(raises, ranges[player].widest, OPENERS if hand.rules.openers else 1)
            ranges[player] = Range(lead)
        elif event.verb in ("check", "call"):
            ranges[player] = Range(min(ranges[player].widest, staying(lead, rivals, chips / (pot + chips))), raises)
        rivals -= event.verb in ("fold", "check")
        bets[player] += 0 if event.verb == "ante" else chips
        pot += chips
    return ranges, lead


def _best(share: float, count: int | None) -> Spread:
    """The best `share` of hands, with a blurred edge, because players differ."""
    shares, spreads = ladder()
    rungs = spreads[COUNTS if count is None else min(count, COUNTS - 1)]
    edges = [rungs[bisect_right(shares, share * blur) - 1] for blur in (0.85, 1.05, 1.25)]
    strays = STRAYS * share
    return [(1 - strays) * (a + b + c) / 3 + strays * whole for a, b, c, whole in zip(*edges, rungs[-1], strict=True)]


@cache
def ladder() -> tuple[list[float], list[list[Spread]]]:
    """Running totals down the classes, best first: of their share, and of their spread by count and then in all."""
    trained = strategy.load()
    order = _order()
    total = sum(trained.dealt)
    spreads: list[list[Spread]] = [[[0.0] * GRADES] for _ in range(COUNTS)]
    for kind in order:
        for rungs, draws, habit in zip(spreads, trained.draws, _habits(*KINDS[kind]), strict=True):
            weight = habit * trained.dealt[kind] / total / strategy.CERTAIN
            rungs.append([above + weight * ways for above, ways in zip(rungs[-1], draws[kind], strict=True)])
    spreads.append([list(map(sum, zip(*rung, strict=True))) for rung in zip(*spreads, strict=True)])
    return list(accumulate((trained.dealt[kind] / total for kind in order), initial=0)), spreads


@cache
def _order() -> list[int]:
    worth = [max(made, A_DRAW) if prospect >= Prospect.OPEN_ENDED else made for made, prospect in KINDS]
    return sorted(range(len(KINDS)), key=worth.__getitem__, reverse=True)


def _habits(made: int, prospect: Prospect) -> list[float]:
    """How often such a hand draws each count."""
    category, _ = FLOORS[made]
    usual = HABITS.get(Category(category), {0: 1})
    if prospect >= Prospect.OPEN_ENDED:
        usual = {1: 1, 3: 2} if category is Category.PAIR else {1: 1}
    weights = [usual.get(count, 0.001) for count in range(COUNTS)]
    return [weight / sum(weights) for weight in weights]
