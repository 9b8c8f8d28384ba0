"""Who is ahead."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Literal

from msgspec import Struct

from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Reader

By = Literal["winnings", "chips", "against computers", "points"]
Period = Literal["all time", "this month", "this week", "last month", "last week"]

PAGE = 10
RANKINGS: dict[By, int] = {
    "winnings": 0,
    "chips": 0,
    "against computers": 1,
    "points": 2,
}  # Whose `standings` it shows.

# Each ranking is an indexed list of `(player, score)`, so no page costs more than a scan of one index.
STANDINGS = "SELECT player, score FROM standings WHERE club = :club AND period = :period AND ranking = :ranking"
CHIPS = "SELECT id AS player, total AS score FROM players WHERE club = :club AND total IS NOT NULL"
BANNED = "SELECT id FROM players WHERE club = :club AND banned"
DETAILS = """
    SELECT chosen.score, id, name, coalesce(standings.score, 0), total
    FROM (SELECT * FROM scores {}) AS chosen JOIN players ON id = chosen.player
    LEFT JOIN standings ON standings.player = id AND period = :period AND ranking = :ranking
    ORDER BY chosen.score DESC, id
"""


class Row(Struct, frozen=True):
    rank: int
    player: int
    name: str
    score: int  # Winnings, or points.
    chips: int


class Page(Struct, frozen=True):
    by: By
    period: Period
    number: int  # From 0.
    pages: int
    rows: list[Row]
    mine: Row | None


def _key(period: Period, now: float) -> str:
    day = datetime.fromtimestamp(now, UTC)
    day -= timedelta(days={"last month": day.day, "last week": 7}.get(period, 0))
    return "all" if period == "all time" else f"{day:%Y-%m}" if period.endswith("month") else f"{day:%G-W%V}"


def credit(guild: int, by: By, scores: Mapping[int, int], now: float) -> Statement:
    """Add people's results to one ranking."""
    keys = _key("all time", now), _key("this month", now), _key("this week", now)
    return (
        f"INSERT INTO standings (player, period, ranking, club, score) VALUES (?, ?, ?, {CLUB}, ?)"
        " ON CONFLICT DO UPDATE SET score = score + excluded.score",
        [(player, key, RANKINGS[by], guild, score) for key in keys for player, score in scores.items()],
    )


async def page(db: Reader, guild: int, user: int, by: By, period: Period, number: int, now: float) -> Page:
    [club] = await db.row(f"SELECT {CLUB}", guild)
    key = {"club": club, "period": _key(period, now), "user": user, "ranking": RANKINGS[by]}
    allowed = f" AND player NOT IN ({BANNED})" if await db.row(BANNED, club=club) else ""  # It slows every scan.
    scores = f"WITH scores AS NOT MATERIALIZED ({CHIPS if by == 'chips' else STANDINGS}{allowed}) "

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
