"""The order of finish, the prizes, and league points."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from bot.poker.hand.pots import split
from bot.poker.table.moves import Ending
from bot.poker.tournament.state import Finish, Tournament

LEAST_FOR_POINTS = 4


def shares(entrants: int) -> list[Fraction]:
    """The weight of each place that is paid."""
    if entrants > 8:
        return [Fraction(1, place) for place in range(1, max(3, math.ceil(entrants / 5)) + 1)]
    return [*map(Fraction, (100,) if entrants <= 4 else (65, 35) if entrants <= 6 else (50, 30, 20))]


@lru_cache(maxsize=1024)
def prizes(entry: int, entrants: int) -> tuple[int, ...]:
    """For each place, first to last."""
    weights = shares(entrants)
    lower = [entry * entrants * weight // sum(weights) for weight in weights[1:]]
    return (entry * entrants - sum(lower), *lower, *[0] * (entrants - len(weights)))


def place_the_busted(tournament: Tournament) -> Tournament:
    """Those who bust together rank by the stacks that they began the hand with."""
    alike = groupby(sorted(tournament.unplaced), key=lambda pair: pair[0])
    groups = [tuple(player for _, player in group) for _, group in alike]
    return replace(tournament, unplaced=(), busted=(*tournament.busted, *groups))


def results_so_far(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """The place and the prize of everyone who has been placed, best first. A late entry would change them."""
    table = prizes(tournament.entry, len(tournament.entrants))
    results: dict[int, tuple[int, int]] = {}
    above = tournament.left + len(tournament.unplaced)
    for group in reversed(tournament.busted):
        results |= dict.fromkeys(group, (above + 1, sum(table[above : above + len(group)]) // len(group)))
        above += len(group)
    return results


def finish(tournament: Tournament, stacks: Mapping[int, int]) -> Tournament:
    """Share out the prizes, however many players are left with `stacks`."""
    tournament = place_the_busted(tournament)
    table = prizes(tournament.entry, len(tournament.entrants))
    survivors, chips = sorted(stacks, key=lambda player: -stacks[player]), sum(stacks.values())
    sure = table[len(survivors) - 1]  # What the next player to bust would get.
    contested = sum(table[: len(survivors)]) - sure * len(survivors)
    results = {
        player: (
            1 + sum(other > stacks[player] for other in stacks.values()),
            sure + contested * stacks[player] // chips,
        )
        for player in survivors
    } | results_so_far(tournament)
    leaders = [player for player in survivors if results[player][0] == 1]
    odd = split(sum(table) - sum(prize for _, prize in results.values()), leaders)
    people = {person.id: person for person in tournament.entrants}
    standings = [
        Finish(people[player], place, prize + odd.get(player, 0)) for player, (place, prize) in results.items()
    ]
    return replace(tournament, standings=tuple(standings))


def points(place: int, entrants: int) -> int:
    return math.floor(10 * math.sqrt(entrants / place) + 0.5)


def league_points(tournament: Tournament) -> dict[int, int]:
    """By player. Only a tournament among enough people that was played to its end scores."""
    entrants = len(tournament.entrants)
    if tournament.closed is not Ending.WON or tournament.practice or entrants < LEAST_FOR_POINTS:
        return {}
    return {result.person.id: points(result.place, entrants) for result in tournament.standings}
