"""Measure each level against its targets: `python -m training.matches [words in a match's name]`."""

import sys
from collections.abc import Callable
from functools import partial

from bot.poker.hand.games import GAMES
from bot.poker.hand.rules import Betting, Rules
from training import command_line
from training.arena import Table, match
from training.duel import counter_wins
from training.recipes import STYLES

Measure = Callable[[int, float], tuple[str, bool]]
STRUCTURES: tuple[Betting, ...] = ("fixed-limit", "pot-limit", "no-limit")
MOST_FOR_THE_COUNTER = 20
LEAST_OF_NORMAL = 0.8


def counter(seed: int, scale: float) -> tuple[str, bool]:
    result = counter_wins(round(600_000 * scale), seed)
    return f"{result}, of at most {MOST_FOR_THE_COUNTER}", result.mean <= MOST_FOR_THE_COUNTER


def face_to_face(table: Table, seed: int, scale: float) -> tuple[str, bool]:
    result = match(table, "expert", "normal", round(2_000_000 * scale), seed)
    return str(result), result.mean > result.margin


def against_the_weak(table: Table, field: str, seed: int, scale: float) -> tuple[str, bool]:
    expert, normal = (match(table, level, field, round(100_000 * scale), seed) for level in ("expert", "normal"))
    return f"expert {expert}, normal {normal}", expert.mean >= LEAST_OF_NORMAL * normal.mean


def other_game(table: Table, seed: int, scale: float) -> tuple[str, bool]:
    pairs = ("normal", "easy"), ("expert", "normal")
    normal, expert = (match(table, *pair, round(200_000 * scale), seed) for pair in pairs)
    return f"normal against easy {normal}, expert against normal {expert}", (
        normal.mean > normal.margin and expert.mean > -expert.margin
    )


USUAL = [Table(Rules(betting=betting), seats) for betting in STRUCTURES for seats in (2, 6)]
OTHERS = [
    Table(Rules(betting=betting, game_name=game, draws=draws), seats)
    for game in GAMES
    for draws in (1, 2, 3)
    for betting in STRUCTURES
    for seats in (2, 6)
    if (game, draws) != ("high", 1)
]
MATCHES: dict[str, Measure] = {
    "the counter-strategy against expert": counter,
    **{f"usual game, expert against normal, {table}": partial(face_to_face, table) for table in USUAL},
    **{
        f"usual game, against five {field}, {table}": partial(against_the_weak, table, field)
        for table in USUAL[1::2]
        for field in ("easy", *STYLES)
    },
    **{f"other game, {table}": partial(other_game, table) for table in OTHERS},
}

if __name__ == "__main__":
    sys.exit(command_line.run("Play the levels against each other.", MATCHES, lambda each, *how: each(*how)))
