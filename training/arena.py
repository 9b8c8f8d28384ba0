"""Matches on the compiled engine: one player against a table of another kind, in sittings that start as strangers."""

import zlib
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from bot.computer import easy, expert, normal, reads, strategy
from bot.computer.choices import CALL, COUNTS, NATURAL, pick
from bot.computer.facts import stage
from bot.computer.hands import strength
from bot.computer.sense import must_draw_naturally, sensible
from bot.computer.spots import spots
from bot.poker.hand.games import GameName
from bot.poker.hand.rules import Rules
from training import buckets, dealer, recipes
from training.compiled import READ, Array, compiled, inlined, record
from training.dealer import HAND, MOST_BUCKETS, Cards, bucket_of, make, move_of
from training.deck import THROWN, deck
from training.engine import BETTING, STAKES, Hand
from training.lookup import EMPTY, SLOTS, WIDEST, row_of, slot_of
from training.recipes import RECIPE, STYLES

SITTING = 240  # Hands. Stacks are made up for each.
LEVELS = ("easy", "normal", "expert")
NORMAL, EXPERT, BY_RECIPE = LEVELS.index("normal"), LEVELS.index("expert"), len(LEVELS)
Player = str | Array  # A level, a style, or a recipe.


class Table(NamedTuple):
    rules: Rules
    seats: int
    blinds: int = 0  # How deep the stacks are, if not the usual buy-in.

    def __str__(self) -> str:
        rules = self.rules
        game = f"{rules.game_name}, {rules.draws} draws, " * ((rules.game_name, rules.draws) != ("high", 1))
        odd = " with antes" * bool(rules.ante) + f", {self.blinds} blinds deep" * bool(self.blinds)
        return f"{game}{rules.betting}{odd}, {self.seats} seats"


Trained = Any  # A record of `TRAINED`: a `Strategy`, unpacked.
TRAINED = np.dtype(
    [
        ("cells", "u1", (1 << 19, WIDEST)),
        ("spots", "i8", (SLOTS, 2)),  # Here a row is the first of its cells, one for each bucket.
        ("choices", "i8"),
        ("better", "f8", (4, MOST_BUCKETS)),  # The share of hands that are better, by [stage, bucket].
    ]
)


class Result(NamedTuple):
    """In thousandths of a big blind a hand."""

    sittings: Array

    @property
    def mean(self) -> float:
        return float(self.sittings.mean())

    @property
    def margin(self) -> float:
        """Half of the 95% interval."""
        return float(1.96 * self.sittings.std(ddof=1) / len(self.sittings) ** 0.5)

    def __str__(self) -> str:
        return f"{self.mean:+,.0f} ± {self.margin:,.0f}"


@cache
def trained(name: str, game: GameName) -> tuple[Trained, Cards]:
    source = strategy.load(name)
    cards, dealt = buckets.as_record(source.hands, deck(game)), np.array(source.hands.dealt)
    known = record(TRAINED, spots=np.full((SLOTS, 2), EMPTY), choices=source.choices)
    for row, (spot, packed) in zip(count(0, len(dealt)), source.rows.items()):
        known.spots[slot_of(known.spots, spot)] = spot, row
        weights = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(-1, len(dealt)).T
        known.cells[row : row + len(dealt), : weights.shape[1]] = weights
    known.better[:] = 1 - cards.finishes.mean(2) / 255
    known.better[0, : len(dealt)] = 1 - dealt.cumsum() + dealt / 2
    return known, cards


