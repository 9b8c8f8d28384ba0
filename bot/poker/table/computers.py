"""Seats for computer players, and the practice table that they make. How they play is not the rules' business."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.poker.people import Person, Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import seating
from bot.poker.table.state import Table
from bot.poker.tournament.state import STACK

MOST_STAKES = 10  # So that results against computers can be compared.


def objection(table: Table) -> Refusal | None:
    """Why computers cannot come or go at this table."""
    if table.under_way:
        return Refusal("This tournament has started, so its players are fixed.")
    if table.stopping:
        return Refusal("This table closes after this hand.")
    if table.tournament and table.tournament.entry:
        return Refusal("Computers play only in tournaments whose entry is 0.")
    if not table.tournament and table.rules.stakes > MOST_STAKES:
        return Refusal("Computers play only at tables opened with stakes:{most} or less.", most=MOST_STAKES)
    return None


def seat(table: Table, computers: Sequence[Person], count: int | None) -> Table:
    if refusal := objection(table):
        raise refusal
    count = count or int(len(table.seats) == 1)
    free = table.rules.seats - len(table.seats)
    idle = [person for person in computers if not table.seat(person.id) and not table.playing(person.id)]
    if count > (room := min(free, len(idle))):
        raise Refusal("There's room for only {room} more.", room=room) if room > 0 else Refusal("This table is full.")
    for person in idle[:count]:
        table = seating.sit(table, person, STACK if table.tournament else table.rules.buy_in)
    return table


def unseat(table: Table, skill: Skill | None, count: int | None) -> Table:
    """They go when they are out of the hand. By default, all of them."""
    seats = [s for s in reversed(table.seats) if s.is_computer and skill in (None, s.person.skill) and not s.leaving]
    if not seats and skill:
        raise Refusal("There's no computer of that level here to remove.")
    if not seats:
        raise Refusal("There's no computer here to remove.")
    if refusal := objection(table):
        raise refusal
    for going in seats[:count]:
        table = table.reseat(going, leaving=True)
    return table


def start_practice(table: Table) -> Table:
    """Between hands, a computer's seat makes a cash table's chips free. `settle` then sends the real ones home."""
    if table.practice or table.closed or table.live or table.tournament or len(table.people) == len(table.seats):
        return table
    return replace(table, practice=True, carried={})


def won_from_computers(nets: Mapping[int, int]) -> dict[int, int]:
    """A lone person's result. With two in the hand, one could feed the other free chips, so neither counts."""
    people = {player: net for player, net in nets.items() if not is_computer(player)}
    return people if len(people) == 1 < len(nets) else {}
