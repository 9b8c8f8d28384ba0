"""A player's statistics, kept as running totals so that a million hands cost no more to read than ten."""

from collections.abc import Mapping

from msgspec import Struct

from bot.poker.hand.cards import Cards
from bot.poker.hand.ranking import rank
from bot.poker.people import is_computer
from bot.poker.table.record import Record
from bot.store.batches import Statement
from bot.store.database import Reader

POINTS = 120

ADD = """
    INSERT INTO totals (player, hands, cash_hands, big_blinds, showdowns, showdowns_won, biggest_pot, best)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        hands = hands + excluded.hands, cash_hands = cash_hands + excluded.cash_hands,
        big_blinds = big_blinds + excluded.big_blinds, showdowns = showdowns + excluded.showdowns,
        showdowns_won = showdowns_won + excluded.showdowns_won,
        biggest_pot = max(biggest_pot, excluded.biggest_pot), best = max(best, excluded.best)
"""
CURVE = """
    WITH RECURSIVE steps (step) AS (SELECT 0 UNION ALL SELECT step + 1 FROM steps WHERE step < :points),
    mine AS NOT MATERIALIZED (SELECT * FROM results WHERE player = :player),
    span (first, last) AS (SELECT (SELECT min(hand) FROM mine), (SELECT max(hand) FROM mine))
    SELECT at, winnings FROM mine WHERE hand IN (
        SELECT (SELECT min(hand) FROM mine WHERE hand >= first + (last - first) * step / :points) FROM steps, span
    ) ORDER BY at, hand
"""
FINISHES = """
    SELECT count(*), coalesce(sum(won), 0), coalesce(sum(net), 0), max(at) FROM finishes WHERE player = ?
"""


class Stats(Struct, frozen=True):
    hands: int
    cash_hands: int  # Against people alone, which is what `big_blinds` and `winnings` count.
    big_blinds: float
    showdowns: int
    showdowns_won: int
    biggest_pot: int
    best: Cards  # The best hand that the table saw.
    winnings: int
    against_computers: int | None
    tournaments: int
    tournaments_won: int
    tournament_net: int
    curve: tuple[tuple[int, int], ...]  # Times, and winnings by then.


def count(record: Record, nets: Mapping[int, int]) -> Statement:
    """`nets` has everyone who was dealt in or had paid into the pot."""
    cash = not (record.tournament or record.practice)
    won = {part.player: part.won for part in record.players}
    shown = {hand.player: hand.cards for hand in record.shown}
    rows = [
        (
            player,
            player in won,
            cash and player in won,
            cash * net / record.rules.stakes,
            player in shown,
            player in shown and won[player] > 0,
            cash * won.get(player, 0),
            _sortable(shown[player]) if player in shown else "",
        )
        for player, net in nets.items()
        if not is_computer(player)
    ]
    return ADD, rows


def count_shown(record: Record) -> Statement:
    return ADD, [(hand.player, 0, 0, 0, 0, 0, 0, _sortable(hand.cards)) for hand in record.shown]


def _sortable(cards: Cards) -> str:
    category, values = rank(cards)
    return " ".join(["".join(f"{digit:x}" for digit in (category, *values)), *cards])


async def stats(db: Reader, player: int) -> Stats | None:
    sql = (
        "SELECT hands, cash_hands, big_blinds, showdowns, showdowns_won, biggest_pot, best FROM totals WHERE player = ?"
    )
    if (totals := await db.row(sql, player)) is None:
        return None
    won = dict(await db.rows("SELECT computers, winnings FROM standings WHERE player = ? AND period = 'all'", player))
    *finishes, last_finish = await db.row(FINISHES, player)
    curve = await db.rows(CURVE, player=player, points=POINTS)
    ends = (curve[0][0], 0), (max(curve[-1][0], last_finish or 0), won.get(0, 0))
    best = tuple(totals[-1].split()[1:])
    return Stats(*totals[:-1], best, won.get(0, 0), won.get(1), *finishes, (ends[0], *curve, ends[1]))  # type: ignore[call-arg]
