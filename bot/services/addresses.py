"""Ids that Discord gave us, kept so that a restart need not ask again. Losing one costs only a call or a search."""

from contextlib import suppress

from bot.store import addresses
from bot.store.addresses import Ids
from bot.store.batches import Unsaved
from bot.store.database import Database


class Addresses:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def messages(self) -> dict[int, tuple[int, Ids]]:
        return await addresses.messages(self._db)

    async def keep_messages(self, table: int, channel: int, ids: Ids | None) -> None:
        with suppress(Unsaved):
            await addresses.keep_messages(self._db, table, channel, ids)

    async def dm_channel(self, user: int) -> int | None:
        return await addresses.dm_channel(self._db, user)

    async def keep_dm_channel(self, user: int, channel: int | None) -> None:
        with suppress(Unsaved):
            await addresses.keep_dm_channel(self._db, user, channel)

    async def commands_digest(self, application: int) -> str | None:
        return await addresses.commands_digest(self._db, application)

    async def keep_commands_digest(self, application: int, digest: str) -> None:
        with suppress(Unsaved):
            await addresses.keep_commands_digest(self._db, application, digest)
