"""Ids that Discord gave us, kept so that a restart need not ask again. Losing one costs only a call or a search."""

from contextlib import suppress

from bot.store import discord_ids
from bot.store.batches import Unsaved
from bot.store.database import Database
from bot.store.discord_ids import Ids


class DiscordIds:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def messages(self) -> dict[int, tuple[int, Ids]]:
        return await discord_ids.messages(self._db)

    async def keep_messages(self, table: int, channel: int, ids: Ids | None) -> bool:
        """Says whether they were saved."""
        with suppress(Unsaved):
            await discord_ids.keep_messages(self._db, table, channel, ids)
            return True
        return False

    async def dm_channel(self, user: int) -> int | None:
        return await discord_ids.dm_channel(self._db, user)

    async def keep_dm_channel(self, user: int, channel: int | None) -> None:
        with suppress(Unsaved):
            await discord_ids.keep_dm_channel(self._db, user, channel)

    async def commands_digest(self, application: int) -> str | None:
        return await discord_ids.commands_digest(self._db, application)

    async def keep_commands_digest(self, application: int, digest: str) -> None:
        with suppress(Unsaved):
            await discord_ids.keep_commands_digest(self._db, application, digest)
