"""Putting a request through the rules of a cash table or of a tournament. Nothing here waits, or changes anything."""

from msgspec.structs import replace

from bot.poker.table import confirmation, deadlines, transition
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import Change
from bot.poker.tournament import confirmation as tournament_confirmation
from bot.poker.tournament import deadlines as tournament_deadlines
from bot.poker.tournament import transition as tournament_transition
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.transition import TournamentChange
from bot.services.requests import Request, Update
from bot.store import tables, tournaments
from bot.store.batches import Statement


def apply(game: Table | Floor, request: Request, context: MoveContext) -> Update:
    """Raises `Refusal` or `Unconfirmed`."""
    move, expected = request.move, request.expected
    if isinstance(game, Table):
        update = Update([transition.apply(game, game.player_of(request.user), move, context, expected)], request)
        warning = confirmation.warning(game, move)
    else:
        player = game.tournament.player_of(request.user)
        change = tournament_transition.apply(game, request.game, player, move, context, expected)
        update = Update(change.changes, request, change)
        warning = tournament_confirmation.warning(game, change.tournament, player, move)
    if request.user:
        confirmation.expect_confirmed(request.game, move, warning, request.confirmed)
    return update


def statements(update: Update, now: float) -> list[Statement]:
    if update.tournament:
        return tournaments.statements(update.tournament, now)
    return tables.statements(update.changes[0], now)


def unchanged(game: Table | Floor) -> Update:
    changes = [Change(table, table, [], None, {}) for table in ([game] if isinstance(game, Table) else game.tables)]
    return Update(changes, None, None if isinstance(game, Table) else TournamentChange(game.tournament, game, changes))


def give_back(update: Update, context: MoveContext, seconds: float, only: int | None) -> Update:
    """Move the deadlines of all that it holds, or of `only` one table."""
    changes = [
        replace(change, table=deadlines.give_back(change.table, context, seconds))
        if only in (None, change.table.id)
        else change
        for change in update.changes
    ]
    if (whole := update.tournament) and only is None:
        tournament = tournament_deadlines.give_back(whole.tournament, context.now, seconds)
        whole = replace(whole, floor=replace(whole.floor, tournament=tournament))
    return Update(changes, update.request, whole)
