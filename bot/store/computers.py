"""Each server's computer players. Their ids, and their stand-ins for a Discord id, are negative."""

from bot.poker.moves import Level, Person
from bot.store.clubs import CLUB
from bot.store.database import Writer

NAMES = ("Bolt", "Cog", "Dot", "Gizmo", "Pixel", "Relay", "Widget")


async def computers(db: Writer, guild: int, level: Level) -> list[Person]:
    ask = f"SELECT id, user, name FROM players WHERE club = {CLUB} AND user < 0 ORDER BY user DESC"
    if not await db.rows(ask, guild):
        add = f"INSERT INTO players (id, club, user, name) SELECT min(min(id), 0) - 1, {CLUB}, ?, ? FROM players"
        await db.commit((add, [(guild, -number, f"🤖 {name}") for number, name in enumerate(NAMES, start=1)]))
    return [Person(player, user, name, level) for player, user, name in await db.rows(ask, guild)]
