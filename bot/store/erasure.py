"""Forgetting who someone is, in every server. Their hands and ledger entries stay, under an empty name."""

import re

from bot.poker.table.settlement import Transfer
from bot.store import wallets
from bot.store.batches import Statement
from bot.store.database import Database, Reader


async def players_of(db: Reader, user: int) -> dict[int, int]:
    """Their player in each server."""
    sql = "SELECT guild, players.id FROM players JOIN clubs ON clubs.id = club WHERE user = ? AND guild IS NOT NULL"
    return dict(await db.rows(sql, user))


async def erase(db: Database, user: int, now: float) -> None:
    """Only a fingerprint is kept, so that coming back yields no second round of free chips."""
    sql = "SELECT players.id, wallet, club, guild FROM players JOIN clubs ON clubs.id = club WHERE user = ?"
    statements = [await _without_mentions(db, user)]
    for player, chips, club, guild in await db.rows(sql, user):
        if guild:
            fingerprint = db.fingerprint(guild, user)
            grants = await wallets.grants_today(db, player, fingerprint, club, now)
            statements.append(
                ("REPLACE INTO erasures VALUES (?, ?, ?, ?, ?)", [(fingerprint, club, int(now), *grants)])
            )
        statements += [
            wallets.entries([Transfer(player, "wallet", "bank", chips, "erased")], now),
            ("UPDATE ledger SET note = NULL WHERE player = ? AND note IS NOT NULL", [(player,)]),
            ("DELETE FROM standings WHERE player = ?", [(player,)]),
            ("DELETE FROM totals WHERE player = ?", [(player,)]),
            ("DELETE FROM best_hands WHERE player = ?", [(player,)]),
        ]
    await db.commit(
        *statements,
        ("UPDATE players SET user = NULL, total = NULL, name = '' WHERE user = ?", [(user,)]),
        ("DELETE FROM users WHERE id = ?", [(user,)]),
    )
    await db.empty_log()


async def _without_mentions(db: Reader, user: int) -> Statement:
    """An admin's reason for changing someone else's wallet may hold their id, or their name.

    A name counts only in reasons from after their wallet opened, or anyone could take a word as a name and erase it.
    """
    sql = """
        SELECT ledger.id, note, iif(ledger.id > (SELECT min(id) FROM ledger WHERE player = them.id), them.name, NULL)
        FROM ledger INDEXED BY ledger_notes LEFT JOIN players AS them ON them.club = ledger.club AND them.user = ?
        WHERE note IS NOT NULL
    """
    rows = []
    for entry, note, name in await db.rows(sql, user):
        mention = rf"<@!?{user}>|(?<!\w)(?:{user}|{re.escape(name or str(user))})(?!\w)"
        if (kept := re.sub(mention, "…", note, flags=re.IGNORECASE)) != note:
            rows.append((kept, entry))
    return "UPDATE ledger SET note = ? WHERE id = ?", rows


async def forget_fingerprints(db: Database, now: float) -> None:
    old = await db.rows("SELECT fingerprint, club FROM erasures WHERE at <= ?", now - wallets.ERASURE_SECONDS)
    await db.commit(("DELETE FROM erasures WHERE fingerprint = ? AND club = ?", old))
