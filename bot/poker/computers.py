"""Seats for computer players. How they play is not the rules' business."""

from collections.abc import Sequence

from bot.poker import seating
from bot.poker.moves import Level, Person
from bot.poker.refusal import Refusal
from bot.poker.table import Table
from bot.poker.tournament import STACK

MOST_STAKES = 10  # Their chips are free, so they play only for small ones.


def objection(table: Table) -> str | None:
    """Why computers cannot come or go at this table."""
    if table.under_way:
        return "This tournament has started, so its players are fixed."
    if table.tournament and table.tournament.entry:
        return "Computers play only in tournaments whose entry is 0."
    if not table.tournament and table.rules.stakes > MOST_STAKES:
        return f"Computers play only at stakes of {MOST_STAKES} or less. Open a table with stakes:{MOST_STAKES}."
    return None


def seat(table: Table, computers: Sequence[Person], count: int | None) -> Table:
    if why := objection(table):
        raise Refusal(why)
    count = count or int(len(table.seats) == 1)
    free = table.rules.seats - len(table.seats)
    idle = [person for person in computers if not table.seat(person.id) and not table.playing(person.id)]
    if count > (room := min(free, len(idle))):
        raise Refusal(f"There's room for only {room} more." if room > 0 else "This table is full.")
    for person in idle[:count]:
        table = seating.sit(table, person, STACK if table.tournament else table.rules.buy_in)
    return table


def unseat(table: Table, level: Level | None, count: int | None) -> Table:
    """They go when they are out of the hand. By default, all of them."""
    seats = [s for s in reversed(table.seats) if s.person.level and level in (None, s.person.level) and not s.leaving]
    if not seats:
        raise Refusal(f"There's no {level + ' ' if level else ''}computer here to remove.")
    if why := objection(table):
        raise Refusal(why)
    for going in seats[:count]:
        table = table.reseat(going, leaving=True)
    return table
