"""Who is ahead."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Reader

By = Literal["winnings", "chips", "against computers"]
Period = Literal["all time", "this month", "this week"]

PAGE = 10

# Each ranking is an indexed list of `(player, score)`, so no page costs more than a scan of one index.
WINNINGS = """
    SELECT player, winnings AS score FROM standings WHERE club = :club AND period = :period AND computers = :computers
"""
CHIPS = "SELECT id AS player, total AS score FROM players WHERE club = :club AND total IS NOT NULL"
DETAILS = """
    SELECT score, id, name, coalesce(winnings, 0), total
    FROM (SELECT * FROM scores {}) AS chosen JOIN players ON id = chosen.player
    LEFT JOIN standings ON standings.player = id AND period = :period AND computers = :computers
    ORDER BY score DESC, id
"""


class Row(Struct, frozen=True):
    rank: int
    player: int
    name: str
    winnings: int
    chips: int


class Page(Struct, frozen=True):
    by: By
    period: Period
    number: int  # From 0.
    pages: int
    rows: list[Row]
    mine: Row | None


def _periods(now: float) -> dict[Period, str]:
    today = datetime.fromtimestamp(now, UTC)
    return {"all time": "all", "this month": f"{today:%Y-%m}", "this week": f"{today:%G-W%V}"}


def credit(guild: int, nets: Mapping[int, int], now: float, computers: bool = False) -> Statement:
    """Add people's results to the main ranking, or to the one against computers."""
    return (
        f"INSERT INTO standings (player, period, computers, club, winnings) VALUES (?, ?, ?, {CLUB}, ?)"
        " ON CONFLICT DO UPDATE SET winnings = winnings + excluded.winnings",
        [(player, key, computers, guild, net) for key in _periods(now).values() for player, net in nets.items()],
    )


async def page(db: Reader, guild: int, user: int, by: By, period: Period, number: int, now: float) -> Page:
    scores = f"WITH scores AS NOT MATERIALIZED ({CHIPS if by == 'chips' else WINNINGS}) "
    [club] = await db.row(f"SELECT {CLUB}", guild)
    key = {"club": club, "period": _periods(now)[period], "user": user, "computers": by == "against computers"}

    async def count(where: str = "", **values: int) -> int:
        return int((await db.row(f"{scores} SELECT count(*) FROM scores {where}", **key, **values))[0])

    pages = max(1, -(-await count() // PAGE))
    number = max(0, min(number, pages - 1))
    found = await db.rows(
        scores + DETAILS.format("ORDER BY score DESC, player LIMIT :size OFFSET :skip"),
        **key,
        size=PAGE,
        skip=number * PAGE,
    )
    own = await db.row(
        scores + DETAILS.format("WHERE player = (SELECT id FROM players WHERE club = :club AND user = :user)"),
        **key,
    )
    # Equal scores share a rank. Only the page's first score can also be on an earlier page.
    ranks = {row[0]: number * PAGE + place for place, row in reversed(list(enumerate(found, start=1)))}
    for row in filter(None, [*found[:1], own]):
        ranks[row[0]] = 1 + await count("WHERE score > :score", score=row[0])
    mine = Row(ranks[own[0]], *own[1:]) if own else None
    return Page(by, period, number, pages, [Row(ranks[row[0]], *row[1:]) for row in found], mine)
