"""Everyone's preferences, kept in memory because every deal reads them."""

from msgspec.structs import replace

from bot.store import preferences
from bot.store.database import Database
from bot.store.preferences import Preferences, Switch

DEFAULT = Preferences()


class PreferenceCache:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._changed: dict[int, Preferences] = {}

    async def load(self) -> None:
        self._changed = await preferences.load(self._db)

    def __getitem__(self, user: int) -> Preferences:
        return self._changed.get(user, DEFAULT)

    async def switch(self, user: int, switch: Switch, on: bool) -> Preferences:
        await preferences.keep(self._db, user, switch, on)
        self._changed[user] = replace(self[user], **{switch: on})
        return self[user]

    def forget(self, user: int) -> None:
        self._changed.pop(user, None)
