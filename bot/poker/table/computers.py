"""Seats for computer players, and the practice table that they make. How they play is not the rules' business."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.poker.people import Person, Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import seating
from bot.poker.table.state import Table

MOST_STAKES = 10  # So that results against computers can be compared.


def objection(table: Table) -> Refusal | None:
    """Why computers cannot come or go at this table."""
    if table.stopping:
        return Refusal("This table closes after this hand.")
    if table.rules.stakes > MOST_STAKES:
        return Refusal("Computers play only at tables opened with stakes:{most} or less.", most=MOST_STAKES)
    return None


def choose(idle: Sequence[Person], count: int | None, taken: int, places: int) -> Sequence[Person]:
    """Who joins a game where so many of its places are taken."""
    count = count or int(taken == 1)
    if count > (room := min(places - taken, len(idle))):
        raise (
            Refusal("The most computers that can be added here is {room}.", room=room)
            if room > 0
            else Refusal("No more computers can be added here.")
        )
    return idle[:count]


def choose_to_go(computers: Sequence[Person], skill: Skill | None, count: int | None) -> Sequence[Person]:
    """The last go first. By default, all of them."""
    going = [person for person in reversed(computers) if skill in (None, person.skill)]
    if not going and skill:
        raise Refusal("There's no computer of that level here to remove.")
    if not going:
        raise Refusal("There's no computer here to remove.")
    return going[:count]


def seat(table: Table, computers: Sequence[Person], count: int | None) -> Table:
    if refusal := objection(table):
        raise refusal
    idle = [person for person in computers if not table.seat(person.id) and not table.playing(person.id)]
    for person in choose(idle, count, len(table.seats) + len(table.waiting), table.rules.seats):
        table = seating.sit(table, person, table.rules.buy_in)
    return table


def unseat(table: Table, skill: Skill | None, count: int | None) -> Table:
    """They go when they are out of the hand."""
    going = choose_to_go([each.person for each in table.seats if each.is_computer and not each.leaving], skill, count)
    if refusal := objection(table):
        raise refusal
    return replace(table, seats=tuple(replace(s, leaving=True) if s.person in going else s for s in table.seats))


def start_practice(table: Table) -> Table:
    """Between hands, a computer's seat makes a cash table's chips free. `settle` then sends the real ones home."""
    if table.practice or table.closed or table.live or len(table.people) == len(table.seats):
        return table
    return replace(table, practice=True, carried={})


def won_from_computers(nets: Mapping[int, int]) -> dict[int, int]:
    """A lone person's result. With two in the hand, one could feed the other free chips, so neither counts."""
    people = {player: net for player, net in nets.items() if not is_computer(player)}
    return people if len(people) == 1 < len(nets) else {}