def match(table: Table, hero: Player, field: Player, hands: int, seed: int) -> Result:
    """What `hero` wins."""
    rules, players = table.rules, (hero, field)
    kinds = [LEVELS.index(each) if isinstance(each, str) and each in LEVELS else BY_RECIPE for each in players]
    ways = [STYLES.get(each, recipes.recipe()) if isinstance(each, str) else each for each in players]
    stacks = np.full(table.seats, (table.blinds or rules.buy_in // rules.stakes) * STAKES)
    dealt = BETTING[rules.betting], stacks, rules.ante * STAKES // rules.stakes, rules.openers
    every = np.array([*ways, *STYLES.values()]).view(RECIPE)[:, 0]
    known, cards = trained(strategy.name(rules, (stacks * rules.stakes // STAKES).tolist()), rules.game_name)
    return Result(1000 * _sit(known, cards, dealt, np.array(kinds), every, max(2, hands // SITTING), seed))


@inlined
def choose(
    known: Trained, cards: Cards, hand: Hand, seen: Any, kind: int, luck: tuple[float, float, float, float]
) -> int:
    """The move of a computer player, as `skills.decide` makes it."""
    (sizing, choosing, hoping, daring), bucket = luck, bucket_of(hand, cards)
    ends, row = cards.finishes[stage(hand), bucket], row_of(known.spots, spots(hand, sizing))[1]
    if kind == EXPERT:
        choice = expert.adapt(hand, seen, _look_up(known, hand, row, bucket, choosing), ends)
    elif hand.drawing:
        choice = NATURAL
    elif kind == NORMAL:
        hopeful = _look_up(known, hand, row, normal.hoped_for(hand, bucket, cards.bucket_count, hoping), choosing)
        choice = normal.choose(hand, _look_up(known, hand, row, bucket, choosing), hopeful, strength(ends), daring)
        choice = sensible(hand, choice, ends)
    else:
        choice = easy.choose(hand, strength(ends), choosing)
    return move_of(hand, cards, choice)


@inlined
def _look_up(known: Trained, hand: Hand, row: int, bucket: int, luck: float) -> int:
    if row == EMPTY or must_draw_naturally(hand):
        return NATURAL if hand.drawing else CALL
    return pick(known.cells[row + bucket, : COUNTS if hand.drawing else known.choices], luck)


@inlined
def _follow(known: Trained, cards: Cards, hand: Hand, recipe: recipes.Recipe, luck: float) -> int:
    bucket, pattern = bucket_of(hand, cards), hand.pattern[hand.turn]
    top = known.better[stage(hand), bucket]
    if not hand.drawing:
        return recipes.bet(recipe, hand, top, luck, hand.least, dealer.most(hand, cards))
    count = recipes.draw(recipe, top, luck)
    return int(cards.keeps[cards.counts[stage(hand), bucket, count] if count == NATURAL else count, pattern])


@compiled
def _sit(
    known: Trained,
    cards: Cards,
    dealt: tuple[int, Array, int, bool],
    kinds: Array,
    ways: Array,
    sittings: int,
    seed: int,
) -> Array:
    seats, results, room = len(dealt[1]), np.zeros(sittings), np.zeros(1, HAND)
    np.random.seed(seed)
    for sitting in range(sittings):
        seen = np.zeros(seats + 1, READ)
        for number in range(SITTING):
            hand, hero = room[0], number % seats  # A record does not keep its array alive, so `room` must stay in use.
            dealer.shuffled(hand.deck)
            dealer.deal(hand, cards, dealt[0], dealt[1], dealt[2], dealt[3])
            for seat in range(seats):
                reads.new_hand(seen[seat])
            while not hand.over:
                player = 0 if hand.turn == hero else 1
                luck = np.random.random(), np.random.random(), np.random.random(), np.random.random()
                if kinds[player] == BY_RECIPE:
                    style = recipes.worn(ways[player], number)
                    move = _follow(known, cards, hand, ways[2 + style if style >= 0 else player], luck[0])
                else:
                    move = choose(known, cards, hand, seen, kinds[player], luck)
                reads.note_move(seen[hand.turn], hand, THROWN[move] if hand.drawing else move)
                make(hand, cards, move)
            results[sitting] += dealer.result(hand, cards, hero) / SITTING
            for seat in range(seats, 0, -1):  # Everyone moves round a seat.
                seen[seat] = seen[seat - 1]
            seen[0] = seen[seats]
    return results
