"""Open tables, and the hands that they finish."""

from collections.abc import Sequence

from msgspec import DecodeError, json

from bot.poker.game import Change
from bot.poker.moves import is_computer
from bot.poker.record import Record
from bot.poker.table import Table
from bot.poker.tournament import Finish
from bot.store import leaderboard, stats, wallets
from bot.store.clubs import CLUB
from bot.store.database import Reader, Statement, Writer
from bot.store.files import StoreError

SAVE = "INSERT INTO tables (id, channel, state) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state"
RESULT = """
    INSERT INTO results (player, hand, net, dealt, at, winnings) SELECT ?, ?, ?, ?, ?, coalesce(sum(winnings), 0)
    FROM standings WHERE player = ? AND period = 'all' AND NOT computers
"""


async def load(db: Reader) -> list[Table]:
    try:
        return [json.decode(state, type=Table) for (state,) in await db.rows("SELECT state FROM tables")]
    except DecodeError as error:
        raise StoreError("The database is damaged: an open table cannot be read. Restore a backup.") from error


async def commit(db: Writer, change: Change, now: float) -> None:
    """Write a move and all that follows from it, in one transaction."""
    table, record = change.table, change.record
    statements = [wallets.entries(change.transfers, now, record.number if record else None)]
    if change.nets:
        statements.append(leaderboard.credit(table.guild, change.nets, now))
    if table.closed:
        statements.append(("DELETE FROM tables WHERE id = ?", [(table.id,)]))
    else:
        statements.append((SAVE, [(table.id, table.channel, json.encode(table))]))
    if table.number > change.before.number:
        statements.append(("UPDATE clubs SET hands = ? WHERE guild = ?", [(table.number, table.guild)]))
    if record and not change.before.live and change.before.number == record.number:
        amend = f"UPDATE hands SET record = ? WHERE club = {CLUB} AND number = ?"
        statements += [(amend, [(json.encode(record), table.guild, record.number)]), stats.count_shown(record)]
    elif record:
        statements += _hand(change, record, now)
    if table.tournament and table.tournament.standings and not any(map(is_computer, change.nets)):
        statements.append(_finishes(change, table.tournament.standings, now))
    await db.commit(*statements)


def _hand(change: Change, record: Record, now: float) -> list[Statement]:
    table, dealt = change.table, {part.player for part in record.parts}
    nets = dict.fromkeys(dealt, 0) | ({} if table.tournament else change.nets)
    return [
        (
            f"INSERT INTO hands (club, number, channel, at, record) VALUES ({CLUB}, ?, ?, ?, ?)",
            [(table.guild, record.number, table.channel, int(now), json.encode(record))],
        ),
        (
            RESULT,
            [(player, record.number, net, player in dealt, int(now), player) for player, net in nets.items()],
        ),
        stats.count(record, nets),
    ]


def _finishes(change: Change, standings: Sequence[Finish], now: float) -> Statement:
    return (
        "INSERT INTO finishes (player, tournament, place, entrants, net, at) VALUES (?, ?, ?, ?, ?, ?)",
        [
            (f.person.id, change.table.id, f.place, len(standings), change.nets[f.person.id], int(now))
            for f in standings
        ],
    )
