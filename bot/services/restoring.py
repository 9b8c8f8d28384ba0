"""Starting from a backup, whose hands people may have seen played out."""

import logging
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.poker.table.moves import Void
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import apply
from bot.store import tables
from bot.store.database import Database

log = logging.getLogger(__name__)

DISCORD_EPOCH_MS = 1_420_070_400_000


async def void_restored_hands(db: Database, context_for: Callable[[Table], MoveContext], random: Random) -> None:
    """Each table also takes a new id, so that no button from before the restore works on it."""
    changes, now = [], 0.0
    for table in await tables.load(db):
        context = context_for(table)
        change, now = apply(table, None, Void(), context), context.now
        snowflake = max(table.id, int(now * 1000 - DISCORD_EPOCH_MS) << 22) + random.randrange(1, 1 << 22)
        changes.append(replace(change, table=replace(change.table, id=snowflake)))
    await tables.commit_restored(db, changes, now)
    log.info("This database is a backup, so its hands in progress are void and its tables are paused")
