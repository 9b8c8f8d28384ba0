"""The stamp of a backup, whose hands people may have seen played out."""

from collections.abc import Iterable

from msgspec import json

from bot.store.batches import Statement
from bot.store.database import Database, Reader
from bot.store.files import STAMP


async def is_restored(db: Reader) -> bool:
    return await db.row("SELECT 1 FROM sqlite_schema WHERE name = ?", STAMP) is not None


async def commit(db: Database, games: Iterable[Statement], shift: int) -> None:
    """Save the games, whose ids are all `shift` higher, and take the stamp off.

    Of their messages, only where to look for the old ones is kept.
    """
    rows = await db.rows("SELECT id, channel FROM table_messages")
    moved = [
        (key + shift if key > 0 else key - shift, channel, json.encode({"since": abs(key)})) for key, channel in rows
    ]
    await db.commit(
        *((f"DELETE FROM {table}", [()]) for table in ("tables", "tournaments", "table_messages")),
        ("INSERT INTO table_messages VALUES (?, ?, ?)", moved),
        *games,
        (f"DROP TABLE {STAMP}", [()]),
    )


async def since_the_backup(db: Database) -> tuple[set[int], dict[tuple[int, int], bool]]:
    """The users who have erased their data since, and by server and user, the bans that have been made or lifted."""
    erased, banned = [
        {mark for (mark,) in await db.rows(sql)} for sql in (f"SELECT x FROM {STAMP}", "SELECT fingerprint FROM bans")
    ]
    rows = await db.rows(
        "SELECT guild, user, banned FROM players JOIN clubs ON clubs.id = club WHERE guild AND user > 0"
    )
    marks = {(guild, user): db.fingerprint(guild, user) for guild, user, _ in rows}
    bans = {(guild, user): not was for guild, user, was in rows if was != (marks[guild, user] in banned)}
    return {user for (_, user), mark in marks.items() if mark in erased}, bans
