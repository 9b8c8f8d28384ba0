"""Wallets, and the chips that the bank grants."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table.moves import BuyInFunds
from bot.poker.table.settlement import Transfer
from bot.store import bans, clubs
from bot.store.batches import Statement
from bot.store.clubs import CLUB
from bot.store.database import Database, Reader

TOP_UP_TO = 400
TOP_UPS_A_DAY = 3
DAY = 86_400
ERASURE_SECONDS = 30 * DAY  # How long after erasing their data someone gets no second welcome.

ENTRY = """
    INSERT INTO ledger (player, club, source, target, chips, reason, hand, at, admin, note)
    VALUES (?1, (SELECT club FROM players WHERE id = ?1), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
"""
GRANTS_TODAY = """
    SELECT coalesce(sum(dailies), 0), coalesce(sum(top_ups), 0) FROM (
        SELECT reason = 'daily' AS dailies, reason = 'top-up' AS top_ups FROM ledger
        WHERE player = :player AND at >= :start AND at < :end
        UNION ALL SELECT dailies, top_ups FROM erasures
        WHERE fingerprint = :fingerprint AND club = :club AND at >= :start AND at < :end
    )
"""


class GuildUser(Struct, frozen=True):
    """Someone in a server, as Discord names them."""

    guild: int
    user: int
    name: str


class Wallet(Struct, frozen=True):
    player: int
    chips: int
    seated: int
    writes: tuple[Statement, ...] = ()  # Its opening, or its owner's new name, to commit with whatever uses it.

    @property
    def total(self) -> int:
        return self.chips + self.seated


def entries(transfers: Iterable[Transfer], now: float, hand: int | None = None) -> Statement:
    return ENTRY, [
        (t.player, t.source, t.target, t.chips, t.reason, hand, int(now), None, None) for t in transfers if t.chips
    ]


async def read(db: Database, member: GuildUser, now: float) -> Wallet:
    """Their wallet, or the one that they would be given. This writes nothing."""
    guild, user, name = member.guild, member.user, member.name
    if row := await db.row(
        f"SELECT id, wallet, seated, name FROM players WHERE club = {CLUB} AND user = ?", guild, user
    ):
        rename = "UPDATE players SET name = ? WHERE id = ?", [(name, row[0])] * (row[3] != name)
        return Wallet(row[0], row[1], row[2], (rename,))
    club = await clubs.club(db, guild)
    player = await db.new_player_id()
    erased = "SELECT 1 FROM erasures WHERE fingerprint = ? AND club = ? AND at > ?"
    back = await db.row(erased, db.fingerprint(guild, user), club.id, now - ERASURE_SECONDS)
    chips = 0 if back else club.policy.starting_chips
    opening = (
        (
            f"INSERT INTO players (id, club, user, name, total, banned) VALUES (?, {CLUB}, ?, ?, 0, ?)",
            [(player, guild, user, name, await bans.is_banned(db, guild, user))],
        ),
        entries([Transfer(player, "bank", "wallet", chips, "welcome")], now),
    )
    return Wallet(player, chips, 0, opening if club.id else (clubs.save_policy(guild, club.policy), *opening))


async def wallet(db: Database, member: GuildUser, now: float) -> Wallet:
    """Their wallet, opened on first use. Keeps their name current."""
    mine = await read(db, member, now)
    await db.commit(*mine.writes)
    return replace(mine, writes=())


async def funds(db: Database, member: GuildUser, now: float) -> tuple[BuyInFunds, tuple[Statement, ...]]:
    """What they can bring to a table, and what must be saved if they do."""
    if await bans.is_banned(db, member.guild, member.user):
        raise Refusal("An admin has banned you from poker in this server.")
    mine, club = await read(db, member, now), await clubs.club(db, member.guild)
    fingerprint = db.fingerprint(member.guild, member.user)
    dailies, top_ups = await grants_today(db, mine.player, fingerprint, club.id, now)
    top_up = max(0, TOP_UP_TO - mine.total) if top_ups < TOP_UPS_A_DAY else 0
    [tips] = await db.row("SELECT tips FROM players WHERE id = ?", mine.player) or ["bet draw"]
    person, daily = Person(mine.player, member.user, member.name), 0 if dailies else club.policy.daily_chips
    return BuyInFunds(person, mine.chips, top_up, tuple(tips.split()), daily, fingerprint), mine.writes


async def claim_daily(db: Database, member: GuildUser, now: float) -> tuple[int, Wallet]:
    """The chips granted, which is none if today's are gone, and the wallet afterwards."""
    club = await clubs.club(db, member.guild)
    if not (chips := club.policy.daily_chips):
        raise Refusal(
            "This server gives no daily chips. If you have under {most} when you sit down, you're topped up to that, "
            "up to three times a day.",
            most=TOP_UP_TO,
        )
    mine = await read(db, member, now)
    dailies, _ = await grants_today(db, mine.player, db.fingerprint(member.guild, member.user), club.id, now)
    if dailies:
        return 0, mine
    await db.commit(*mine.writes, entries([Transfer(mine.player, "bank", "wallet", chips, "daily")], now))
    return chips, Wallet(mine.player, mine.chips + chips, mine.seated)


async def adjust(db: Database, admin: GuildUser, owner: GuildUser, chips: int, note: str, now: float) -> Wallet:
    """Give chips, or with a negative number take them."""
    theirs = await read(db, owner, now)
    if theirs.chips + chips < 0:
        raise Refusal(
            "{name} has only {chips} in their wallet. Chips at tables can't be taken.",
            name=owner.name,
            chips=theirs.chips,
        )
    by = Wallet(theirs.player, 0, 0) if admin.user == owner.user else await read(db, admin, now)
    source, target, reason = ("bank", "wallet", "given") if chips > 0 else ("wallet", "bank", "taken")
    entry = theirs.player, source, target, abs(chips), reason, None, int(now), by.player, note
    await db.commit(*theirs.writes, *by.writes, (ENTRY, [entry]))
    return Wallet(theirs.player, theirs.chips + chips, theirs.seated)


def tomorrow(now: float) -> int:
    """The next midnight, UTC."""
    return (int(now) // DAY + 1) * DAY


async def grants_today(db: Reader, player: int, fingerprint: str, club: int, now: float) -> tuple[int, int]:
    """How often they have had daily chips and top-ups today, before any erasure too."""
    end = tomorrow(now)
    dailies, top_ups = await db.row(
        GRANTS_TODAY, player=player, fingerprint=fingerprint, club=club, start=end - DAY, end=end
    )
    return dailies, top_ups
