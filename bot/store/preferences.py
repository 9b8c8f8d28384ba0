"""How each person likes to play, in every server."""

from typing import Literal

from msgspec import Struct

from bot.store.database import Database, Reader

Switch = Literal["dms", "ping", "pictures"]


class Preferences(Struct, frozen=True):
    dms: bool = True
    ping: bool = True
    pictures: bool = True


async def load(db: Reader) -> dict[int, Preferences]:
    """By user, for those who have changed something."""
    rows = await db.rows("SELECT id, dms, ping, pictures FROM users WHERE NOT (dms AND ping AND pictures)")
    return {user: Preferences(*map(bool, choices)) for user, *choices in rows}


async def keep(db: Database, user: int, switch: Switch, on: bool) -> None:
    sql = f"INSERT INTO users (id, {switch}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET {switch} = ?2"
    await db.commit((sql, [(user, on)]))
