"""What the others are likely to hold, supposing that they play as the expert does."""

from collections.abc import Sequence
from operator import mul

from bot.computer.choices import COUNTS, NATURAL, amount
from bot.computer.facts import FOLDED, Facts, is_capped, stage
from bot.computer.hands import Hands
from bot.computer.replay import before_deal, turns
from bot.computer.strategy import Strategy
from bot.poker.hand.state import Hand

Range = list[float]  # A weight for each bucket.
ODD = 0.03  # This share of any move is made with any hand at all.
UNHEARD_OF = 0.002  # And people make this often a move that the expert never would.


def chance_of_winning(trained: Strategy, hand: Hand, bucket: int, rivals: Sequence[int]) -> float:
    """At a showdown against those seats, for the player to act, if everyone draws naturally from here on."""
    hands, (facts, players) = trained.hands, before_deal(hand)
    ranges = dict.fromkeys(rivals, hands.dealt)
    for _, move in turns(facts, players, hand.log):
        if facts.turn in ranges:
            ranges[facts.turn] = _narrowed(trained, facts, ranges[facts.turn], move)
    wins = _at_the_end(hands, [float(each == bucket) for each in range(len(hands.dealt))], facts.draws[hand.turn])
    for seat, held in ranges.items():
        ends, below = _at_the_end(hands, held, facts.draws[seat]), 0.0
        for end, share in enumerate(ends):
            wins[end] *= below + share / 2
            below += share
    return sum(wins)


def _narrowed(trained: Strategy, facts: Facts, held: Range, move: int) -> Range:
    hands, narrowed, count = trained.hands, [], min(move, COUNTS - 1)
    likeness = [] if facts.drawing else [_likeness(facts, choice, move) for choice in range(trained.choices)]
    for bucket, mix in enumerate(zip(*trained.mixes(facts, 0.5), strict=True)):
        if facts.drawing:
            likeness = [hands.count(stage(facts), bucket, choice) == count for choice in range(len(mix))]
        narrowed.append(held[bucket] * sum(map(mul, mix, likeness)) / sum(mix))
    odd = ODD * sum(narrowed) / sum(held) + UNHEARD_OF
    narrowed = [usual + odd * weight for usual, weight in zip(narrowed, held, strict=True)]
    return _drawn(hands, narrowed, stage(facts), [count] * len(held)) if facts.drawing else narrowed


def _likeness(facts: Facts, choice: int, to: int) -> float:
    """How like the bet that was made a choice is, from 0 to 1. Raises are the more alike the nearer their sizes."""
    most = 0 if is_capped(facts) or not facts.spare else facts.high + facts.spare
    chosen = amount(facts, choice, facts.high + facts.stakes, most)
    if min(chosen, to) <= facts.high:
        return float(max(chosen, to) <= facts.high and (chosen == FOLDED) == (to == FOLDED))
    smaller, larger = sorted((chosen - facts.high, to - facts.high))
    return 1 if facts.fixed else (smaller / larger) ** 3


def _at_the_end(hands: Hands, held: Range, draws_made: int) -> Range:
    for at in range(draws_made, len(hands.becomes)):
        held = _drawn(hands, held, at, [hands.count(at, bucket, NATURAL) for bucket in range(len(held))])
    total = sum(held)
    return [weight / total for weight in held]


def _drawn(hands: Hands, held: Range, at: int, counts: Sequence[int]) -> Range:
    size, after = len(held), [0.0] * len(held)
    for bucket, (weight, count) in enumerate(zip(held, counts, strict=True)):
        if weight:
            start = (count * size + bucket) * size
            roots = hands.becomes[at][start : start + size]
            after = [sum_ + weight * root * root for sum_, root in zip(after, roots, strict=True)]
    return after
