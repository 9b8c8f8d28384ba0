"""Each server's computer players. Their ids, and their stand-ins for a Discord id, are negative."""

from bot.poker.people import Person, Skill
from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Database

NAMES = ("Bolt", "Cog", "Dot", "Gizmo", "Pixel", "Relay", "Widget")


async def computers(db: Database, guild: int, skill: Skill) -> tuple[list[Person], list[Statement]]:
    """The server's computers, and if they are new, what must be saved with the move that seats one."""
    ask = f"SELECT id, user, name FROM players WHERE club = {CLUB} AND user < 0 ORDER BY user DESC"
    rows, writes = await db.rows(ask, guild), list[Statement]()
    if not rows:
        rows = [(-await db.new_player_id(), -number, f"🤖 {name}") for number, name in enumerate(NAMES, start=1)]
        writes.append(
            (f"INSERT INTO players (club, id, user, name) VALUES ({CLUB}, ?, ?, ?)", [(guild, *r) for r in rows])
        )
    return [Person(player, user, name, skill) for player, user, name in rows], writes
