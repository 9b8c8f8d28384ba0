"""Making a thread for each of a tournament's tables that waits for one."""

import asyncio

import discord

from bot.language import speaking
from bot.messages import failures
from bot.messages.access import missing_for_threads
from bot.messages.failures import FAILURES
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.poker.table.state import public
from bot.poker.tournament.moves import GiveThread, NoThread
from bot.services.requests import Request, Update
from bot.services.tables import Tables
from bot.views.lobby import thread_name

RETRY_SECONDS = 2


class Threads:
    def __init__(self, client: discord.Client, outlets: Outlets, tables: Tables) -> None:
        self._client, self._tables = client, tables
        self._rest, self._tasks, self._preferences = outlets.rest, outlets.tasks, outlets.preferences
        self._making: set[int] = set()
        tables.subscribe(self._follow)

    def _follow(self, update: Update) -> None:
        for table in (change.table for change in update.changes):
            if table.needs_thread and not table.closed and table.id not in self._making:
                self._making.add(table.id)
                self._tasks.start(self._house(table.id))

    async def _house(self, table: int) -> None:
        """It tries for as long as there is hope."""
        named = True
        try:
            while self._needs_thread(table):
                try:
                    await self._try(table, named)
                except FAILURES as error:
                    if failures.code(error) in failures.NAME_BLOCKED and named:
                        named = False
                    elif failures.is_final(error):
                        await self._tables.insist(Request(table, NoThread()))
                    else:
                        await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._making.discard(table)

    def _needs_thread(self, table: int) -> bool:
        tournament = self._tables.tournament_of(table)
        return bool(tournament and table in tournament.tables and self._tables[table].needs_thread)

    async def _try(self, table: int, named: bool) -> None:
        tournament, waiting = self._tables.tournament_of(table), self._tables[table]
        assert tournament is not None
        guild = self._client.get_guild(tournament.guild)
        if guild is None or guild.unavailable:  # If the bot has been removed, the tournament is about to close.
            await asyncio.sleep(RETRY_SECONDS)
            return
        channel = guild.get_channel(tournament.channel)
        if not isinstance(channel, discord.TextChannel) or missing_for_threads(channel.permissions_for(guild.me)):
            await self._tables.insist(Request(table, NoThread()))
            return
        await self._rest.wait_for_slot(Urgency.CARDS)
        with speaking(self._preferences.channel_language(tournament.guild, tournament.language)):
            name = thread_name(tournament, public(waiting), named)
        thread = await self._rest.create_thread(channel, name)
        await self._tables.insist(Request(table, GiveThread(thread.id)))
