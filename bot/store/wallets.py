"""Wallets, and the chips that the bank grants."""

from collections.abc import Iterable

from msgspec import Struct

from bot.poker.moves import Person, Purse
from bot.poker.settlement import Transfer
from bot.store.database import Reader, Statement, Writer

STARTING_CHIPS = 2_000
DAILY_CHIPS = 200
TOP_UP_TO = 400
TOP_UPS_A_DAY = 3
DAY = 86_400


class Visitor(Struct, frozen=True):
    """Someone in a server, as Discord names them."""

    guild: int
    user: int
    name: str


class Wallet(Struct, frozen=True):
    player: int
    chips: int
    seated: int

    @property
    def total(self) -> int:
        return self.chips + self.seated


def entries(transfers: Iterable[Transfer], now: float, hand: int | None = None) -> Statement:
    return (
        "INSERT INTO ledger (player, source, target, chips, reason, hand, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(t.player, t.source, t.target, t.chips, t.reason, hand, int(now)) for t in transfers],
    )


async def wallet(db: Writer, visitor: Visitor, now: float) -> Wallet:
    """Their wallet, opened on first use. Keeps their name current."""
    guild, user = visitor.guild, visitor.user
    row = await db.row("SELECT id, wallet, seated, name FROM players WHERE guild = ? AND user = ?", guild, user)
    if row is None:
        [player] = await db.row("SELECT coalesce(max(id), 0) + 1 FROM players WHERE id > 0")
        await db.commit(
            ("INSERT OR IGNORE INTO guilds (id) VALUES (?)", [(guild,)]),
            (
                "INSERT INTO players (id, guild, user, name) VALUES (?, ?, ?, ?)",
                [(player, guild, user, visitor.name)],
            ),
            entries([Transfer(player, "bank", "wallet", STARTING_CHIPS, "welcome")], now),
        )
        return Wallet(player, STARTING_CHIPS, 0)
    if row[3] != visitor.name:
        await db.commit(("UPDATE players SET name = ? WHERE id = ?", [(visitor.name, row[0])]))
    return Wallet(*row[:3])


async def purse(db: Writer, visitor: Visitor, now: float) -> Purse:
    mine = await wallet(db, visitor, now)
    short = mine.total < TOP_UP_TO and await _today(db, mine.player, "top-up", now) < TOP_UPS_A_DAY
    novice = await db.row("SELECT 1 FROM results WHERE player = ? LIMIT 1", mine.player) is None
    person = Person(mine.player, visitor.user, visitor.name)
    return Purse(person, mine.chips, TOP_UP_TO - mine.total if short else 0, novice)


async def claim_daily(db: Writer, visitor: Visitor, now: float) -> tuple[int, Wallet]:
    """The chips granted, which is none if today's are gone, and the wallet afterwards."""
    mine = await wallet(db, visitor, now)
    if await _today(db, mine.player, "daily", now):
        return 0, mine
    await db.commit(entries([Transfer(mine.player, "bank", "wallet", DAILY_CHIPS, "daily")], now))
    return DAILY_CHIPS, Wallet(mine.player, mine.chips + DAILY_CHIPS, mine.seated)


def tomorrow(now: float) -> int:
    """The next midnight, UTC."""
    return (int(now) // DAY + 1) * DAY


async def _today(db: Reader, player: int, reason: str, now: float) -> int:
    sql = "SELECT count(*) FROM ledger WHERE player = ? AND at >= ? AND reason = ?"
    return int((await db.row(sql, player, tomorrow(now) - DAY, reason))[0])
