"""Every released format opens whole. Add a dump to `released` with each new one."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.poker.table.moves import Deal
from bot.store import history
from bot.store.audit import audit
from bot.store.database import open_database
from bot.store.migrations import to_format_2
from tests.poker.kit import any_move, move, passive
from tests.services import BareTables

RELEASED = Path(__file__).parent / "released"
LIVE_HANDS = {"1": 3, "1-evening": 10, "2": 3}


def load(name, path):
    with closing(sqlite3.connect(path)) as old:
        old.executescript((RELEASED / f"{name}.sql").read_text(encoding="utf-8"))
    return path


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.mark.parametrize("dump", sorted(path.stem for path in RELEASED.glob("*.sql")))
async def test_its_live_hands_play_to_their_end_and_its_history_reads(dump, tmp_path):
    path = load(dump, tmp_path / "old.db")
    people = "SELECT id, user, name, wallet + seated FROM players WHERE id > 0"
    before, [(finished,)] = rows(path, people), rows(path, "SELECT count(*) FROM hands")
    async with open_database(path) as db:
        assert rows(path, people) == before
        tables = BareTables(db, 0)
        await tables.load()
        assert sum(bool(table.live) for table in tables) == LIVE_HANDS[dump]
        for table in list(tables):
            while hand := table.live:
                table = (
                    await tables.play(table.id, table.seat(hand.actor.id).person.user, move(hand, passive(hand)))
                ).table
        numbers = [number for (number,) in rows(path, "SELECT number FROM hands")]
        assert len(numbers) == finished + LIVE_HANDS[dump]
        assert [(await history.hand(db, table.guild, number)).record.number for number in numbers] == numbers
    assert (await audit(path)).problems == []


async def test_format_1s_tournaments_count_as_won_only_if_they_were_played_out(tmp_path):
    path = load("1-evening", tmp_path / "old.db")
    async with open_database(path):
        assert rows(path, "SELECT entrants, sum(won) FROM finishes GROUP BY tournament") == [(2, 1), (3, 0)]


async def test_a_tournament_that_was_live_in_format_1_plays_on_to_its_prizes(tmp_path):
    path, wallets = load("1-evening", tmp_path / "old.db"), "SELECT id, wallet FROM players"
    async with open_database(path) as db:
        tables, random = BareTables(db, 0), Random(0)
        await tables.load()
        [five] = [each for each in tables.tournaments if len(each.entrants) == 5]
        assert (five.speed, five.played, five.entry) == ("turbo", 1, 100)
        before = dict(rows(path, wallets))
        while tables.is_open(five.id):
            table = tables[five.id]
            player, choice = (table.live.actor.id, any_move(table.live, random)) if table.live else (table.host, Deal())
            await tables.play(five.id, table.person(player).user, choice)
    after, places = (
        dict(rows(path, wallets)),
        rows(path, f"SELECT player FROM finishes WHERE tournament = {five.id} ORDER BY place"),
    )
    assert [after[player] - before[player] for (player,) in places] == [325, 175, 0, 0, 0]
    points = "SELECT score FROM standings WHERE ranking = 2 AND period = 'all' ORDER BY score DESC"
    assert rows(path, points) == [(22,), (16,), (13,), (11,), (10,)]
    assert (await audit(path)).problems == []


async def test_format_1s_tournaments_score_in_the_league_if_they_were_played_out(tmp_path, monkeypatch):
    monkeypatch.setattr(to_format_2, "LEAGUE_FINISHES", to_format_2.LEAGUE_FINISHES.replace(">= 4", ">= 2"))
    async with open_database(path := load("1-evening", tmp_path / "old.db")):  # It has none of four people.
        assert rows(path, "SELECT score, count(*) FROM standings WHERE ranking = 2 GROUP BY score") == [
            (10, 3),
            (14, 3),
        ]
