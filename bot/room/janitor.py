"""Ending seasons, and forgetting people and servers."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from bot.language import Markup
from bot.poker.refusal import Refusal
from bot.room.room import Room
from bot.room.tasks import Tasks
from bot.store import clubs, erasure, sweeping
from bot.store.database import Database, Unsaved

ROUND_SECONDS = 6 * 3600


class Janitor:
    def __init__(self, db: Database, room: Room, tasks: Tasks, now: Callable[[], float]) -> None:
        self._db, self._room, self._tasks, self._now = db, room, tasks, now
        self._timer: asyncio.TimerHandle | None = None
        self._sweeping = self._stopped = self._postponed = False
        self._guilds: Collection[int] | None = None  # The servers that the bot is in, once that is known.
        self._exports = 0

    async def take_roll(self, guilds: Collection[int]) -> None:
        self._guilds = guilds
        self._wake()

    @contextmanager
    def keeping_old_seasons(self) -> Iterator[None]:
        """Nothing is swept meanwhile, so an export that began before a reset is still whole."""
        self._exports += 1
        try:
            yield
        finally:
            self._exports -= 1
            if self._postponed:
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
            where = Markup(" ".join(channels[:10]))
            raise Refusal("Close the open tables first, with /poker-admin close: {channels}", channels=where)

    async def erase(self, user: int) -> None:
        async with self._db.writing() as db:
            players = await erasure.players_of(db, user)
            for table in self._room.tables.values():
                entered = table.tournament and any(person.id in players for person in table.entrants)
                if entered and table.under_way:
                    raise Refusal(
                        "You entered the tournament in <#{channel}>. Try again once it's over.",
                        channel=str(table.channel),
                    )
                if any(table.seat(player) or table.playing(player) for player in players):
                    raise Refusal(
                        "You're at the table in <#{channel}>. Leave it, and try again once its hand is over.",
                        channel=str(table.channel),
                    )
                if players & table.carried.keys():
                    raise Refusal(
                        "The pot in <#{channel}> holds chips of yours. Try again once it's won.",
                        channel=str(table.channel),
                    )
            await self._room.erase(db, user, players)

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
                await erasure.forget_fingerprints(db, self._now())
                if self._guilds is not None:  # Each round takes the roll again, in case the last was not saved.
                    await clubs.take_roll(db, self._guilds, self._now())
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
            self._postponed = self._exports > 0
            return not self._postponed and await sweeping.sweep(db)
