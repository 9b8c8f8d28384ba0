"""Works out a game's `Hands` from its ranking alone: what to keep, and which hands are alike."""

import numpy as np

from bot.computer.choices import COUNTS, NATURAL
from bot.computer.hands import FINISHES, Hands
from training.compiled import Array, record
from training.dealer import CARDS, Cards
from training.deck import THROWN, Deck

SAMPLES = 4 * 47
RIVALS = 3  # A draw is chosen to beat this many, so that it aims at hands that can stand a bet.
KICKER = 0.008  # A card is kept only if it adds this much. Kickers seem worth more than they are, as rivals rarely tie.
TOP = 20  # And a hand's chance of beating this many tells a draw to a great hand from a middling made one.
PLENTY = 100  # With this many buckets, weak hands get their share, and differ by their draws of two and three too.


def build(deck: Deck, draws: int, buckets: int, random: np.random.Generator) -> Hands:
    """What a hand is worth depends on what others end with, and so on how they draw. Twice round settles that."""
    every, final = np.arange(len(deck.patterns)), deck.chances
    for _ in range(2):
        beats = _beaten(deck.order, final)
        keeps, worths = _best_keeps(deck, beats**RIVALS, draws)
        ends = np.stack([deck.draws(keep, SAMPLES, random) for keep in keeps])
        natural = [(worth + KICKER * np.arange(COUNTS)[:, None]).argmax(0) for worth in worths]
        held: list[Array] = [deck.chances]
        for counts in natural:
            held.append(np.bincount(ends[counts, every].ravel(), held[-1].repeat(SAMPLES) / SAMPLES, len(every)))
        final = held[-1]
    weights = [0.8 * chances + 0.2 * deck.chances for chances in held]  # Not everyone draws naturally.

    groups = [_grades(deck.order, beats, weights[-1], buckets)]
    outcomes = [beats[:, None].repeat(SAMPLES, 1)]
    allowed: list[Array] = []
    for stage in reversed(range(draws)):
        outcomes.insert(0, outcomes[0][ends[natural[stage], every], np.arange(SAMPLES)])
        top = deck.expected((outcomes[1] ** TOP).mean(1))[every, keeps[natural[stage], every]]
        worth, best = worths[stage], worths[stage].max(0)
        features = [3 * _stretch(best) + 4 * best ** (1 / RIVALS), 2 * _stretch(worth[0]), worth[1], 2 * top]
        importance = weights[stage] * (0.15 + best)
        if buckets >= PLENTY:
            features, importance = [*features, *(4 * worth[2:4] ** (1 / RIVALS))], weights[stage]
        groups.insert(0, _cluster(np.stack(features, 1), importance, natural[stage], buckets))
        allowed.insert(0, _sensible_counts(worth, natural[stage], groups[0], weights[stage]))
    return Hands(
        buckets=[deck.spread(group.astype(np.uint8)).tobytes() for group in groups],
        keeps=deck.spread(keeps.astype(np.uint8)).tobytes(),
        counts=[_bytes(counts) for counts in allowed],
        finishes=[_bytes(255 * _finishes(*each, buckets)) for each in zip(outcomes, groups, weights, strict=True)],
        dealt=np.bincount(groups[0], deck.chances, buckets).tolist(),
        becomes=[
            _bytes(255 * np.sqrt([_becomes(groups[at], groups[at + 1][end], weights[at], buckets) for end in ends]))
            for at in range(draws)
        ],
    )


def as_record(hands: Hands, deck: Deck) -> Cards:
    def table(parts: list[bytes], *shape: int) -> Array:
        return np.frombuffer(b"".join(parts), np.uint8).reshape(len(parts), *shape)

    return record(
        CARDS,
        wild=deck.wild,
        lowball=deck.lowball,
        draws=len(hands.counts),
        bucket_count=len(hands.dealt),
        openers=deck.openers,
        order=deck.spread(deck.order),
        buckets=table(hands.buckets, -1),
        keeps=table([hands.keeps], COUNTS, -1)[0],
        counts=table(hands.counts, -1, NATURAL + 1),
        finishes=table(hands.finishes, -1, FINISHES),
    )


def _bytes(values: Array) -> bytes:
    return np.rint(values).astype(np.uint8).tobytes()


def _beaten(order: Array, chances: Array) -> Array:
    """The share of hands that each pattern beats, with half of those that it ties."""
    by_rank = np.bincount(order, chances)
    shares: Array = (by_rank.cumsum() - by_rank / 2)[order]
    return shares


