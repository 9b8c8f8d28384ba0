"""Wallets, the leaderboard, finished hands and the audit, through the tables."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from msgspec import json

from bot.poker.hand.moves import Fold, Mark
from bot.poker.hand.rules import Rules
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Deal, Join, Leave
from bot.poker.table.record import Record
from bot.poker.table.settlement import Transfer
from bot.poker.table.state import Table
from bot.store import history, leaderboard, wallets
from bot.store.audit import audit
from bot.store.wallets import GuildUser
from tests.services import BareTables

NOW = datetime(2027, 3, 31, 12, tzinfo=UTC).timestamp()  # A Wednesday.
ANA, BEN = GuildUser(1, 11, "Ana"), GuildUser(1, 12, "Ben'); DROP TABLE players; --")


@pytest.fixture
def tables(db):
    return BareTables(db, NOW)


async def total(db, visitor):
    return (await wallets.wallet(db, visitor, NOW)).total


async def leave_with(db, visitor, chips):
    mine = await wallets.wallet(db, visitor, NOW)
    await db.commit(wallets.entries([Transfer(mine.player, "wallet", "bank", mine.chips - chips, "test")], NOW))


async def play_a_hand(tables):
    await tables.start(Table(1, 1, 1, Rules()), ANA, None)
    await tables.buy_in(1, BEN, Join, None)
    table = (await tables.play(1, ANA.user, Deal())).table
    return await tables.play(1, table.seat(table.hand.actor.id).person.user, Fold())


async def test_a_short_player_is_topped_up_three_times_a_day(db, tables):
    totals = []
    for table in range(4):
        await leave_with(db, ANA, 60)
        await tables.start(Table(table, 1, 1, Rules()), ANA, None)
        await tables.play(table, ANA.user, Leave())
        totals.append(await total(db, ANA))
    assert totals == [400, 400, 400, 60]


async def test_a_refused_seat_grants_no_top_up(db, tables):
    await leave_with(db, ANA, 60)
    with pytest.raises(Refusal, match="You need 500 chips"):
        await tables.start(Table(1, 1, 1, Rules(stakes=100)), ANA, None)
    assert await total(db, ANA) == 60


async def test_one_wallet_cannot_buy_in_twice_at_once(db, tables, path):
    opened = await asyncio.gather(
        *(tables.start(Table(n, 1, n, Rules()), ANA, 1500) for n in (1, 2)), return_exceptions=True
    )
    assert [isinstance(result, Refusal) for result in opened] == [False, True]
    assert await total(db, ANA) == 2000 and (await audit(path)).problems == []


async def test_a_finished_hand_is_stored_whole(db, tables):
    change = await play_a_hand(tables)
    [(stored,)] = await db.rows("SELECT record FROM hands")
    assert json.decode(stored, type=Record) == change.record
    assert await db.rows("SELECT hand, net FROM results ORDER BY net") == [(1, -5), (1, 5)]


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE players SET wallet = wallet + 1 WHERE id = 1", "the wallet has 1,601, but the ledger says 1,600"),
        ("DELETE FROM tables", "stacks and pots hold 0"),
        ("DELETE FROM ledger WHERE reason = 'won'", "hand 1: the pot is out by 5"),
        ("DELETE FROM results", "results add up to 0"),
        ("UPDATE standings SET score = 7", "the leaderboard shows 7"),
    ],
)
async def test_the_audit_finds_chips_out_of_place(tables, path, damage, problem):
    await play_a_hand(tables)
    assert (await audit(path)).summary == "Audit passed. Players: 2. Open tables: 1. Chips: 4,000."
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(damage)
    assert problem in "\n".join((await audit(path)).problems)


async def test_the_leaderboard_keeps_periods_and_servers_apart_and_ties_share_a_rank(db):
    for visitor in (ANA, BEN, GuildUser(1, 13, "Cy"), GuildUser(2, 11, "Ana")):
        await total(db, visitor)
    for guild, nets, days_ago in [(1, {1: 90, 2: -90}, 40), (1, {2: 30, 3: -30}, 3), (1, {3: 5, 2: 5, 1: -10}, 2)]:
        await db.commit(leaderboard.credit(guild, "winnings", nets, NOW - days_ago * 86_400))
    await db.commit(leaderboard.credit(2, "winnings", {4: 999}, NOW))

    async def ranks(period):
        page = await leaderboard.page(db, 1, ANA.user, "winnings", period, 9, NOW)
        assert page.mine in page.rows
        return [(row.rank, row.player, row.score) for row in page.rows]

    assert await ranks("all time") == [(1, 1, 80), (2, 3, -25), (3, 2, -55)]
    assert await ranks("this month") == [(1, 2, 35), (2, 1, -10), (3, 3, -25)]
    assert await ranks("this week") == [(1, 2, 5), (1, 3, 5), (3, 1, -10)]
    page = await leaderboard.page(db, 1, ANA.user, "winnings", "last week", 0, NOW)
    assert [(row.player, row.score) for row in page.rows] == [(2, 30), (3, -30)]
    page = await leaderboard.page(db, 1, ANA.user, "winnings", "last month", 0, NOW + 25 * 86_400)
    assert [(row.player, row.score) for row in page.rows] == [(2, 35), (1, -10), (3, -25)]


async def test_a_small_servers_ledger_is_read_without_passing_over_a_large_ones(db):
    await total(db, ANA)
    await total(db, GuildUser(2, 11, "Ana"))
    await db.commit(wallets.entries([Transfer(1, "bank", "wallet", 1, "test")] * 20_000, NOW))
    steps = []
    await db._connection.set_progress_handler(lambda: steps.append(1), 100)
    assert [[entry.id for entry in entries] async for entries in history.ledger(db, 2)] == [[2]]
    assert len(steps) < 5


async def test_daily_chips_claimed_while_the_clock_was_ahead_do_not_block_todays(db):
    assert [(await wallets.claim_daily(db, ANA, at))[0] for at in (NOW + 10**7, NOW, NOW)] == [200, 200, 0]


async def test_time_given_back_during_a_commit_is_kept(tables):
    await tables.start(Table(1, 1, 1, Rules()), ANA, None)
    await tables.buy_in(1, BEN, Join, None)
    await tables.play(1, ANA.user, Deal())
    tables.give_back(-40)
    mark = asyncio.create_task(tables.play(1, BEN.user, Mark(0, True)))
    await asyncio.sleep(0)
    tables.give_back(30)
    assert (await mark).table.deadline == tables[1].deadline == NOW + 35
