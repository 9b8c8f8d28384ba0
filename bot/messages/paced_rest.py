"""Calls with the bot's own token, which Discord limits to 50 a second over all servers."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from enum import IntEnum
from itertools import count
from typing import Any, TypeVar

import discord
from aiolimiter import AsyncLimiter

from bot.messages.failures import note
from bot.messages.payloads import Payload
from bot.services.rate_limits import Limits

T = TypeVar("T")
PER_SECOND = 40  # No second sends more than this and one burst, which leaves room for calls that bunch on the way.
SPARE_PER_SECOND = 20  # Enough for about eighty tables. More would take time from presses.
BUSY, BUSY_SLOWING = 0.7, 4  # Past this share of a core, those go this many times more slowly.
PATIENCE_SECONDS = 7  # A call that empties a bucket returns only when it refills, which can take five.
START_UP_CALLS = 6
PAGE = 100  # Messages that one call for a channel's history gives.


class Urgency(IntEnum):
    """Near the limit, what someone is waiting for goes first."""

    CARDS = 0
    TURN = 1
    TABLE = 2
    UPKEEP = 3
    SPARE = 4  # Its owner is playing elsewhere. These queue, even where a token could write them.
    UNWATCHED = 5  # Nobody is looking at it, so its changes are also gathered into fewer writes.


class PacedRest:
    """Wait for a slot, and then make one call. The wait may be cancelled."""

    def __init__(self, client: discord.Client, limits: Limits) -> None:
        self.unwatched_seconds = limits.unwatched_seconds
        self._client = client
        self._limiter = AsyncLimiter(limits.burst, limits.burst / PER_SECOND)
        # Calls that had their slots apart can bunch while their pictures are drawn, so they are paced again as they go.
        self._departures = AsyncLimiter(limits.burst, limits.burst / PER_SECOND)
        self._spare = AsyncLimiter(limits.burst, limits.burst / SPARE_PER_SECOND)
        self._cpu_read, self._is_busy = (time.monotonic(), time.process_time()), False
        self._queue: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._server: asyncio.Task[None] | None = None
        self._calls: set[asyncio.Task[Any]] = set()

    async def wait_for_slot(self, urgency: Urgency) -> None:
        if self._server is None and self._limiter.has_capacity():
            await self._limiter.acquire()
            return
        slot = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (urgency, next(self._arrivals), slot))
        self._server = self._server or asyncio.create_task(self._serve_queue())
        await slot

    async def wait_for_spare_time(self) -> None:
        """It comes less often while the bot is short of CPU."""
        now, (then, used_then) = time.monotonic(), self._cpu_read
        if now - then >= 1:
            self._cpu_read = now, used = now, time.process_time()
            self._is_busy = used - used_then > BUSY * (now - then)
        await self._spare.acquire(min(BUSY_SLOWING, self._spare.max_rate) if self._is_busy else 1)

    async def note_start_up(self) -> None:
        """Logging in has just made a burst of calls that took no slots."""
        for limiter in (self._limiter, self._departures):
            await limiter.acquire(min(START_UP_CALLS, limiter.max_rate))

    async def _serve_queue(self) -> None:
        while self._queue:
            await self._limiter.acquire()
            while self._queue and (slot := heapq.heappop(self._queue)[2]).cancelled():
                pass
            if not slot.done():
                slot.set_result(None)
        self._server = None

    async def send(self, channel: int, payload: Payload, nonce: str) -> discord.Message:
        return await self._call(lambda: self._client.get_partial_messageable(channel).send(**payload, nonce=nonce))

    async def edit(self, channel: int, message: int, payload: Payload) -> discord.Message:
        return await self._call(
            lambda: self._client.get_partial_messageable(channel).get_partial_message(message).edit(**payload)
        )

    async def delete(self, channel: int, message: int) -> None:
        await self._call(self._client.get_partial_messageable(channel).get_partial_message(message).delete)

    async def open_dm(self, user: int) -> int:
        return (await self._call(lambda: self._client.create_dm(discord.Object(user)))).id

    async def create_thread(self, channel: discord.TextChannel, name: str) -> discord.Thread:
        """It has no time limit, as giving up on one that waits out a 429 would make two."""
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        return await self._call(lambda: channel.create_thread(name=name, type=kind, auto_archive_duration=1440), None)

    async def archive(self, thread: discord.Thread) -> None:
        await self._call(lambda: thread.edit(archived=True))

    async def history(self, channel: int, after: int) -> AsyncIterator[discord.Message]:
        """Every message there after that id, oldest first. This takes its own slots."""

        async def page() -> list[discord.Message]:
            messages = self._client.get_partial_messageable(channel).history(limit=PAGE, after=discord.Object(after))
            return [message async for message in messages]

        while True:
            await self.wait_for_slot(Urgency.UPKEEP)
            for message in (found := await self._call(page)):
                yield message
            if len(found) < PAGE:
                return
            after = found[-1].id

    async def _call(self, call: Callable[[], Coroutine[Any, Any, T]], patience: float | None = PATIENCE_SECONDS) -> T:
        """A call that hangs is left to run, as cancelling one that waits on a global 429 blocks all later ones."""
        await self._departures.acquire()
        task = asyncio.create_task(call())
        self._calls.add(task)
        task.add_done_callback(self._ended)
        async with asyncio.timeout(patience):
            return await asyncio.shield(task)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._calls.remove(task)
        if not task.cancelled() and (error := task.exception()):
            note(error, "A call to Discord")
