"""Imperfect opponents for the expert to learn from: a solved strategy with one flaw each, and undisguised draws."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

import numpy as np

from bot.computer.classes import CLASS_OF, COUNTS, GRADES, KINDS, Prospect, grade
from bot.poker.hand.ranking import Category
from training.deck import Array
from training.solver import Solver, shares

Flaw = Callable[[str, Array], Array]  # From a turn's moves and their sound mix, by [move, ..., hand], to a worse mix.

WORTH_A_BET = grade((Category.PAIR, (8, 2)))


def misjudge(by: int, moves: str, mix: Array) -> Array:
    """Play each hand as if it were `by` grades better."""
    seen = [min(max(made + by, 0), GRADES - 1) for made in range(GRADES)]
    if mix.shape[-1] == GRADES:
        return mix[..., seen]
    return mix[
        ..., [CLASS_OF.get((seen[made], prospect), CLASS_OF[seen[made], Prospect.NONE]) for made, prospect in KINDS]
    ]


def swap(right: str, wrong: str, moves: str, mix: Array) -> Array:
    """Make one move in place of another, half the time."""
    mix = mix.copy()
    if right in moves and wrong in moves:
        mix[moves.index(right)] /= 2
        mix[moves.index(wrong)] += mix[moves.index(right)]
    return mix


def never_bluff(moves: str, mix: Array) -> Array:
    """After the draw, check or fold where a weak hand would have bet or raised."""
    mix = mix.copy()
    if "r" in moves and mix.shape[-1] == GRADES:
        mix[0, ..., :WORTH_A_BET] += mix[-1, ..., :WORTH_A_BET]
        mix[-1, ..., :WORTH_A_BET] = 0
    return mix


FLAWS: list[Flaw] = [
    partial(misjudge, 8),
    partial(misjudge, -8),
    partial(swap, "f", "c"),
    partial(swap, "r", "c"),
    never_bluff,
]


def flawed(sound: Solver, flaw: Flaw, natural: Array) -> Solver:
    """A player who bets as `sound` does but for `flaw`, and draws each class's `natural` count."""
    player = deepcopy(sound)
    for betting in player.first, player.second:
        for line, decision in betting.decisions.items():
            decision.mix = flaw(betting.tree.turns[line], shares(decision.played))
    for decision in player.counts:
        np.moveaxis(decision.mix, 0, -1)[:] = np.eye(COUNTS)[natural]
    return player
