"""Taking turns: one move at a time for each table, and one use of wallets at a time for each server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.store.batches import Unsaved

QUEUE_SECONDS = (
    1.1  # A move may wait for two locks, and must still be refused within the three seconds that Discord allows.
)


class Locks:
    """A lock for each id, served in order of arrival. Take a table's before a server's."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, key: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(key, asyncio.Lock())
        try:
            async with asyncio.timeout(QUEUE_SECONDS if lock.locked() else None):
                await lock.acquire()
        except TimeoutError:
            raise Unsaved from None
        try:
            yield
        finally:
            lock.release()
