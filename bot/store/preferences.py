"""How each person likes to play, in every server."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Reader, Writer


class Preferences(Struct, frozen=True):
    dms: bool = True
    ping: bool = True
    pictures: bool = True


class PreferenceCache(dict[int, Preferences]):
    """By user. It holds only those who have changed something."""

    def __missing__(self, user: int) -> Preferences:
        return Preferences()


async def load(db: Reader) -> PreferenceCache:
    rows = await db.rows("SELECT id, dms, ping, pictures FROM users WHERE NOT (dms AND ping AND pictures)")
    return PreferenceCache({user: Preferences(*map(bool, choices)) for user, *choices in rows})


async def keep(db: Writer, user: int, preferences: Preferences) -> None:
    sql = """
        INSERT INTO users (id, dms, ping, pictures) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET dms = excluded.dms, ping = excluded.ping, pictures = excluded.pictures
    """
    await db.commit((sql, [(user, *astuple(preferences))]))
