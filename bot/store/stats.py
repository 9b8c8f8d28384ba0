"""A player's statistics, kept as running totals so that a million hands cost no more to read than ten."""

from collections.abc import Mapping

from msgspec import Struct

from bot.poker.hand.cards import Cards
from bot.poker.hand.games import GameName
from bot.poker.people import is_computer
from bot.poker.table.record import Record
from bot.store.batches import Statement
from bot.store.database import Reader

POINTS = 120

ADD = """
    INSERT INTO totals (player, hands, cash_hands, big_blinds, showdowns, showdowns_won, biggest_pot)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        hands = hands + excluded.hands, cash_hands = cash_hands + excluded.cash_hands,
        big_blinds = big_blinds + excluded.big_blinds, showdowns = showdowns + excluded.showdowns,
        showdowns_won = showdowns_won + excluded.showdowns_won,
        biggest_pot = max(biggest_pot, excluded.biggest_pot)
"""
BEST = "INSERT INTO best_hands VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET hand = max(hand, excluded.hand)"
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
    best: dict[GameName, Cards]  # The best hand that the table saw, in each game.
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
    shown = {hand.player for hand in record.shown}
    rows = [
        (
            player,
            player in won,
            cash and player in won,
            cash * net / record.rules.stakes,
            player in shown,
            player in shown and won[player] > 0,
            cash * won.get(player, 0),
        )
        for player, net in nets.items()
        if not is_computer(player)
    ]
    return ADD, rows


def count_shown(record: Record) -> Statement:
    rows = []
    for shown in record.shown:
        kind, values = record.rules.game.rank(shown.cards)
        sortable = " ".join(["".join(f"{digit:x}" for digit in (kind, *values)), *shown.cards])
        rows += [(shown.player, record.rules.game_name, sortable)] * (not is_computer(shown.player))
    return BEST, rows


async def stats(db: Reader, player: int) -> Stats | None:
    sql = "SELECT hands, cash_hands, big_blinds, showdowns, showdowns_won, biggest_pot FROM totals WHERE player = ?"
    if (totals := await db.row(sql, player)) is None:
        return None
    won = dict(await db.rows("SELECT ranking, score FROM standings WHERE player = ? AND period = 'all'", player))
    *finishes, last_finish = await db.row(FINISHES, player)
    curve = await db.rows(CURVE, player=player, points=POINTS)
    ends = (curve[0][0], 0), (max(curve[-1][0], last_finish or 0), won.get(0, 0))
    hands = await db.rows("SELECT game, hand FROM best_hands WHERE player = ?", player)
    best = {game: tuple(hand.split()[1:]) for game, hand in hands}
    return Stats(*totals, best, won.get(0, 0), won.get(1), *finishes, (ends[0], *curve, ends[1]))  # type: ignore[call-arg]
