"""Ids that Discord gave us, kept so that a restart need not ask again."""

from collections.abc import Mapping

from msgspec import json

from bot.store.database import Reader, Writer

Ids = dict[str, int]


async def messages(db: Reader) -> dict[int, Ids]:
    """The messages that show each open table."""
    rows = await db.rows("SELECT id, messages FROM tables WHERE messages IS NOT NULL")
    return {table: json.decode(ids, type=Ids) for table, ids in rows}


async def keep_messages(db: Writer, tables: Mapping[int, Ids]) -> None:
    rows = [(json.encode(ids), table) for table, ids in tables.items()]
    await db.commit(("UPDATE tables SET messages = ? WHERE id = ?", rows))


async def dm_channel(db: Reader, user: int) -> int | None:
    row = await db.row("SELECT dm_channel FROM users WHERE id = ?", user)
    return row[0] if row else None


async def keep_dm_channel(db: Writer, user: int, channel: int | None) -> None:
    sql = "INSERT INTO users (id, dm_channel) VALUES (?, ?) ON CONFLICT DO UPDATE SET dm_channel = excluded.dm_channel"
    await db.commit((sql, [(user, channel)]))


async def commands_digest(db: Reader, application: int) -> str | None:
    """A digest of the slash commands as they were last sent."""
    row = await db.row("SELECT digest FROM commands WHERE application = ?", application)
    return row[0] if row else None


async def keep_commands_digest(db: Writer, application: int, digest: str) -> None:
    await db.commit(("REPLACE INTO commands VALUES (?, ?)", [(application, digest)]))
