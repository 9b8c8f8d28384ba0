"""Reading finished hands and the ledger back."""

from collections.abc import AsyncIterator, Iterable

from msgspec import Struct, json

from bot.poker.record import Record
from bot.store.clubs import CLUB
from bot.store.database import Reader

# Small, so that neither the event loop nor the connection for reports is held for long.
HANDS_AT_A_TIME = 20
ENTRIES_AT_A_TIME = 250


class Past(Struct, frozen=True):
    record: Record
    channel: int
    at: int
    names: dict[int, str]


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


async def hand(db: Reader, guild: int, number: int) -> Past | None:
    found = await _hands(db, f"SELECT record, channel, at FROM hands WHERE club = {CLUB} AND number = ?", guild, number)
    return found[0] if found else None


async def hands_of(db: Reader, guild: int, player: int) -> AsyncIterator[list[Past]]:
    sql = f"""
        SELECT record, channel, hands.at FROM results CROSS JOIN hands ON club = {CLUB} AND number = hand
        WHERE player = ? AND dealt AND hand > ? ORDER BY hand LIMIT {HANDS_AT_A_TIME}
    """
    last = 0
    while some := await _hands(db, sql, guild, player, last):
        yield some
        last = some[-1].record.number


async def _hands(db: Reader, sql: str, *values: int) -> list[Past]:
    rows = [(json.decode(record, type=Record), channel, at) for record, channel, at in await db.rows(sql, *values)]
    known = await names(db, {part.player for record, _, _ in rows for part in record.parts})
    return [Past(*row, known) for row in rows]


async def ledger(db: Reader, guild: int) -> AsyncIterator[list[Entry]]:
    """A server's entries so far, in order."""
    sql = f"""
        SELECT ledger.id, at, player, players.name, players.user, source, target, chips, reason, hand, admins.name, note
        FROM ledger CROSS JOIN players ON players.id = player LEFT JOIN players AS admins ON admins.id = admin
        WHERE ledger.id > ? AND ledger.id <= ? AND players.club = {CLUB} ORDER BY ledger.id
    """
    [last] = await db.row("SELECT coalesce(max(id), 0) FROM ledger")
    for start in range(0, last, ENTRIES_AT_A_TIME):
        yield [Entry(*row) for row in await db.rows(sql, start, min(last, start + ENTRIES_AT_A_TIME), guild)]
