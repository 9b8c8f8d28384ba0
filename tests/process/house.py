"""The real process with a crowd at its tables, and what must be true of it after any fault."""

import asyncio
import os
import re
import time

import pytest

from bot.store.audit import audit
from tests.crowd import Crowd
from tests.leaks import cards_in
from tests.loopback import TOKEN, BotProcess
from tests.process import checks
from tests.process.books import Books

SOAK = bool(os.environ.get("SOAK"))
CALLERS = {"Check": 1, "Call": 1}  # A mix that takes every hand to the showdown.

soak_only = pytest.mark.skipif(not SOAK, reason="runs with SOAK=1")


async def eventually(check, timeout=45):
    """Repeat `check` until its assertions hold. The database changes without telling the rig."""
    end = time.monotonic() + timeout
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > end:
                raise
        await asyncio.sleep(0.05)


class House:
    def __init__(self, rig, folder):
        self.rig, self.crowd = rig, None
        self.bot = BotProcess(rig, folder, HAND_PAUSE_SECONDS=0, LOG_LEVEL="DEBUG")
        self.since = 0  # What was shown before this time is not checked.

    @property
    def books(self):
        return Books(self.bot.database)

    def gather(self, tables=1, players=3, **options):
        self.crowd = Crowd(self.rig, tables, players, **{"think": 0.005, "patience": 0.3} | options)
        return self.crowd.parties

    async def start(self):
        """Start the bot, and stop every table at its first turn to bet."""
        await self.bot.start()
        await self.reach("act")

    async def open(self, *size, **options):
        parties = self.gather(*size, **options)
        await self.start()
        return parties

    async def settle_in(self):
        """Play on until the clock has dealt a hand, so that the bot's start-up is over and can hide nothing."""
        await self.reach("act", after_hands=1)
        await self.rig.quiet()

    async def reach(self, doing, after_hands=0):
        """Play until every table waits for someone to "act" or to "draw", and stop there."""
        goals = {party: party.hands + after_hands for party in self.crowd.parties}

        def there(party):
            return party.hands >= goals[party] and party.turn[1] == doing

        self.crowd.resting = there
        while not all(map(there, goals)):  # A press may have been on its way.
            self.crowd.resume()
            await self.rig.until(lambda: all(map(there, goals)), 60)
            await self.rig.quiet(0.05)
            await self.caught_up()
        self.crowd.resting = None

    async def hurry(self, party):
        """Pass the turn to someone who has pressed Leave, and so has a third of the clock."""
        hand = self.books.tables[party.channel.id].live
        following = hand.players[(hand.turn + 1) % len(hand.players)]
        [user] = [user for user in party.users if user.name == following.name]
        await self.rig.press(user, party.board, "Leave")
        await self.rig.press(party.turn[0], party.board, "Call")
        await self.rig.until(lambda: party.turn[0] is user)

    async def caught_up(self):
        """With nobody pressing, every open table comes to show its newest state."""
        await self.crowd.pause()
        await eventually(self.assert_current)

    def assert_current(self):
        for table in (books := self.books).tables.values():
            checks.assert_current(self.rig, table, books)

    async def refunded(self, party, before):
        """Their table closes, and each has in their wallet all that they had in `before`, the hand not played."""
        assert before.tables[party.channel.id].live.pot

        def check():
            assert party.channel.id not in self.books.tables

        await eventually(check)
        after = self.books
        for user in party.users:
            assert after.chips[user.id] == (sum(before.chips[user.id]), 0)
        assert (party.channel.id, before.tables[party.channel.id].number) not in after.hands

    def shown(self, since=0):
        messages = (message for channel in self.rig.channels.values() for message in channel.messages.values())
        return [each for message in messages for each in message.versions if each.time > max(since, self.since)]

    async def verify(self, bugs=0):
        """Every open table plays on, the chips add up, and no card has leaked."""
        tables = self.books.tables
        goals = {party: party.hands + 1 for party in self.crowd.parties if party.channel.id in tables}
        self.crowd.resting = lambda party: party.hands >= goals.get(party, 0)
        await self.crowd.play(parties=goals)
        await self.crowd.pause()
        self.crowd.resting = None
        await self.caught_up()
        assert (await audit(self.bot.database)).problems == []
        versions, books, log = self.shown(), self.books, self.bot.log
        assert all(table.tournament_id for key, table in tables.items() if key not in books.tables)
        assert books.tables.keys() <= tables.keys() or self.crowd.reopen
        assert len(books.payments) == len(set(books.payments))
        checks.assert_no_leaks(versions, books)
        assert not cards_in(log)
        assert TOKEN not in log and "token-" not in log
        assert len(re.findall(r" (?:ERROR|CRITICAL) (?!discord\.shard)", log)) == bugs
        assert self.rig.violations == []

    async def close(self):
        if self.bot.process:
            await self.bot.kill()
        if self.crowd:
            await self.crowd.pause()
