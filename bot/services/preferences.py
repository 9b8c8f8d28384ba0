"""Everyone's preferences and each server's language, kept in memory because every move reads them."""

from contextlib import suppress

from msgspec.structs import replace

from bot.language import closest
from bot.services.tasks import Tasks
from bot.store import clubs, preferences
from bot.store.batches import Unsaved
from bot.store.database import Database
from bot.store.preferences import Name, Preferences

DEFAULT = Preferences()


class PreferenceCache:
    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db, self._tasks = db, tasks
        self._changed: dict[int, Preferences] = {}
        self._server_languages: dict[int, str] = {}

    async def load(self) -> None:
        self._changed, self._server_languages = await preferences.load(self._db), await clubs.languages(self._db)

    def __getitem__(self, user: int) -> Preferences:
        return self._changed.get(user, DEFAULT)

    async def choose(self, user: int, name: Name, value: bool | str) -> Preferences:
        await preferences.keep(self._db, user, name, value)
        self._changed[user] = replace(self[user], **{name: value})
        return self[user]

    def forget(self, user: int) -> None:
        self._changed.pop(user, None)

    def language(self, user: int, discord_locale: str | None = None) -> str:
        """Of what they alone see. Without an interaction's locale, it is the one that they last played in."""
        return closest(self[user].language or discord_locale or self[user].discord_language)

    def remember_locale(self, user: int, discord_locale: str) -> None:
        """It applies at once, and is saved behind the move. Losing it costs a DM in the wrong language."""
        if (language := closest(discord_locale)) != self[user].discord_language:
            self._changed[user] = replace(self[user], discord_language=language)
            self._tasks.start(self._save_locale(user, language))

    async def _save_locale(self, user: int, language: str) -> None:
        with suppress(Unsaved):
            await preferences.keep(self._db, user, "discord_language", language)

    def channel_language(self, guild: int | None, otherwise: str) -> str:
        return closest(self._server_languages.get(guild or 0) or otherwise)

    def note_server_language(self, guild: int, language: str) -> None:
        self._server_languages[guild] = language
