"""Keeping someone from every game in a server."""

from bot.poker.table.moves import Kick
from bot.services.locks import Locks
from bot.services.requests import Request
from bot.services.tables import Tables
from bot.services.tasks import Tasks
from bot.store import bans
from bot.store.database import Database
from bot.store.wallets import GuildUser


class Bans:
    def __init__(self, db: Database, tables: Tables, guild_locks: Locks, tasks: Tasks) -> None:
        self._db, self._tables, self._locks, self._tasks = db, tables, guild_locks, tasks

    async def ban(self, member: GuildUser) -> None:
        """They also go from wherever they are playing, just as if they were kicked."""
        await self._keep(member, True)
        kick = Kick(member.user, member.name, frozenset(), moderator=True)
        for game in self._tables.in_guild(member.guild):
            if game.player_of(member.user):
                self._tasks.start(self._tables.insist(Request(game.id, kick)))

    async def unban(self, member: GuildUser) -> bool:
        """Says whether they were banned."""
        if banned := await bans.is_banned(self._db, member.guild, member.user):
            await self._keep(member, False)
        return banned

    async def _keep(self, member: GuildUser, banned: bool) -> None:
        async with self._locks.hold(member.guild):
            await bans.keep(self._db, member.guild, member.user, banned)
