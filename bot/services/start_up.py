"""Loading the games, and after a restore, doing again the bans and erasures that the backup is too old to have."""

import logging

from bot.poker.refusal import Refusal
from bot.poker.table.moves import Kick
from bot.services.games import Game
from bot.services.requests import Request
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
    games: list[Game] = [*(table for table in tables if not table.tournament_id), *tables.tournaments]
    for game in games:
        for user in erased | {user for (guild, user), banned in changed_bans.items() if banned and guild == game.guild}:
            if game.player_of(user):
                await tables.insist(Request(game.id, Kick(user, "", frozenset(), moderator=True)))
    for user in erased:
        try:
            await retention.erase(user)
        except Refusal:
            log.warning("Someone who erased their data since this backup is in one of its games, so it is back")
