"""How each person likes to play, in every server."""

from typing import Literal

from msgspec import Struct

from bot.language import ENGLISH
from bot.store.database import Database, Reader

Switch = Literal["dms", "ping", "pictures"]
Name = Switch | Literal["language", "discord_language"]


class Preferences(Struct, frozen=True):
    dms: bool = True
    ping: bool = True
    pictures: bool = True
    language: str = ""  # Without one, their Discord's.
    discord_language: str = ENGLISH  # When they last played, for their DMs.


async def load(db: Reader) -> dict[int, Preferences]:
    """By user, for those whose are not the defaults."""
    rows = await db.rows(
        "SELECT id, dms, ping, pictures, language, discord_language FROM users"
        " WHERE NOT (dms AND ping AND pictures AND language = '' AND discord_language = ?)",
        ENGLISH,
    )
    return {
        user: Preferences(bool(dms), bool(ping), bool(pictures), *rest) for user, dms, ping, pictures, *rest in rows
    }


async def keep(db: Database, user: int, name: Name, value: bool | str) -> None:
    sql = f"INSERT INTO users (id, {name}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET {name} = ?2"
    await db.commit((sql, [(user, value)]))
