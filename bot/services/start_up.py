"""Loading the games, and after a restore, doing again the bans and erasures that the backup is too old to have."""

import logging

from bot.poker.refusal import Refusal
from bot.services.bans import kicks
from bot.services.retention import Retention
from bot.services.tables import Tables
from bot.store import bans, stamp
from bot.store.database import Database

log = logging.getLogger(__name__)

Repeats = tuple[set[int], dict[tuple[int, int], bool]]


async def load_games(db: Database, tables: Tables) -> Repeats:
    """Returns what `repeat` must do, once the games can be shown."""
    repeats = await stamp.since_the_backup(db) if await stamp.is_restored(db) else (set(), {})
    await tables.load()
    return repeats


async def repeat(db: Database, tables: Tables, retention: Retention, repeats: Repeats) -> None:
    erased, changed_bans = repeats
    for (guild, user), banned in changed_bans.items():
        await bans.keep(db, guild, user, banned)
    requests = [request for user in erased for request in kicks(tables.games, user)]
    for guild, user in filter(changed_bans.get, changed_bans):
        requests += kicks(tables.in_guild(guild), user) if user not in erased else []
    for request in requests:
        await tables.insist(request)
    for user in erased:
        try:
            await retention.erase(user)
        except Refusal:
            log.warning("Someone who erased their data since this backup is in one of its games, so it is back")
