"""Checking that every chip is accounted for."""

from collections import Counter
from pathlib import Path

from msgspec import Struct

from bot.poker.table.state import Table
from bot.poker.tournament.state import STACK, Tournament
from bot.store import files, tables, tournaments
from bot.store.database import Reader
from bot.store.files import StoreError

BALANCES = """
    SELECT players.id, wallet, seated,
        coalesce(sum(chips * ((target = 'wallet') - (source = 'wallet'))), 0),
        coalesce(sum(chips * ((target = 'table') - (source = 'table'))), 0),
        coalesce(sum(chips * ((source = 'pot') - (target = 'pot'))), 0),
        (SELECT coalesce(sum(net), 0) FROM results WHERE player = players.id)
            + (SELECT coalesce(sum(net), 0) FROM finishes WHERE player = players.id),
        (SELECT coalesce(sum(score), 0) FROM standings WHERE player = players.id AND period = 'all' AND ranking < 2)
            - iif(total IS NULL, 0, (SELECT coalesce(sum(practice), 0) FROM results WHERE player = players.id)),
        total
    FROM players JOIN clubs ON clubs.id = players.club LEFT JOIN ledger ON player = players.id
    WHERE guild IS NOT NULL GROUP BY players.id
"""
UNEVEN_POTS = """
    SELECT guild, hand, sum(chips * ((target = 'pot') - (source = 'pot'))) AS over
    FROM ledger JOIN players ON player = players.id JOIN clubs ON clubs.id = players.club
    WHERE guild IS NOT NULL GROUP BY guild, hand HAVING over != 0
"""


class Report(Struct, frozen=True):
    problems: list[str]
    summary: str


async def audit(path: Path) -> Report:
    async with files.snapshot(path) as (connection, version):
        if version < len(files.migrations()):
            raise StoreError(f"The database at {path} is not up to date. Start the bot once, then audit it.")
        db = Reader(connection)
        open_tables, open_tournaments = await tables.load(db), await tournaments.load(db)
        balances, uneven = await db.rows(BALANCES), await db.rows(UNEVEN_POTS)
    held: Counter[int] = Counter()
    for escrow in [table.held() for table in open_tables] + [each.held() for each in open_tournaments]:
        held.update(escrow)
    problems = [f"Server {guild}, hand {hand}: the pot is out by {over:,}." for guild, hand, over in uneven]
    for tournament in open_tournaments:
        problems += _check_tournament(tournament, [t for t in open_tables if t.tournament_id == tournament.id])
    for player, wallet, seated, in_wallet, at_tables, won, results, standing, total in balances:
        for what, found, entered in (
            ("the wallet has", wallet, in_wallet),
            ("the balance at tables is", seated, at_tables),
            ("stacks and pots hold", held.pop(player, 0), at_tables),
            ("results add up to", results, won),
            ("the leaderboard shows", standing, 0 if total is None else won),
            ("the total is", total or 0, 0 if total is None else in_wallet + at_tables),
        ):
            if found != entered:
                problems.append(f"Player {player}: {what} {found:,}, but the ledger says {entered:,}.")
    problems += [f"Player {player} holds {chips:,} at a table but has no wallet." for player, chips in held.items()]
    chips = sum(row[1] + row[2] for row in balances)
    verdict = f"Audit failed (problems: {len(problems):,})." if problems else "Audit passed."
    return Report(
        problems,
        f"{verdict} Players: {len(balances):,}. Open tables: {len(open_tables):,}. Chips: {chips:,}.",
    )


def _check_tournament(tournament: Tournament, its_tables: list[Table]) -> list[str]:
    if not tournament.started:
        return []
    out = [player for group in tournament.busted for player in group] + [player for _, player in tournament.unplaced]
    seated = [seat.person.id for table in its_tables for seat in table.seats]
    chips, bought = sum(table.stacks().total() for table in its_tables), STACK * len(tournament.entrants)
    problems = [f"its tables hold {chips:,} chips, and should hold {bought:,}"] * (chips != bought)
    if sorted(seated + out) != sorted(person.id for person in tournament.entrants):
        problems.append("an entrant has two seats, or none")
    return [f"Tournament {tournament.id}: {problem}." for problem in problems]
