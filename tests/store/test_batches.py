"""Writes that wait together share a transaction, and one that fails does not take the others with it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.batches import Unsaved


def add(user):
    return "INSERT INTO users (id) VALUES (?)", [(user,)]


def commits(path):
    """Count the log's frames that end a transaction. Each is one flush."""
    log = path.with_name(f"{path.name}-wal").read_bytes()
    return sum(log[at + 4 : at + 8] != bytes(4) for at in range(32, len(log), 24 + 4096))


async def test_a_hundred_waiting_writes_share_one_flush(db, path):
    before = commits(path)
    await asyncio.gather(*(db.commit(add(user)) for user in range(100)))
    assert (commits(path) - before, await db.row("SELECT count(*) FROM users")) == (1, (100,))


@pytest.mark.parametrize("bad", [add(1), ("SELECT nonsense", [()]), add(10**30)])
async def test_a_write_that_fails_leaves_nothing_and_spares_its_neighbours(db, bad):
    outcomes = await asyncio.gather(
        db.commit(add(1)), db.commit(add(2), bad), db.commit(add(3)), return_exceptions=True
    )
    assert [outcome is None for outcome in outcomes] == [True, False, True] and not isinstance(outcomes[1], Unsaved)
    assert await db.rows("SELECT id FROM users") == [(1,), (3,)]


async def test_a_locked_database_refuses_the_whole_batch_and_then_recovers(db, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        outcomes = await asyncio.gather(db.commit(add(1)), db.commit(add(2)), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Unsaved] * 2
    await db.commit(add(2))
    assert await db.rows("SELECT id FROM users") == [(2,)]
