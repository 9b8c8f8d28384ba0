"""Ending seasons, and forgetting people and servers."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from bot.language import Markup
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Forget
from bot.services.locks import Locks
from bot.services.preferences import PreferenceCache
from bot.services.requests import Closed, Request
from bot.services.tables import Tables
from bot.services.tasks import Tasks
from bot.store import clubs, erasure, sweeping
from bot.store.batches import Unsaved
from bot.store.database import Database

ROUND_SECONDS = 6 * 3600


class Retention:
    def __init__(
        self, db: Database, tables: Tables, guild_locks: Locks, preferences: PreferenceCache, tasks: Tasks
    ) -> None:
        self._db, self._tables, self._locks, self._preferences, self._tasks = (
            db,
            tables,
            guild_locks,
            preferences,
            tasks,
        )
        self._timer: asyncio.TimerHandle | None = None
        self._sweeping = self._stopped = self._postponed = False
        self._guilds: Collection[int] | None = None  # The servers that the bot is in, once that is known.
        self._exports = 0

    def sync_guilds(self, guilds: Collection[int]) -> None:
        """Say which servers the bot is in. The others' data goes after a month."""
        self._guilds = guilds
        self._start_round()

    @contextmanager
    def keeping_old_seasons(self) -> Iterator[None]:
        """Nothing is swept meanwhile, so an export that began before a reset is still whole."""
        self._exports += 1
        try:
            yield
        finally:
            self._exports -= 1
            if self._postponed:
                self._start_round()

    async def reset(self, guild: int, season: int) -> None:
        async with self._locks.hold(guild):
            club = await clubs.club(self._db, guild)
            if club.id != season:
                raise Refusal("That season has already been reset.")
            self.expect_no_tables(guild)
            await clubs.new_season(self._db, guild, club)
        self._start_round()

    def expect_no_tables(self, guild: int) -> None:
        if channels := [*dict.fromkeys(f"<#{game.channel}>" for game in self._tables.in_guild(guild))]:
            where = Markup(" ".join(channels[:10]))
            raise Refusal("Close the open tables first, with /poker-admin close: {channels}", channels=where)

    async def erase(self, user: int) -> None:
        players = await erasure.players_of(self._db, user)
        self._expect_not_playing(players)
        for table in self._tables:  # Their name lingers in the last hand of any table that they have left.
            if table.guild in players and table.hand and table.hand.position(players[table.guild]) is not None:
                with suppress(Closed):
                    await self._tables.submit(Request(table.id, Forget(players[table.guild])))
        async with AsyncExitStack() as locks:
            for guild in sorted(players):
                await locks.enter_async_context(self._locks.hold(guild))
            self._expect_not_playing(players)
            await erasure.erase(self._db, user, self._tables.clock.now())
        self._preferences.forget(user)

    def _expect_not_playing(self, players: dict[int, int]) -> None:
        for tournament in self._tables.tournaments:
            person, channel = tournament.person(players.get(tournament.guild)), str(tournament.channel)
            if person and person == tournament.organiser:
                raise Refusal("You run the tournament in <#{channel}>. Try again once it's over.", channel=channel)
            if person and tournament.started:
                raise Refusal("You entered the tournament in <#{channel}>. Try again once it's over.", channel=channel)
            if person:
                raise Refusal("You're in the lobby in <#{channel}>. Leave it, and then try again.", channel=channel)
        for table in self._tables:
            player, channel = players.get(table.guild, 0), str(table.channel)
            if table.waiter(player):
                raise Refusal(
                    "You're on the waiting list in <#{channel}>. Leave it, and then try again.", channel=channel
                )
            if table.seat(player):
                raise Refusal("You're at the table in <#{channel}>. Leave it, and then try again.", channel=channel)
            if table.playing(player) or player in table.carried:
                raise Refusal("You have a part in the pot in <#{channel}>. Try again once it's won.", channel=channel)

    def stop(self) -> None:
        """Whatever is left to sweep will keep until the next start."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def _start_round(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(ROUND_SECONDS, self._start_round)
            self._tasks.start(self._round())

    async def _round(self) -> None:
        """Whatever cannot be saved is done again by the next round."""
        with suppress(Unsaved):
            now = self._tables.clock.now()
            await erasure.forget_fingerprints(self._db, now)
            if self._guilds is not None:
                await clubs.note_guilds(self._db, self._guilds, now)
                await clubs.end_deserted(self._db, now)
            if not self._sweeping:
                await self._sweep()

    async def _sweep(self) -> None:
        self._sweeping = True
        try:
            while not (self._stopped or self._exports) and await sweeping.sweep(self._db):
                pass
        finally:
            self._sweeping, self._postponed = False, self._exports > 0
