"""Reading finished hands and the ledger back."""

from collections.abc import AsyncIterator, Iterable

from msgspec import Struct, json

from bot.poker.table.record import Record
from bot.store.clubs import CLUB
from bot.store.database import Reader

# Small, so that neither the event loop nor the connection for reports is held for long.
HANDS_AT_A_TIME = 20
ENTRIES_AT_A_TIME = 250


class StoredHand(Struct, frozen=True):
    record: Record
    names: dict[int, str]
    channel: int
    at: int
    club: int
    row: int  # Unique among the hands of all servers and seasons.


class Entry(Struct, frozen=True):
    id: int
    at: int
    player: int
    name: str
    user: int | None
    source: str
    target: str
    chips: int
    reason: str
    hand: int | None
    admin: str | None
    note: str | None


async def player(db: Reader, guild: int, user: int) -> int | None:
    row = await db.row(f"SELECT id FROM players WHERE club = {CLUB} AND user = ?", guild, user)
    return row[0] if row else None


async def names(db: Reader, players: Iterable[int]) -> dict[int, str]:
    sql = "SELECT players.id, name FROM json_each(?) JOIN players ON players.id = value"
    return dict(await db.rows(sql, json.encode(list(players)).decode()))


async def neighbours(db: Reader, player: int | None, number: int) -> tuple[int | None, int | None]:
    """The numbers of the player's own hands before and after this one."""
    sql = (
        "SELECT (SELECT hand FROM results WHERE player = :player AND dealt AND hand {} :hand ORDER BY hand {} LIMIT 1)"
    )
    values = {"player": player, "hand": number}
    [older], [newer] = await db.row(sql.format("<", "DESC"), **values), await db.row(sql.format(">", "ASC"), **values)
    return older, newer


async def hand(db: Reader, guild: int, number: int) -> StoredHand | None:
    found = await _hands(
        db, f"SELECT record, channel, at, club, id FROM hands WHERE club = {CLUB} AND number = ?", guild, number
    )
    return found[0] if found else None


async def hands_of(db: Reader, club: int, player: int) -> AsyncIterator[list[StoredHand]]:
    sql = f"""
        SELECT record, channel, hands.at, club, id FROM results CROSS JOIN hands ON club = ? AND number = hand
        WHERE player = ? AND dealt AND hand > ? ORDER BY hand LIMIT {HANDS_AT_A_TIME}
    """
    last = 0
    while some := await _hands(db, sql, club, player, last):
        yield some
        last = some[-1].record.number


async def _hands(db: Reader, sql: str, *values: int) -> list[StoredHand]:
    rows = await db.rows(sql, *values)
    records = [json.decode(row[0], type=Record) for row in rows]
    known = await names(db, {part.player for record in records for part in record.players})
    return [StoredHand(record, known, *row[1:]) for record, row in zip(records, rows, strict=True)]


async def ledger(db: Reader, club: int) -> AsyncIterator[list[Entry]]:
    """A season's entries, in order."""
    sql = f"""
        SELECT ledger.id, at, player, players.name, players.user, source, target, chips, reason, hand, admins.name, note
        FROM ledger CROSS JOIN players ON players.id = player LEFT JOIN players AS admins ON admins.id = admin
        WHERE ledger.club = ? AND ledger.id > ? ORDER BY ledger.id LIMIT {ENTRIES_AT_A_TIME}
    """
    last = 0
    while entries := [Entry(*row) for row in await db.rows(sql, club, last)]:
        yield entries
        last = entries[-1].id


async def count_since(db: Reader, time: float) -> int:
    """Hands finished in all servers. It reads back from the newest, so it costs no more than their number."""
    last_before = "SELECT id FROM hands WHERE at < ? ORDER BY id DESC LIMIT 1"
    return int((await db.row(f"SELECT count(*) FROM hands WHERE id > coalesce(({last_before}), 0)", time))[0])