def _best_keeps(deck: Deck, worth: Array, draws: int) -> tuple[Array, list[Array]]:
    """The best keep by [count, pattern], and at each stage what it is worth."""
    expected, every = deck.expected(worth), np.arange(len(worth))
    keeps = np.stack([(expected - (THROWN.clip(0, COUNTS - 1) != count)).argmax(1) for count in range(COUNTS)])
    worths = [expected[every, keeps]]
    for _ in range(draws - 1):
        worths.insert(0, deck.expected(worths[0].max(0))[every, keeps])
    return keeps, worths


def _stretch(shares: Array) -> Array:
    """Spread out the best hands, as the big pots are between them."""
    stretched: Array = 0.55 * shares + 0.45 * np.log1p(-shares / 1.001) / np.log1p(-1 / 1.001)
    return stretched


def _grades(order: Array, beats: Array, weights: Array, buckets: int) -> Array:
    """The buckets after the last draw. Hands that tie share one."""
    _, first, place = np.unique(order, return_index=True, return_inverse=True)
    shares = beats[first]
    weight = np.bincount(place, weights) / (1.02 - shares)
    grades: Array = _cluster(_stretch(shares**1.5)[:, None], weight, 0 * first, buckets)[place]
    return grades


def _cluster(features: Array, weights: Array, groups: Array, buckets: int) -> Array:
    """Halve whichever group gains most by it until there are enough, and number them by their first feature."""
    parts = [_halves(np.flatnonzero(groups == group), features, weights) for group in np.unique(groups)]
    while len(parts) < buckets:
        _, *halves = parts.pop(int(np.argmax([part[0] for part in parts])))
        parts += [_halves(half, features, weights) for half in halves]
    members = [np.concatenate(part[1:]) for part in parts]
    numbers = np.zeros(len(features), int)
    for number, some in enumerate(sorted(members, key=lambda some: np.average(features[some, 0], 0, weights[some]))):
        numbers[some] = number
    return numbers


def _halves(members: Array, features: Array, weights: Array) -> tuple[float, Array, Array]:
    """The cut along any one feature that most lessens the spread within a group: by how much, and the two halves."""
    best = 0.0, members, members[:0]
    for feature in features.T if len(members) > 1 else ():
        line = members[np.argsort(feature[members], kind="stable")]
        centred = features[line] - np.average(features[line], 0, weights[line])
        below, pull = weights[line].cumsum(), (weights[line, None] * centred).cumsum(0)
        gains = (pull[:-1] ** 2).sum(1) * below[-1] / (below[:-1] * (below[-1] - below[:-1]) + 1e-30)
        if gains.max() > best[0]:
            best = gains.max(), line[: gains.argmax() + 1], line[gains.argmax() + 1 :]
    return best


def _sensible_counts(worth: Array, naturals: Array, groups: Array, weights: Array) -> Array:
    """A bucket may hide its hand by drawing fewer, or take one more to break a hand that is only fair."""
    means = np.stack([np.bincount(groups, weights * each) for each in worth], 1) / np.bincount(groups, weights)[:, None]
    natural, best, counts = (
        naturals[np.unique(groups, return_index=True)[1], None],
        means.max(1, keepdims=True),
        np.arange(COUNTS),
    )
    breaks = (counts == natural + 1) & (means > 0.4 * best) & (1 - means < 2.5 * (1 - best))
    hides = (counts < natural) & ((counts <= 1) | (means > 0.6 * best))
    return np.hstack([np.where(breaks | hides, counts, natural), natural])


def _finishes(outcomes: Array, groups: Array, weights: Array, buckets: int) -> Array:
    middles = (np.arange(FINISHES) + 0.5) / FINISHES
    rows = [(outcomes[groups == b].ravel(), weights[groups == b].repeat(SAMPLES)) for b in range(buckets)]
    return np.array([np.quantile(ends, middles, weights=each, method="inverted_cdf") for ends, each in rows])


def _becomes(before: Array, after: Array, weights: Array, buckets: int) -> Array:
    ways = np.bincount((before[:, None] * buckets + after).ravel(), weights.repeat(SAMPLES), buckets**2)
    chances: Array = ways.reshape(buckets, buckets) / ways.reshape(buckets, buckets).sum(1, keepdims=True)
    return chances
