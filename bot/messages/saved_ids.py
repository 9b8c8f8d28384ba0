"""The ids of one table's messages, saved so that a restart takes them up instead of posting again."""

from bot.services.addresses import Addresses
from bot.services.tasks import Tasks
from bot.store.addresses import Ids


class SavedIds:
    def __init__(self, addresses: Addresses, tasks: Tasks, table: int, channel: int, ids: Ids) -> None:
        self._addresses, self._tasks, self._table, self._channel = addresses, tasks, table, channel
        self._ids: Ids | None = ids
        self._changed = self._saving = False

    def get(self, name: str) -> int | None:
        return self._ids.get(name) if self._ids else None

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
            await self._addresses.keep_messages(self._table, self._channel, self._ids)
        self._saving = False
