"""Ids that Discord gave us, kept so that a restart need not ask again."""

from msgspec import json

from bot.store.database import Database, Reader

Ids = dict[str, int]


async def messages(db: Reader) -> dict[int, tuple[int, Ids]]:
    """For each table, its channel and the messages that show it."""
    rows = await db.rows("SELECT id, channel, messages FROM table_messages")
    return {table: (channel, json.decode(ids, type=Ids)) for table, channel, ids in rows}


async def keep_messages(db: Database, table: int, channel: int, ids: Ids | None) -> None:
    """With `None`, forget them."""
    if ids is None:
        await db.commit(("DELETE FROM table_messages WHERE id = ?", [(table,)]))
    else:
        await db.commit(("REPLACE INTO table_messages VALUES (?, ?, ?)", [(table, channel, json.encode(ids))]))


async def dm_channel(db: Reader, user: int) -> int | None:
    row = await db.row("SELECT dm_channel FROM users WHERE id = ?", user)
    return row[0] if row else None


async def keep_dm_channel(db: Database, user: int, channel: int | None) -> None:
    sql = "INSERT INTO users (id, dm_channel) VALUES (?, ?) ON CONFLICT DO UPDATE SET dm_channel = excluded.dm_channel"
    await db.commit((sql, [(user, channel)]))


async def commands_digest(db: Reader, application: int) -> str | None:
    """A digest of the slash commands as they were last sent."""
    row = await db.row("SELECT digest FROM commands WHERE application = ?", application)
    return row[0] if row else None


async def keep_commands_digest(db: Database, application: int, digest: str) -> None:
    await db.commit(("REPLACE INTO commands VALUES (?, ?)", [(application, digest)]))
