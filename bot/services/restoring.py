"""Starting from a backup, whose hands people may have seen played out."""

import logging
from random import Random

from msgspec.structs import replace

from bot.poker.table.moves import Void
from bot.poker.table.state import MoveContext, Table
from bot.poker.tournament.floor import Floor
from bot.services import moves
from bot.services.requests import Request
from bot.store import stamp, tables, tournaments
from bot.store.database import Database

log = logging.getLogger(__name__)


async def void_restored_hands(db: Database, context: MoveContext, random: Random) -> None:
    """Each game also takes a new id, so that no button from before the restore works on it."""
    open_tables, shift = {table.id: table for table in await tables.load(db)}, random.randrange(1, 1 << 22) << 22
    games: list[Table | Floor] = [_shifted(table, shift) for table in open_tables.values() if not table.tournament_id]
    for tournament in await tournaments.load(db):
        its_tables = tuple(_shifted(open_tables[table], shift) for table in tournament.tables)
        tournament = replace(tournament, id=tournament.id + shift, tables=tuple(table.id for table in its_tables))
        games.append(Floor(tournament, its_tables))
    writes = []  # Each game is saved first, as voiding saves only what it changes.
    for game in games:
        if isinstance(game, Table):
            writes.append(tables.save(game))
        else:
            writes += [tournaments.save(game.tournament), *map(tables.save, game.tables)]
        update = moves.apply(game, Request(0, Void()), context)
        writes += moves.statements(update, context.now)
    await stamp.commit(db, writes, shift)
    log.info("This database is a backup, so its hands in progress are void and its tables are paused")


def _shifted(table: Table, shift: int) -> Table:
    return replace(table, id=table.id + shift, tournament_id=table.tournament_id and table.tournament_id + shift)
