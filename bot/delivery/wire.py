"""Calls with the bot's own token, which Discord limits to 50 a second over all servers."""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Any

import discord
from aiolimiter import AsyncLimiter

from bot.room.tasks import Tasks
from bot.store import addresses
from bot.store.database import Database, Unsaved

PER_SECOND = 43  # No second can hold more than this and one burst.
OPENING_TOO_FAST, OPENING_PAUSE_SECONDS = 40003, 600


class Wire:
    """Take a turn from `pace` before each call, and never cancel a call: that can block all later ones."""

    def __init__(self, client: discord.Client, db: Database, tasks: Tasks, burst: int) -> None:
        self.pace = AsyncLimiter(burst, burst / PER_SECOND)
        self.tasks = tasks
        self._client, self._db = client, db
        self._too_fast: discord.HTTPException | None = None

    async def send(self, channel: int, content: dict[str, Any], nonce: str, silent: bool) -> discord.Message:
        return await self._client.get_partial_messageable(channel).send(**content, nonce=nonce, silent=silent)

    async def edit(self, channel: int, target: int, content: dict[str, Any]) -> discord.Message:
        return await self._client.get_partial_messageable(channel).get_partial_message(target).edit(**content)

    async def delete(self, channel: int, target: int) -> None:
        await self._client.get_partial_messageable(channel).get_partial_message(target).delete()

    async def ours(self, channel: int, after: int, before: datetime) -> list[discord.Message]:
        history = self._client.get_partial_messageable(channel).history(limit=200, after=discord.Object(after))
        return [found async for found in history if found.author == self._client.user and found.created_at < before]

    def newest(self, channel: int) -> int | None:
        """The last message there, if we may read the channel's history. Most servers let everyone."""
        place: Any = self._client.get_channel(channel)
        with suppress(discord.ClientException):  # A thread whose parent has gone.
            if place and place.permissions_for(place.guild.me).read_message_history:
                return int(place.last_message_id or 0) or None
        return None

    async def dm_channel(self, user: int) -> int:
        """Their DM channel, opened only once ever: opening many can get a bot blocked."""
        channel = await addresses.dm_channel(self._db.reader, user)
        if channel is None:
            channel = await self._open_dm(user)
            await self.keep_dm_channel(user, channel)
            await self.pace.acquire()  # That took the caller's turn.
        return channel

    async def _open_dm(self, user: int) -> int:
        if self._too_fast:
            raise self._too_fast.with_traceback(None)
        try:
            return (await self._client.create_dm(discord.Object(user))).id
        except discord.HTTPException as error:
            if error.code == OPENING_TOO_FAST:
                self._too_fast = error
                asyncio.get_running_loop().call_later(OPENING_PAUSE_SECONDS, setattr, self, "_too_fast", None)
            raise

    async def keep_dm_channel(self, user: int, channel: int | None) -> None:
        with suppress(Unsaved):
            async with self._db.writing() as db:
                await addresses.keep_dm_channel(db, user, channel)
