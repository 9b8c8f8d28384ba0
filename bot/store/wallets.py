"""Wallets, and the chips that the bank grants."""

from collections.abc import Iterable

from msgspec import Struct

from bot.poker.moves import Person, Purse
from bot.poker.refusal import Refusal
from bot.poker.settlement import Transfer
from bot.store import clubs
from bot.store.clubs import CLUB
from bot.store.database import Reader, Statement, Writer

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
        [(t.player, t.source, t.target, t.chips, t.reason, hand, int(now)) for t in transfers if t.chips],
    )


async def wallet(db: Writer, visitor: Visitor, now: float) -> Wallet:
    """Their wallet, opened on first use. Keeps their name current."""
    user, name = visitor.user, visitor.name
    row = await db.row(
        f"SELECT id, wallet, seated, name FROM players WHERE club = {CLUB} AND user = ?", visitor.guild, user
    )
    if row is None:
        club = await clubs.club(db, visitor.guild)
        [player] = await db.row("SELECT coalesce(max(id), 0) + 1 FROM players WHERE id > 0")
        await db.commit(
            (
                "INSERT INTO players (id, club, user, name, total) VALUES (?, ?, ?, ?, 0)",
                [(player, club.id, user, name)],
            ),
            entries([Transfer(player, "bank", "wallet", club.policy.starting_chips, "welcome")], now),
        )
        return Wallet(player, club.policy.starting_chips, 0)
    if row[3] != name:
        await db.commit(("UPDATE players SET name = ? WHERE id = ?", [(name, row[0])]))
    return Wallet(*row[:3])


async def purse(db: Writer, visitor: Visitor, now: float) -> Purse:
    mine = await wallet(db, visitor, now)
    short = mine.total < TOP_UP_TO and await _today(db, mine.player, "top-up", now) < TOP_UPS_A_DAY
    novice = await db.row("SELECT 1 FROM results WHERE player = ? LIMIT 1", mine.player) is None
    person = Person(mine.player, visitor.user, visitor.name)
    return Purse(person, mine.chips, TOP_UP_TO - mine.total if short else 0, novice)


async def claim_daily(db: Writer, visitor: Visitor, now: float) -> tuple[int, Wallet]:
    """The chips granted, which is none if today's are gone, and the wallet afterwards."""
    chips = (await clubs.club(db, visitor.guild)).policy.daily_chips
    if not chips:
        raise Refusal("This server gives no daily chips. If you run low, you're topped up when you sit down.")
    mine = await wallet(db, visitor, now)
    if await _today(db, mine.player, "daily", now):
        return 0, mine
    await db.commit(entries([Transfer(mine.player, "bank", "wallet", chips, "daily")], now))
    return chips, Wallet(mine.player, mine.chips + chips, mine.seated)


async def adjust(db: Writer, admin: Visitor, owner: Visitor, chips: int, note: str, now: float) -> Wallet:
    """Give chips, or with a negative number take them."""
    by, theirs = await wallet(db, admin, now), await wallet(db, owner, now)
    if theirs.chips + chips < 0:
        raise Refusal(f"{{}} has only {theirs.chips:,} in their wallet. Chips at tables can't be taken.", owner.name)
    way = ("bank", "wallet", "given") if chips > 0 else ("wallet", "bank", "taken")
    sql = "INSERT INTO ledger (player, source, target, reason, chips, at, admin, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    await db.commit((sql, [(theirs.player, *way, abs(chips), int(now), by.player, note)]))
    return Wallet(theirs.player, theirs.chips + chips, theirs.seated)


def tomorrow(now: float) -> int:
    """The next midnight, UTC."""
    return (int(now) // DAY + 1) * DAY


async def _today(db: Reader, player: int, reason: str, now: float) -> int:
    sql = "SELECT count(*) FROM ledger WHERE player = ? AND at >= ? AND reason = ?"
    return int((await db.row(sql, player, tomorrow(now) - DAY, reason))[0])
