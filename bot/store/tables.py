"""Open tables, and the hands that they finish."""

from collections.abc import Iterable, Sequence

from msgspec import DecodeError, json

from bot.poker.table.computers import won_from_computers
from bot.poker.table.moves import Ending
from bot.poker.table.record import Record
from bot.poker.table.state import Table
from bot.poker.table.transition import Change
from bot.poker.tournament.state import Finish
from bot.store import leaderboard, stats, wallets
from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Database, Reader
from bot.store.files import STAMP, StoreError

SAVE = "INSERT INTO tables (id, channel, state) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state"
RESULT = """
    INSERT INTO results (player, hand, net, practice, dealt, at, winnings)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, coalesce(sum(winnings), 0)
    FROM standings WHERE player = ?1 AND period = 'all' AND NOT computers
"""


async def load(db: Reader) -> list[Table]:
    try:
        return [json.decode(state, type=Table) for (state,) in await db.rows("SELECT state FROM tables")]
    except DecodeError as error:
        raise StoreError("The database is damaged: an open table cannot be read. Restore a backup.") from error


async def commit(db: Database, change: Change, now: float, *first: Statement) -> None:
    """Write a move and all that follows from it, in one transaction."""
    await db.commit(*first, *statements(change, now))


def statements(change: Change, now: float) -> list[Statement]:
    table, record = change.table, change.record
    writes = [wallets.entries(change.transfers, now, record.number if record else None)]
    if change.nets:
        writes.append(leaderboard.credit(table.guild, change.nets, now))
    if table.closed:
        writes.append(("DELETE FROM tables WHERE id = ?", [(table.id,)]))
    else:
        writes.append((SAVE, [(table.id, table.channel, json.encode(table))]))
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
    if table.tournament and table.tournament.standings and not table.practice:
        writes.append(_finishes(change, table.tournament.standings, now))
    return writes


def _hand(change: Change, record: Record, now: float) -> list[Statement]:
    table, dealt = change.table, {part.player for part in record.players}
    nets = dict.fromkeys(dealt, 0) | ({} if table.tournament else change.nets)
    free = {
        p: net for p, net in won_from_computers(change.practice_nets).items() if p in dealt and not table.tournament
    }
    return [
        (
            f"INSERT INTO hands (club, number, channel, at, record) VALUES ({CLUB}, ?, ?, ?, ?)",
            [(table.guild, record.number, table.channel, int(now), json.encode(record))],
        ),
        leaderboard.credit(table.guild, free, now, computers=True),
        (RESULT, [(p, record.number, net, free.get(p, 0), p in dealt, int(now)) for p, net in nets.items()]),
        stats.count(record, nets),
        stats.count_shown(record),
    ]


def _finishes(change: Change, standings: Sequence[Finish], now: float) -> Statement:
    table, played_out = change.table.id, change.table.closed is Ending.WON
    return (
        "INSERT INTO finishes (player, tournament, place, won, entrants, net, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (
                f.person.id,
                table,
                f.place,
                played_out and f.place == 1,
                len(standings),
                change.nets[f.person.id],
                int(now),
            )
            for f in standings
        ],
    )


async def is_restored(db: Reader) -> bool:
    """The database is a backup, so people may have seen how its hands go on."""
    return await db.row("SELECT 1 FROM sqlite_schema WHERE name = ?", STAMP) is not None


async def commit_restored(db: Database, changes: Iterable[Change], now: float) -> None:
    """Save each table under its new id, and take the stamp off. Only where to look for its old messages is kept."""
    writes: list[Statement] = []
    for change in changes:
        ids = change.table.id, change.before.id
        writes += [
            ("UPDATE tables SET id = ? WHERE id = ?", [ids]),
            (
                "UPDATE table_messages SET id = ?, messages = ? WHERE id = ?",
                [(ids[0], json.encode({"since": ids[1]}), ids[1])],
            ),
            *statements(change, now),
        ]
    await db.commit(*writes, (f"DROP TABLE {STAMP}", [()]))
