"""Reading the past: hands, statistics, the leaderboard and the ledger. None of it takes a lock."""

from collections.abc import AsyncIterator

from bot.services.clock import Clock
from bot.store import clubs, history, leaderboard, stats
from bot.store.database import Reader
from bot.store.history import Entry, StoredHand
from bot.store.leaderboard import By, Page, Period
from bot.store.stats import Stats

NEWEST = 2**53  # Above any hand's number.


class Reports:
    def __init__(self, db: Reader, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def player(self, guild: int, user: int) -> int | None:
        return await history.player(self._db, guild, user)

    async def hand(self, guild: int, number: int) -> StoredHand | None:
        return await history.hand(self._db, guild, number)

    async def neighbours(self, player: int | None, number: int) -> tuple[int | None, int | None]:
        return await history.neighbours(self._db, player, number)

    async def latest_hand(self, player: int | None) -> int | None:
        return (await self.neighbours(player, NEWEST))[0]

    async def hands_of(self, guild: int, player: int) -> AsyncIterator[list[StoredHand]]:
        return history.hands_of(self._db, (await clubs.club(self._db, guild)).id, player)

    async def ledger(self, guild: int) -> AsyncIterator[list[Entry]]:
        return history.ledger(self._db, (await clubs.club(self._db, guild)).id)

    async def stats(self, guild: int, user: int) -> Stats | None:
        player = await self.player(guild, user)
        return None if player is None else await stats.stats(self._db, player)

    async def leaderboard(self, guild: int, user: int, by: By, period: Period, number: int) -> Page:
        return await leaderboard.page(self._db, guild, user, by, period, number, self._clock.now())
