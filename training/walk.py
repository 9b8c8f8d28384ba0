"""One hand of self-play, for every hand that the players could hold at once.

Nobody is dealt cards. Each seat has a range, which is a weight for each bucket. One seat, the learner, tries all of its
choices. The others make one move each time, at random, and their ranges narrow to the hands that would have made it.

The only card removal is of wild cards. Two buckets meet `1 - a * b` times as often as they would by chance, where `a`
and `b` are their `wilds`. Without that, bluffs would seem to work more often than they do, as they hold none.
"""

from typing import Any

import numpy as np

from bot.computer.choices import COUNTS, LEAST, amount, pick
from bot.computer.facts import stage
from bot.computer.spots import spots
from training import engine, memory
from training.compiled import SEATS, Array, compiled, inlined
from training.lookup import WIDEST, row_of
from training.memory import BUCKETS, Memory

TREMBLE = np.float32(0.001)  # The others make each move this often with any hand, so that there is an answer to it.
CURIOSITY = 0.15  # This share of their moves is picked evenly, and then counts only for as much as it is likely.
SLIP = np.float32(0.01)  # The learner likewise supposes that it could have got anywhere with anything.
KEEN = 0.04  # What any choice adds to the interest of a line, on top of how often it is made.

Game = Any  # A record of `GAME`. Matrices are by [bucket before, bucket after].
GAME = np.dtype(
    [
        ("dealt", "f4", BUCKETS),
        ("can_open", "f4", BUCKETS),
        ("can_draw", "f4", (3, COUNTS, BUCKETS)),
        ("becomes", "f4", (3, COUNTS, BUCKETS, BUCKETS)),
        ("ends", "f4", (3, BUCKETS, BUCKETS)),  # With natural draws from each stage on.
        ("wilds", "f4", (4, BUCKETS)),  # By stage: how many more wild cards than usual each bucket holds, scaled.
        ("has_wilds", "i8"),
        ("draws", "i8"),
        ("choices", "i8"),
        ("dull", "f8"),  # A line of less interest than this is followed only now and then.
    ]
)
Node = Any  # A record of `NODE`: an `engine.Hand` and the ranges.
NODE = np.dtype([*engine.BETS, ("ranges", "f4", (SEATS, BUCKETS))])
Work = Any  # A record of `WORK`: room for the sums at one depth of the walk.
WORK = np.dtype(
    [
        *((name, "f4", (WIDEST, BUCKETS)) for name in ("mix", "worth", "beats")),
        *((name, "f4", BUCKETS) for name in ("value", "likely", "rough", "spare", "removal")),
        ("moves", "i8", WIDEST),
        ("chances", "f8", WIDEST),
    ]
)


@compiled
def walk(
    learnt: Memory,
    game: Game,
    nodes: Array,
    works: Array,
    depth: int,
    me: int,
    weight: float,
    interest: float,
    luck: int,
) -> None:
    """Learn from all that can follow `nodes[depth]`, and leave in `value` the big blinds that each bucket wins."""
    node, work, paid, ratio = nodes[depth], works[depth], nodes[depth].paid[me] / engine.STAKES, 1.0
    work.removal[:] = 1
    while not _is_settled(node, me) and node.turn != me:
        ratio *= _move_rival(learnt, game, node, work, me, luck)
    if _is_settled(node, me):
        _check_down(game, node, work, me)
    else:
        described, mass = spots(node, _luck(luck, node)[0]), node.ranges[me].sum()
        level, row = memory.visit(learnt, described, (weight * ratio * mass * (node.prize + node.call)) ** 0.7)
        choices = _offer(learnt, game, node, work, row)
        for choice in range(choices):
            same = _merge(work, choices, choice)
            if same < choice:
                _copy(work.worth[choice], work.worth[same])
                continue
            keen = interest * (_dot(node.ranges[me], work.likely) / mass + KEEN)
            nodes[depth + 1] = node
            child, below, chance = nodes[depth + 1], works[depth + 1], min(1.0, keen / game.dull)
            _make(game, child, work, work.moves[choice], SLIP)
            if chance < 1:  # Guess from a showdown, and now and then correct the guess in proportion.
                _check_down(game, child, below, me)
                _copy(work.rough, below.value)
            if chance == 1 or np.random.random() < chance:
                walk(learnt, game, nodes, works, depth + 1, me, weight * ratio / chance, keen / chance, luck)
                for bucket in range(BUCKETS if chance < 1 else 0):
                    below.value[bucket] += (below.value[bucket] - work.rough[bucket]) * (1 / chance - 1)
            if node.drawing:
                _before(game.becomes[stage(node), choice], below.value, work.worth[choice])
            else:
                _copy(work.worth[choice], below.value)
        memory.update(learnt, described, level, row, choices, work, node.ranges[me], weight * ratio)
    for bucket in range(BUCKETS):
        often = np.float32(ratio) * work.removal[bucket]
        work.value[bucket] = often * (work.value[bucket] + np.float32(paid)) - np.float32(paid)


