"""Ending seasons, and forgetting people and servers."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from bot.poker.refusal import Refusal
from bot.room.room import Room
from bot.room.tasks import Tasks
from bot.store import clubs, sweeping
from bot.store.database import Database, Unsaved

ROUND_SECONDS = 6 * 3600


class Janitor:
    def __init__(self, db: Database, room: Room, tasks: Tasks, now: Callable[[], float]) -> None:
        self._db, self._room, self._tasks, self._now = db, room, tasks, now
        self._timer: asyncio.TimerHandle | None = None
        self._sweeping = self._stopped = False

    async def take_roll(self, guilds: Collection[int]) -> None:
        with suppress(Unsaved):
            async with self._db.writing() as db:
                await clubs.take_roll(db, guilds, self._now())
        self._wake()

    async def reset(self, guild: int, season: int) -> None:
        async with self._db.writing() as db:
            club = await clubs.club(db, guild)
            if club.id != season:
                raise Refusal("That season has already been reset.")
            self.expect_no_tables(guild)
            await clubs.new_season(db, guild, club)
            self._room.hands.pop(guild, None)
        self._wake()

    def expect_no_tables(self, guild: int) -> None:
        if channels := [f"<#{table.channel}>" for table in self._room.tables.values() if table.guild == guild]:
            raise Refusal(f"Close the open tables first, with /poker-admin close: {' '.join(channels[:10])}")

    async def erase(self, user: int) -> None:
        async with self._db.writing() as db:
            players = await sweeping.players_of(db, user)
            for table in self._room.tables.values():
                entered = table.tournament and any(person.id in players for person in table.entrants)
                if entered or any(table.seat(player) or table.playing(player) for player in players):
                    raise Refusal(f"You're in the game in <#{table.channel}>. Try again once it's over for you.")
                if players & table.carried.keys():
                    raise Refusal(f"The pot in <#{table.channel}> holds chips of yours. Try again once it's won.")
            await self._room.rename(db, players, sweeping.ERASED)
            await sweeping.erase(db, user, self._now())

    def stop(self) -> None:
        """Whatever is left to sweep will keep until the next start."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(ROUND_SECONDS, self._wake)
            self._tasks.start(self._round())

    async def _round(self) -> None:
        with suppress(Unsaved):
            async with self._db.writing() as db:
                for guild in await clubs.end_deserted(db, self._now()):
                    self._room.hands.pop(guild, None)
        if self._sweeping:
            return
        self._sweeping = True
        with suppress(Unsaved):
            while not self._stopped and await self._sweep():
                pass
        self._sweeping = False

    async def _sweep(self) -> bool:
        async with self._db.writing() as db:  # The lock is fair, so any move that waits goes before the next bite.
            return await sweeping.sweep(db)
