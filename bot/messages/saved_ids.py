"""The ids of one table's or lobby's messages, saved so that a restart takes them up instead of posting again."""

import asyncio

from bot.services.discord_ids import DiscordIds
from bot.services.tasks import Tasks
from bot.store.discord_ids import Ids

RETRY_SECONDS = 10
SINCE = "since"  # Saved beside the messages' ids: no stray can be older than this.


class SavedIds:
    def __init__(self, discord_ids: DiscordIds, tasks: Tasks, table: int, channel: int, ids: Ids) -> None:
        self._discord_ids, self._tasks, self._table, self._channel = discord_ids, tasks, table, channel
        self._ids: Ids | None = ids
        self._changed = self._saving = False

    def get(self, name: str) -> int | None:
        return self._ids.get(name) if self._ids else None

    def names(self, prefix: str = "") -> list[str]:
        return [name for name in self._ids or () if name.startswith(prefix)]

    def note(self, name: str, message: int) -> None:
        """It is saved along with the next change."""
        if self._ids is not None:
            self._ids[name] = message

    def keep(self, name: str, message: int) -> None:
        if name and self._ids is not None:
            self._ids[name] = message
            self._save()

    def drop(self, name: str, message: int | None) -> None:
        if self._ids and message and self._ids.get(name) == message:
            del self._ids[name]
            self._save()

    def forget_all(self) -> None:
        """The table has closed, and its messages say so."""
        if self._ids is not None:
            self._ids = None
            self._save()

    def _save(self) -> None:
        self._changed = True
        if not self._saving:
            self._saving = True
            self._tasks.start(self._write())

    async def _write(self) -> None:
        while self._changed:
            self._changed = False
            if not await self._discord_ids.keep_messages(self._table, self._channel, self._ids):
                self._changed = True
                await asyncio.sleep(RETRY_SECONDS)
        self._saving = False
