"""Deleting the rows of clubs that have ended, a little at a time."""

from bot.store.database import Database

ROWS_AT_A_TIME = 200  # A few milliseconds, so that moves never wait long.

# For a few players at a time: each table that names them, and its key.
BY_PLAYER = {
    "ledger": "id",
    "results": "player, hand",
    "finishes": "player, tournament",
    "standings": "player, period, ranking",
    "totals": "player",
    "best_hands": "player, game",
}


async def sweep(db: Database) -> bool:
    """Delete a little of an ended club. Says whether there was anything to do."""
    club = await db.row("SELECT id, left_at FROM clubs WHERE guild IS NULL LIMIT 1")
    if club is None:
        return False
    ended, deserted = club[:1], club[1]
    players = "SELECT id FROM players WHERE club = ? ORDER BY user, id LIMIT 50"
    rows = [("hands", "id", "club = ?"), *((table, key, f"player IN ({players})") for table, key in BY_PLAYER.items())]
    for table, key, where in rows:
        some = f"SELECT {key} FROM {table} WHERE {where} LIMIT {ROWS_AT_A_TIME}"
        if await db.row(f"SELECT 1 FROM {table} WHERE {where} LIMIT 1", *ended):
            await db.commit((f"DELETE FROM {table} WHERE ({key}) IN ({some})", [ended]))
            return True
    await db.commit(
        (
            f"DELETE FROM users WHERE id IN (SELECT user FROM players WHERE id IN ({players}))"
            " AND (SELECT count(*) FROM players WHERE user = users.id) = 1",
            [ended] if deserted else [],  # Preferences outlast a season.
        ),
        (f"DELETE FROM players WHERE id IN ({players})", [ended]),
        ("DELETE FROM clubs WHERE id = ? AND NOT EXISTS (SELECT 1 FROM players WHERE club = clubs.id)", [ended]),
    )
    return True
