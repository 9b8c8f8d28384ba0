"""A club is one server's season: its settings, and the owner of its players and hands.

To end one, its `guild` is cleared, which is instant. `sweeping` deletes its rows later.
"""

from collections.abc import Collection

from msgspec import Struct, json

from bot.store.batches import Statement
from bot.store.database import Database, Reader

GRACE_SECONDS = 30 * 86_400  # How long a server's data outlives the bot's removal.
CLUB = "(SELECT id FROM clubs WHERE guild = ?)"


class Policy(Struct, frozen=True):
    """What a server's admins have chosen."""

    starting_chips: int = 2_000
    daily_chips: int = 200
    stakes: int = 10
    channels: tuple[int, ...] = ()  # Where tables may open, threads included. None means anywhere.
    language: str = ""  # Of what channels see. Without one, each table has its opener's.


class Club(Struct, frozen=True):
    id: int
    last_hand: int  # Its number.
    policy: Policy


async def club(db: Reader, guild: int) -> Club:
    """The server's club. Its id is 0 until something is saved there."""
    row = await db.row("SELECT id, hands, policy FROM clubs WHERE guild = ?", guild)
    return Club(row[0], row[1], json.decode(row[2], type=Policy)) if row else Club(0, 0, Policy())


def save_policy(guild: int, policy: Policy) -> Statement:
    """This also founds the club, if the server has none."""
    sql = "INSERT INTO clubs (guild, policy) VALUES (?, ?) ON CONFLICT DO UPDATE SET policy = excluded.policy"
    return sql, [(guild, json.encode(policy))]


async def hand_counts(db: Reader) -> dict[int, int]:
    return dict(await db.rows("SELECT guild, hands FROM clubs WHERE guild IS NOT NULL"))


async def languages(db: Reader) -> dict[int, str]:
    """Of the servers that have set one."""
    rows = await db.rows("SELECT guild, policy FROM clubs WHERE guild IS NOT NULL")
    return {guild: language for guild, policy in rows if (language := json.decode(policy, type=Policy).language)}


async def keep_policy(db: Database, guild: int, policy: Policy) -> None:
    await db.commit(save_policy(guild, policy))


async def new_season(db: Database, guild: int, old: Club) -> None:
    await db.commit(
        ("UPDATE clubs SET guild = NULL WHERE id = ?", [(old.id,)]),
        save_policy(guild, old.policy),
    )


async def note_guilds(db: Database, present: Collection[int], now: float) -> None:
    """Note which servers the bot has left or come back to."""
    rows = await db.rows("SELECT guild, left_at FROM clubs WHERE guild IS NOT NULL")
    changes = [(None if guild in present else int(now), guild) for guild, at in rows if (guild in present) == bool(at)]
    await db.commit(("UPDATE clubs SET left_at = ? WHERE guild = ?", changes))


async def end_deserted(db: Database, now: float) -> None:
    """End the clubs of servers that the bot left long ago."""
    rows = await db.rows("SELECT guild FROM clubs WHERE guild IS NOT NULL AND left_at <= ?", now - GRACE_SECONDS)
    await db.commit(("UPDATE clubs SET guild = NULL WHERE guild = ?", rows), ("DELETE FROM bans WHERE guild = ?", rows))
