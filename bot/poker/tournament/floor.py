"""A tournament together with its tables, which is what its rules work on."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.table.state import Seat, Table
from bot.poker.tournament.state import STACK, Tournament


class Floor(Struct, frozen=True):
    tournament: Tournament
    tables: tuple[Table, ...] = ()  # By number. During a move, this includes any that it has closed.

    @property
    def open(self) -> list[Table]:
        return [table for table in self.tables if not table.closed]

    @property
    def seats(self) -> list[Seat]:
        """Everyone who is still in. Before the start, the entrants as if they had seats."""
        tournament = self.tournament
        if tournament.started:
            return [seat for table in self.tables for seat in table.seats]
        return [
            Seat(number, person, STACK, tournament.tips.get(person.id, ()))
            for number, person in enumerate(tournament.entrants, start=1)
        ]

    @property
    def is_live(self) -> bool:
        """A hand is being played somewhere."""
        return any(table.live for table in self.tables)

    @property
    def is_attended(self) -> bool:
        """A person is here to play."""
        return any(seat.present and not seat.is_computer for seat in self.seats)

    def table(self, table: int | None) -> Table | None:
        return next((each for each in self.tables if each.id == table), None)

    def table_of(self, player: int | None) -> Table | None:
        return next((table for table in self.tables if table.seat(player)), None)

    def stacks(self) -> Counter[int]:
        """The chips of everyone who is still in, counting hands in progress as not yet played."""
        return sum((table.stacks() for table in self.tables), Counter())

    def changed(self, **fields: Any) -> "Floor":
        """With these fields of the tournament replaced."""
        return replace(self, tournament=replace(self.tournament, **fields))

    def with_table(self, table: Table) -> "Floor":
        return replace(self, tables=tuple(table if each.id == table.id else each for each in self.tables))
