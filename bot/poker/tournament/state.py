"""A one-table sit-and-go: its blinds, its order of finish and its prizes."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.hand.pots import split
from bot.poker.hand.rules import Betting
from bot.poker.hand.state import Hand
from bot.poker.people import Person

Speed = Literal["normal", "turbo"]

STACK = 1_500
LOBBY_SECONDS = 86_400
PAUSE_SECONDS = 86_400  # The most for one pause of a cash table, and for all of a tournament's together.
BIG_BLINDS = (20, 30, 50, 80, 120, 200, 300, 500, 800, 1_200, 2_000, 3_000, 6_000)

# Chosen by simulation, so that six players take about 60 hands, or 30 in a turbo.
HANDS_A_LEVEL: dict[Betting, dict[Speed, int]] = {
    "fixed-limit": {"normal": 7, "turbo": 3},
    "pot-limit": {"normal": 8, "turbo": 3},
    "no-limit": {"normal": 8, "turbo": 3},
}


class Finish(Struct, frozen=True):
    person: Person
    place: int
    prize: int


class Tournament(Struct, frozen=True):
    entry: int
    hands_a_level: int
    entrants: tuple[Person, ...] = ()  # Fixed at the first deal. Until then, whoever is seated.
    played: int = 0
    pause_left: float = PAUSE_SECONDS
    busted: tuple[tuple[int, ...], ...] = ()  # The first out first. Players in one group share their places.
    standings: tuple[Finish, ...] = ()  # Once it has ended.

    @property
    def level(self) -> int:
        """From 0, for the hand in progress or else the next."""
        return min(self.played // self.hands_a_level, len(BIG_BLINDS) - 1)

    @property
    def hands_to_rise(self) -> int | None:
        return self.hands_a_level - self.played % self.hands_a_level if self.level < len(BIG_BLINDS) - 1 else None


def prizes(entry: int, entrants: int) -> list[int]:
    """For each place, first to last."""
    shares = (100,) if entrants <= 4 else (65, 35) if entrants <= 6 else (50, 30, 20)
    lower = [entry * entrants * share // 100 for share in shares[1:]]
    return [entry * entrants - sum(lower), *lower] + [0] * (entrants - len(shares))


def count_hand(tournament: Tournament, hand: Hand) -> Tournament:
    """Those who bust together rank by the stacks that they began the hand with."""
    out = sorted((p.began, p.id) for p in hand.players if not p.stack + hand.won(p.id))
    groups = [tuple(player for _, player in group) for _, group in groupby(out, key=lambda pair: pair[0])]
    return replace(tournament, played=tournament.played + 1, busted=(*tournament.busted, *groups))


def finish(tournament: Tournament, stacks: Mapping[int, int]) -> Tournament:
    """Share out the prizes, however many players are left with `stacks`."""
    table = prizes(tournament.entry, len(tournament.entrants))
    survivors = sorted(stacks, key=lambda player: -stacks[player])
    sure = table[len(survivors) - 1]  # What the next player to bust would get.
    contested = sum(table[: len(survivors)]) - sure * len(survivors)
    places = {player: 1 + sum(other > stacks[player] for other in stacks.values()) for player in survivors}
    paid = {player: sure + contested * stacks[player] // sum(stacks.values()) for player in survivors}
    for group in reversed(tournament.busted):
        above = len(places)
        places |= dict.fromkeys(group, above + 1)
        paid |= dict.fromkeys(group, sum(table[above : above + len(group)]) // len(group))
    leaders = [player for player in survivors if places[player] == 1]
    for player, odd in split(sum(table) - sum(paid.values()), leaders).items():
        paid[player] += odd
    people = {person.id: person for person in tournament.entrants}
    return replace(tournament, standings=tuple(Finish(people[p], place, paid[p]) for p, place in places.items()))
