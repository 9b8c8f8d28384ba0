"""Open tables, and the hands that they finish."""

from msgspec import DecodeError, json

from bot.poker.table.computers import won_from_computers
from bot.poker.table.record import Record
from bot.poker.table.state import Table
from bot.poker.table.transition import Change
from bot.store import leaderboard, stats, wallets
from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Reader
from bot.store.files import StoreError

SAVE = "INSERT INTO tables VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state"
RESULT = """
    INSERT INTO results (player, hand, net, practice, dealt, at, winnings)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, coalesce(sum(score), 0)
    FROM standings WHERE player = ?1 AND period = 'all' AND ranking = 0
"""


async def load(db: Reader) -> list[Table]:
    try:
        return [json.decode(state, type=Table) for (state,) in await db.rows("SELECT state FROM tables")]
    except DecodeError as error:
        raise StoreError("The database is damaged: an open table cannot be read. Restore a backup.") from error


def save(table: Table) -> Statement:
    return SAVE, [(table.id, json.encode(table))]


def statements(change: Change, now: float) -> list[Statement]:
    """A move and all that follows from it, for one transaction."""
    table, record = change.table, change.record
    if table == change.before:
        return []
    writes = [wallets.entries(change.transfers, now, record.number if record else None)]
    if change.nets:
        writes.append(leaderboard.credit(table.guild, "winnings", change.nets, now))
    if table.closed:
        writes.append(("DELETE FROM tables WHERE id = ?", [(table.id,)]))
    else:
        writes.append(save(table))
    if table.seats is not change.before.seats:
        learnt = [seat for seat in table.seats if (was := change.before.seat(seat.person.id)) and was.tips != seat.tips]
        writes.append(("UPDATE players SET tips = ? WHERE id = ?", [(" ".join(s.tips), s.person.id) for s in learnt]))
    if table.number > change.before.number:
        writes.append(("UPDATE clubs SET hands = max(hands, ?) WHERE guild = ?", [(table.number, table.guild)]))
    if record and not change.before.live and change.before.number == record.number:
        amend = f"UPDATE hands SET record = ? WHERE club = {CLUB} AND number = ?"
        writes += [(amend, [(json.encode(record), table.guild, record.number)]), stats.count_shown(record)]
    elif record:
        writes += _hand(change, record, now)
    return writes


def _hand(change: Change, record: Record, now: float) -> list[Statement]:
    table, dealt = change.table, {part.player for part in record.players}
    nets = dict.fromkeys(dealt, 0) | change.nets
    free = {p: net for p, net in won_from_computers(change.practice_nets).items() if p in dealt}
    return [
        (
            f"INSERT INTO hands (club, number, channel, at, record) VALUES ({CLUB}, ?, ?, ?, ?)",
            [(table.guild, record.number, table.channel, int(now), json.encode(record))],
        ),
        leaderboard.credit(table.guild, "against computers", free, now),
        (RESULT, [(p, record.number, net, free.get(p, 0), p in dealt, int(now)) for p, net in nets.items()]),
        stats.count(record, nets),
        stats.count_shown(record),
    ]
