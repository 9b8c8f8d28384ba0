"""Who may not play in a server. They are known by their fingerprint, so a ban outlasts an erasure."""

from bot.store.clubs import CLUB
from bot.store.database import Database


async def is_banned(db: Database, guild: int, user: int) -> bool:
    return await db.row("SELECT 1 FROM bans WHERE fingerprint = ?", db.fingerprint(guild, user)) is not None


async def keep(db: Database, guild: int, user: int, banned: bool) -> None:
    sql = "REPLACE INTO bans VALUES (?, ?)" if banned else "DELETE FROM bans WHERE fingerprint = ? AND guild = ?"
    await db.commit(
        ("INSERT OR IGNORE INTO clubs (guild, policy) VALUES (?, ?)", [(guild, b"{}")]),
        (sql, [(db.fingerprint(guild, user), guild)]),
        (f"UPDATE players SET banned = ? WHERE club = {CLUB} AND user = ?", [(banned, guild, user)]),
    )
