"""What goes into the table service, and what comes out of it."""

from msgspec import Struct

from bot.language import N_
from bot.poker.hand.moves import Move
from bot.poker.refusal import Refusal
from bot.poker.table.state import Table
from bot.poker.table.transition import Change, ExpectedTurn
from bot.poker.tournament.state import Tournament
from bot.poker.tournament.transition import TournamentChange


class Request(Struct, frozen=True):
    game: int  # A table's id, or for its lobby, a tournament's.
    move: Move
    user: int | None = None  # None for the bot's own moves, such as the clock's.
    origin: object = None  # The interaction that asked. The service only hands it on, to be answered.
    expected: ExpectedTurn | None = None
    confirmed: int | None = None  # The key of the warning that they accepted.


class Update(Struct, frozen=True):
    """What one move changed, which is on disk. With no request, only deadlines have moved."""

    changes: list[Change]  # One for each table.
    request: Request | None = None
    tournament: TournamentChange | None = None

    @property
    def game(self) -> Table | Tournament:
        return self.tournament.tournament if self.tournament else self.changes[0].table


class Closed(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That game has ended. /poker table shows any that is open here now."))
