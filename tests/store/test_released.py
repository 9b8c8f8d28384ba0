"""Every released format opens whole. Add a dump to `released` with each new one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.poker.cards import secure_shuffle
from bot.poker.moves import Tick
from bot.room.room import Room
from bot.room.tasks import Tasks
from bot.store import history
from bot.store.audit import audit
from bot.store.database import open_database


@pytest.mark.parametrize("dump", sorted((Path(__file__).parent / "released").glob("*.sql")), ids=lambda path: path.stem)
async def test_its_live_hands_play_to_their_end_and_its_history_reads(dump, tmp_path):
    path, now = tmp_path / "old.db", 0
    with closing(sqlite3.connect(path)) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    async with open_database(path) as db:
        room = Room(db, Tasks(), lambda: now, secure_shuffle, 8)
        await room.load()
        assert [bool(table.live) for table in room.tables.values()] == [True] * 3
        for table in list(room.tables.values()):
            while table.live:
                now = table.deadline
                table = (await room.play(table.id, None, Tick())).table
        assert [(await history.hand(db.reader, table.guild, number)).record.number for number in (1, 4)] == [1, 4]
    assert (await audit(path)).problems == []
