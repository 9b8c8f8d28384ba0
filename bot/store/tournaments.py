"""Open tournaments, and the results that they leave."""

from msgspec import DecodeError, json

from bot.poker.table.moves import Ending
from bot.poker.tournament.prizes import league_points
from bot.poker.tournament.state import Tournament
from bot.poker.tournament.transition import TournamentChange
from bot.store import leaderboard, tables, wallets
from bot.store.batches import Statement
from bot.store.database import Reader
from bot.store.files import StoreError

FINISH = "INSERT INTO finishes (player, tournament, place, won, entrants, net, at) VALUES (?, ?, ?, ?, ?, ?, ?)"


async def load(db: Reader) -> list[Tournament]:
    try:
        return [json.decode(state, type=Tournament) for (state,) in await db.rows("SELECT state FROM tournaments")]
    except DecodeError as error:
        raise StoreError("The database is damaged: an open tournament cannot be read. Restore a backup.") from error


def save(tournament: Tournament) -> Statement:
    return "REPLACE INTO tournaments VALUES (?, ?)", [(tournament.id, json.encode(tournament))]


def statements(change: TournamentChange, now: float) -> list[Statement]:
    """A move and all that follows from it, at every table, for one transaction."""
    tournament = change.tournament
    writes = [wallets.entries(change.transfers, now)]
    writes += [write for each in change.changes for write in tables.statements(each, now)]
    if tournament.closed:
        writes.append(("DELETE FROM tournaments WHERE id = ?", [(tournament.id,)]))
    elif tournament != change.before:
        writes.append(save(tournament))
    if change.nets:
        won, entrants = tournament.closed is Ending.WON, len(tournament.entrants)
        finishes = [
            (
                each.person.id,
                tournament.id,
                each.place,
                won and each.place == 1,
                entrants,
                change.nets[each.person.id],
                int(now),
            )
            for each in tournament.standings
        ]
        writes += [
            (FINISH, finishes),
            leaderboard.credit(tournament.guild, "winnings", change.nets, now),
            leaderboard.credit(tournament.guild, "points", league_points(tournament), now),
        ]
    return writes
