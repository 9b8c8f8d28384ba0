"""Who sits where: the draw, late entries, and balancing and breaking tables."""

import math

from msgspec.structs import replace

from bot.poker.table.moves import Ending
from bot.poker.table.state import Lots, Seat, Table
from bot.poker.tournament.floor import Floor

LEAST_SEATS = 4  # At each table, where there are several.


def draw_seats(floor: Floor, lots: Lots) -> Floor:
    """Over the fewest tables that hold everyone."""
    seats = floor.seats
    drawn, count = (
        [seats[place] for place in lots(range(len(seats)))],
        math.ceil(len(seats) / floor.tournament.rules.seats),
    )
    for first in range(count):
        floor = _open_table(floor, [replace(seat, number=n) for n, seat in enumerate(drawn[first::count], start=1)])
    return floor.changed(tips={})


def seat_late(floor: Floor, seat: Seat, lots: Lots) -> Floor:
    """At a table with the fewest players, or if all are full, at a new one."""
    table = _smallest(floor)
    if free := _free_seats(table):
        return floor.with_table(_sit(table, replace(seat, number=lots(free)[0])))
    return _open_table(floor, [replace(seat, number=1)])


def even_out(floor: Floor, lots: Lots) -> Floor:
    """Break a table that the others have room for, and balance the rest. Nobody is taken out of a hand."""
    while between_hands := [table for table in floor.open if not table.live]:
        housed = [table for table in floor.open if not table.needs_thread]  # Nobody is moved to wait for a thread.
        largest, smallest = max(between_hands, key=_size), min(housed or floor.open, key=_size)
        if len(floor.seats) <= (len(floor.open) - 1) * floor.tournament.rules.seats:
            floor = _break(floor, min(reversed(between_hands), key=_size), lots)
        elif _size(largest) >= _size(smallest) + 2:
            due = _soonest_big_blind(largest, [seat.number for seat in largest.seats])
            seat = next(seat for seat in largest.seats if seat.number == due)
            floor = _move(floor, seat, largest, smallest, _soonest_big_blind(smallest, _free_seats(smallest)))
        else:
            break
    return floor


def _open_table(floor: Floor, seats: list[Seat]) -> Floor:
    tournament, number = floor.tournament, floor.tournament.opened + 1
    table = Table(
        tournament.table_id(number),
        tournament.guild,
        tournament.channel,
        tournament.rules,
        tournament.language,
        tournament_id=tournament.id,
        table_number=number,
        needs_thread=tournament.in_threads,
        practice=tournament.practice,
        seats=tuple(seats),
    )
    return Floor(replace(tournament, opened=number, tables=(*tournament.tables, table.id)), (*floor.tables, table))


def close_table(floor: Floor, table: Table) -> Floor:
    others = tuple(each for each in floor.tournament.tables if each != table.id)
    return floor.with_table(replace(table, closed=Ending.BROKEN)).changed(tables=others)


def _break(floor: Floor, table: Table, lots: Lots) -> Floor:
    seats, floor = table.seats, close_table(floor, table)
    for place in lots(range(len(seats))):
        source, target = floor.table(table.id), _smallest(floor)
        assert source is not None
        floor = _move(floor, seats[place], source, target, lots(_free_seats(target))[0])
    return floor


def _move(floor: Floor, seat: Seat, source: Table, target: Table, number: int) -> Floor:
    staying = tuple(other for other in source.seats if other.person.id != seat.person.id)
    source = replace(
        source, seats=staying, moved=source.moved | {seat.person.id: 0 if target.needs_thread else target.channel}
    )
    return floor.with_table(source).with_table(_sit(target, replace(seat, number=number, arrived=True)))


def _sit(table: Table, seat: Seat) -> Table:
    moved = {player: channel for player, channel in table.moved.items() if player != seat.person.id}
    return replace(table, seats=tuple(sorted([*table.seats, seat], key=lambda each: each.number)), moved=moved)


def _soonest_big_blind(table: Table, numbers: list[int]) -> int:
    last = table.hand.players[table.hand.big_blind].seat if table.hand else 0
    return min(numbers, key=lambda number: (number <= last, number))


def _free_seats(table: Table) -> list[int]:
    return sorted(set(range(1, table.rules.seats + 1)) - {seat.number for seat in table.seats})


def _smallest(floor: Floor) -> Table:
    return min(floor.open, key=_size)


def _size(table: Table) -> int:
    return len(table.seats)
