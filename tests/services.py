"""The table service with no Discord above it."""

from random import Random

from bot.poker.hand.cards import secure_shuffle
from bot.poker.table.moves import Join
from bot.services.locks import Locks
from bot.services.requests import Request
from bot.services.tables import Dealer, Tables
from bot.services.tasks import Tasks


class BareTables(Tables):
    def __init__(self, db, now=0, shuffle=secure_shuffle):
        super().__init__(db, Locks(), Tasks(), lambda: now, Dealer(shuffle, Random(0), 8))
        self.updates = []
        self.subscribe(self.updates.append)

    async def start(self, table, host, chips=None):
        await self.open(table, host, lambda funds: Join(funds, chips))

    async def play(self, table, user, move):
        request = Request(table, move, user)
        await self.submit(request)
        return next(update.changes[0] for update in reversed(self.updates) if update.request is request)
