"""Keeping someone from every game in a server."""

from collections.abc import Iterable

from bot.poker.table.moves import Kick
from bot.services.games import Game
from bot.services.locks import Locks
from bot.services.requests import Request
from bot.services.tables import Tables
from bot.services.tasks import Tasks
from bot.store import bans
from bot.store.database import Database
from bot.store.wallets import GuildUser


def kicks(games: Iterable[Game], user: int) -> list[Request]:
    """One for each of the games that they are in."""
    return [Request(game.id, Kick(user, "", frozenset(), moderator=True)) for game in games if game.player_of(user)]


class Bans:
    def __init__(self, db: Database, tables: Tables, guild_locks: Locks, tasks: Tasks) -> None:
        self._db, self._tables, self._locks, self._tasks = db, tables, guild_locks, tasks

    async def ban(self, member: GuildUser) -> None:
        """They also go from wherever they are playing, just as if they were kicked."""
        await self._keep(member, True)
        for request in kicks(self._tables.in_guild(member.guild), member.user):
            self._tasks.start(self._tables.insist(request))

    async def unban(self, member: GuildUser) -> bool:
        """Says whether they were banned."""
        if banned := await bans.is_banned(self._db, member.guild, member.user):
            await self._keep(member, False)
        return banned

    async def _keep(self, member: GuildUser, banned: bool) -> None:
        async with self._locks.hold(member.guild):
            await bans.keep(self._db, member.guild, member.user, banned)
