"""Rewrites format 1's JSON. It works on plain dictionaries, so that it holds however the rules' values change."""

import math
import time
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import aiosqlite
from msgspec import json

from bot.store.fingerprints import fingerprint

Json = dict[str, Any]

TOURNAMENT_STACK = 1_500
TURBO_HANDS = 3
LAST_LEVEL = 12
LEAGUE_FINISHES = """
    SELECT player, place, entrants, at FROM finishes WHERE entrants >= 4
    AND tournament IN (SELECT tournament FROM finishes GROUP BY tournament HAVING max(won) AND min(player) > 0)
"""
POINTS = """
    INSERT INTO standings (player, period, ranking, club, score) SELECT id, ?, 2, club, ? FROM players
    WHERE id = ? AND user IS NOT NULL ON CONFLICT DO UPDATE SET score = score + excluded.score
"""
CASH_OUT = """
    INSERT INTO ledger (player, club, source, target, chips, reason, at)
    SELECT id, club, 'table', iif(id < 0, 'house', 'wallet'), ?, 'cash-out', ? FROM players WHERE id = ?
"""


async def convert(db: aiosqlite.Connection) -> None:
    [(key,)] = await db.execute_fetchall("SELECT fingerprint_key FROM secrets")
    for state, messages in await db.execute_fetchall(
        "SELECT state, messages FROM tables JOIN table_messages USING (id)"
    ):
        table = json.decode(state)
        _add_fields(table, key)
        await _turn_to_practice(db, table)
        ids = _without_users(table, json.decode(messages))
        if table["tournament"]:
            await _part_with_tournament(db, table, ids)
        await db.execute("UPDATE tables SET state = ? WHERE id = ?", (json.encode(table), table["id"]))
        await db.execute("UPDATE table_messages SET messages = ? WHERE id = ?", (json.encode(ids), table["id"]))
    await _find_winners(db)
    await _score_the_league(db)


def _add_fields(table: Json, key: bytes) -> None:
    table["owner"], table["pings"] = table["host"], int(table.pop("pinged"))
    for seat in table["seats"]:
        seat["tips"] = ["bet", "draw"] if seat.pop("novice") else []
        seat["kicked"] = seat["person"]["user"] in table["barred"]
    table["barred"] = [fingerprint(key, table["guild"], user) for user in table["barred"]]
    entrants = table["tournament"]["entrants"] if table["tournament"] else []
    for person in (*entrants, *(seat["person"] for seat in table["seats"])):
        person["skill"] = person.pop("level")
    if hand := table["hand"]:
        hand["full_bet"] = hand.pop("level")
        hand["big_blind"] = 0 if len(hand["players"]) == 2 else 1
        hand["phase"] = hand["phase"].replace("second", "later")
        for player in hand["players"]:
            player["drew"] = [] if player["drew"] is None else [player["drew"]]
        hand["draws"] = int(hand["phase"] == "draw" or any(player["drew"] for player in hand["players"]))


async def _turn_to_practice(db: aiosqlite.Connection, table: Json) -> None:
    """Chips at a table with computers go home as they stood before its hand, which plays on with free ones."""
    if tournament := table["tournament"]:
        table["practice"] = any(person["skill"] for person in tournament["entrants"])
        return
    held = Counter({int(player): chips for player, chips in table["carried"].items()})
    held.update({seat["person"]["id"]: seat["stack"] for seat in table["seats"]})
    if (hand := table["hand"]) and hand["phase"] != "over":
        held.update({player["id"]: player["stack"] + player["paid"] for player in hand["players"]})
    if any(player < 0 for player in held):
        table["practice"] = True
        if hand:
            hand["practice"] = hand["phase"] != "over"
        await db.executemany(CASH_OUT, [(chips, int(time.time()), player) for player, chips in held.items() if chips])


def _without_users(table: Json, ids: dict[str, int]) -> dict[str, int]:
    """Messages were filed under a Discord id, and now are under the player's."""
    players = {str(seat["person"]["user"]): str(seat["person"]["id"]) for seat in table["seats"]}
    kept = {}
    for name, message in ids.items():
        kind, *rest = name.split(":")
        if kind not in ("dm", "bust", "out"):
            kept[name] = message
        elif rest[0] in players:
            kept[f"{kind}:{players[rest[0]]}"] = message
    return kept


async def _part_with_tournament(db: aiosqlite.Connection, table: Json, ids: dict[str, int]) -> None:
    """It was a field of its table, which was also its lobby. Both keep that id, so that their buttons still work."""
    old, key, seats = table.pop("tournament"), table["id"], table["seats"]
    tournament = {name: table[name] for name in ("id", "guild", "channel", "rules", "host", "owner", "barred")} | {
        "entry": old["entry"],
        "players": table["rules"]["seats"],
        "speed": "turbo" if old["hands_a_level"] == TURBO_HANDS else "normal",
    }
    if old["entrants"]:
        attended = any(seat["out_since"] is None and seat["person"]["id"] > 0 for seat in seats)
        waits = (table["paused"] or not attended) and table["hand"]["phase"] == "over"
        tournament |= {name: old[name] for name in ("entrants", "played", "busted")} | {
            "tables": [key],
            "opened": 1,
            "level": min(old["played"] // old["hands_a_level"], LAST_LEVEL),
            "paused": table["paused"],
            "stopping": table["stopping"],
            "deadline": table["deadline"] if waits else None,
        }
        table |= {"tournament_id": key, "table_number": 1, "on_hold": not attended}
        lobby_ids = {name: ids.pop(name) for name in list(ids) if name.startswith("dm:")}
    else:
        tips = {seat["person"]["id"]: seat["tips"] for seat in seats}
        tournament |= {"entrants": [seat["person"] for seat in seats], "tips": tips, "deadline": table["deadline"]}
        lobby_ids = ids
        await db.execute("DELETE FROM tables WHERE id = ?", (key,))
        await db.execute("DELETE FROM table_messages WHERE id = ?", (key,))
    await db.execute("INSERT INTO tournaments VALUES (?, ?)", (key, json.encode(tournament)))
    await db.execute("INSERT INTO table_messages VALUES (?, ?, ?)", (-key, table["channel"], json.encode(lobby_ids)))


async def _score_the_league(db: aiosqlite.Connection) -> None:
    for player, place, entrants, at in await db.execute_fetchall(LEAGUE_FINISHES):
        day, points = datetime.fromtimestamp(at, UTC), math.floor(10 * math.sqrt(entrants / place) + 0.5)
        await db.executemany(POINTS, [(key, points, player) for key in ("all", f"{day:%Y-%m}", f"{day:%G-W%V}")])


async def _find_winners(db: aiosqlite.Connection) -> None:
    """A tournament was won if its last hand left one player with every chip."""
    for (record,) in await db.execute_fetchall("SELECT record FROM hands WHERE at IN (SELECT at FROM finishes)"):
        hand = json.decode(record)
        await db.executemany(
            "UPDATE finishes SET won = 1 WHERE player = ? AND tournament = ? AND entrants * ? = ?",
            [
                (player, hand["tournament"], TOURNAMENT_STACK, began - paid + won)
                for player, _, began, *_, paid, won in hand["parts"]
            ],
        )
