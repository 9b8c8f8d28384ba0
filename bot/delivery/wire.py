"""Calls with the bot's own token, which Discord limits to 50 a second over all servers."""

from contextlib import suppress

import discord
from aiolimiter import AsyncLimiter

from bot.room.tasks import Tasks
from bot.store import addresses
from bot.store.database import Database, Unsaved
from bot.views.screen import Screen, message

BURST, PER_SECOND = 6, 43  # No second can hold more than their sum.


class Wire:
    """Take a turn from `pace` before each call, and never cancel a call: that can block all later ones."""

    def __init__(self, client: discord.Client, db: Database, tasks: Tasks, burst: int) -> None:
        self.pace = AsyncLimiter(burst, burst / PER_SECOND)
        self.tasks = tasks
        self._client, self._db = client, db

    async def send(self, channel: int, screen: Screen, nonce: str, silent: bool = False) -> int:
        target = self._client.get_partial_messageable(channel)
        return (await target.send(**message(screen), nonce=nonce, silent=silent)).id

    async def edit(self, channel: int, target: int, screen: Screen) -> None:
        await self._client.get_partial_messageable(channel).get_partial_message(target).edit(**message(screen))

    async def delete(self, channel: int, target: int) -> None:
        await self._client.get_partial_messageable(channel).get_partial_message(target).delete()

    async def dm_channel(self, user: int) -> int:
        """Their DM channel, opened only once ever: opening many can get a bot blocked."""
        channel = await addresses.dm_channel(self._db.reader, user)
        if channel is None:
            channel = (await self._client.create_dm(discord.Object(user))).id
            await self.keep_dm_channel(user, channel)
            await self.pace.acquire()  # That took the caller's turn.
        return channel

    async def keep_dm_channel(self, user: int, channel: int | None) -> None:
        with suppress(Unsaved):
            async with self._db.writing() as db:
                await addresses.keep_dm_channel(db, user, channel)