@inlined
def _is_settled(node: Node, me: int) -> bool:
    """The learner has nothing more to decide, and nobody can fold to it."""
    rivals_have_chips = False
    for seat in range(node.seats):
        rivals_have_chips |= seat != me and not node.folded[seat] and node.stack[seat] > 0
    return bool(node.over or node.folded[me] or (node.drawing and not (node.stack[me] and rivals_have_chips)))


@inlined
def _luck(seed: int, node: Node) -> tuple[float, float]:
    """Two random numbers that are the same at this point of the hand in every line, so that lines compare closely."""
    bits = (seed + ((node.raises * 8 + node.round * 2 + node.drawing) * SEATS + node.turn)) * 0x2545F4914F6CDD1D
    bits = (bits ^ (bits >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    bits = (bits ^ (bits >> 29 & 0x7FFFFFFFF)) * 0x2545F4914F6CDD1D
    return (bits >> 40 & 0xFFFFFF) / 0x1000000, (bits >> 16 & 0xFFFFFF) / 0x1000000


@compiled
def _offer(learnt: Memory, game: Game, node: Node, work: Work, row: int) -> int:
    """Fill `moves` and `mix` for the player to act, and return how many choices they have."""
    choices, unopened = COUNTS if node.drawing else int(game.choices), engine.is_unopened(node)
    memory.regrets(learnt, row, choices, work.mix)
    work.spare[:] = 0
    for choice in range(choices):
        work.moves[choice] = choice if node.drawing else amount(node, choice, node.least, node.most)
        if node.drawing:
            _scale(work.mix[choice], game.can_draw[stage(node), choice])
        elif unopened and choice >= LEAST:
            _scale(work.mix[choice], game.can_open)
        for bucket in range(BUCKETS):
            work.spare[bucket] += work.mix[choice, bucket]
    for choice in range(choices):
        for bucket in range(BUCKETS):
            work.mix[choice, bucket] /= work.spare[bucket]
    return choices


@inlined
def _merge(work: Work, choices: int, choice: int) -> int:
    """Fill `likely` with how often each bucket makes that choice's move, and return the first choice that does."""
    first = choice
    work.likely[:] = 0
    for other in range(choices):
        if work.moves[other] == work.moves[choice]:
            first = min(first, other)
            for bucket in range(BUCKETS):
                work.likely[bucket] += work.mix[other, bucket]
    return first


@compiled
def _move_rival(learnt: Memory, game: Game, node: Node, work: Work, me: int, luck: int) -> float:
    """Returns how much likelier the move is in play than it was to be picked here."""
    held, (sizing, choosing) = node.ranges[node.turn], _luck(luck, node)
    choices = _offer(learnt, game, node, work, row_of(learnt.spots, spots(node, sizing))[1])
    for choice in range(WIDEST):
        often = _dot(held, work.mix[choice])
        work.chances[choice] = (1 - CURIOSITY) * often + CURIOSITY / choices if choice < choices else 0
    choice, picked = pick(work.chances, choosing), 0.0
    for other in range(choices):
        picked += work.chances[other] * (work.moves[other] == work.moves[choice])
    _merge(work, choices, choice)
    if game.has_wilds:
        _remove_from_move(held, game.wilds[stage(node)], game.wilds[node.draws[me]], work)
    _make(game, node, work, work.moves[choice], TREMBLE)
    likely = float(held.sum())
    for bucket in range(BUCKETS):
        held[bucket] /= np.float32(likely)
    return likely / picked


@inlined
def _remove_from_move(held: Array, theirs: Array, mine: Array, work: Work) -> None:
    """Scale `removal` by how much likelier than usual the rival's move is against each of the learner's buckets."""
    for bucket in range(BUCKETS):
        work.spare[bucket] = held[bucket] * (work.likely[bucket] + TREMBLE)
    before, after = np.float32(_dot(held, theirs) / held.sum()), np.float32(_dot(work.spare, theirs) / work.spare.sum())
    for bucket in range(BUCKETS):
        work.removal[bucket] *= (1 - mine[bucket] * after) / (1 - mine[bucket] * before)


@inlined
def _remove_from_showdown(held: Array, wilds: Array, beats: Array) -> None:
    """Correct how much of a rival's range each bucket `beats`."""
    below, mean = 0.0, _dot(held, wilds)
    for bucket in range(BUCKETS):
        here = held[bucket] * wilds[bucket]
        beats[bucket] = (beats[bucket] - wilds[bucket] * (below + here / 2)) / (1 - wilds[bucket] * mean)
        below += here


@compiled
def _make(game: Game, node: Node, work: Work, move: int, anyway: np.float32) -> None:
    held = node.ranges[node.turn]
    for bucket in range(BUCKETS):
        work.spare[bucket] = held[bucket] * (work.likely[bucket] + anyway)
    if node.drawing:
        _after(game.becomes[stage(node), move], work.spare, held)
        engine.took(node, move)
    else:
        _copy(held, work.spare)
        engine.bet(node, move)


@compiled
def _check_down(game: Game, node: Node, work: Work, me: int) -> None:
    """Fill `value` as if there were no more bets, and everyone drew naturally."""
    if node.folded[me] or (node.over and engine.is_unopened(node)):
        work.value[:] = -node.paid[me] / engine.STAKES * node.folded[me]
        return
    for seat in range(node.seats):
        if seat != me and not node.folded[seat]:
            if node.draws[seat] < game.draws:
                _after(game.ends[node.draws[seat]], node.ranges[seat], work.spare)
            else:
                _copy(work.spare, node.ranges[seat])
            below = np.float32(0)
            for bucket in range(BUCKETS):
                work.beats[seat, bucket] = below + np.float32(0.5) * work.spare[bucket]
                below += work.spare[bucket]
            if game.has_wilds:
                _remove_from_showdown(work.spare, game.wilds[game.draws], work.beats[seat])
    work.likely[:], floor = -node.paid[me] / engine.STAKES, 0
    while floor < node.paid[me]:
        ceiling, chips = engine.next_pot(node, me, floor)
        work.spare[:] = chips / engine.STAKES
        for seat in range(node.seats):
            if seat != me and not node.folded[seat] and node.paid[seat] > floor:
                _scale(work.spare, work.beats[seat])
        for bucket in range(BUCKETS):
            work.likely[bucket] += work.spare[bucket]
        floor = ceiling
    if node.draws[me] < game.draws:
        _before(game.ends[node.draws[me]], work.likely, work.value)
    else:
        _copy(work.value, work.likely)


@inlined
def _copy(target: Array, source: Array) -> None:
    for bucket in range(BUCKETS):
        target[bucket] = source[bucket]


@inlined
def _scale(target: Array, factors: Array) -> None:
    for bucket in range(BUCKETS):
        target[bucket] *= factors[bucket]


@inlined
def _dot(weights: Array, values: Array) -> float:
    total = np.float32(0)
    for bucket in range(BUCKETS):
        total += weights[bucket] * values[bucket]
    return float(total)


@inlined
def _after(matrix: Array, weights: Array, target: Array) -> None:
    """A range after a draw."""
    target[:] = 0
    for before in range(BUCKETS):
        weight = weights[before]
        for after in range(BUCKETS):
            target[after] += weight * matrix[before, after]


@inlined
def _before(matrix: Array, values: Array, target: Array) -> None:
    """What each bucket is worth before a draw."""
    for before in range(BUCKETS):
        target[before] = _dot(matrix[before], values)
