"""Whether presses can reach us. While they cannot, the clocks stand still."""

import asyncio
import logging
import math

import discord

from bot.messages.failures import FAILURES
from bot.messages.presenter import Presenter
from bot.poker.table.state import Table
from bot.services.tables import Tables
from bot.services.tasks import Tasks

log = logging.getLogger(__name__)

FRESH_SECONDS = 1  # Also keeps probes under the gateway's limit of 120 a minute.
PROBE_SECONDS = 3
PROBES = 50  # By the last, discord.py would have given up on a dead connection.
UNNOTICED_SECONDS = 60  # How long the connection may have been dead before we knew.


class GatewayHealth:
    def __init__(self, client: discord.Client, tables: Tables, presenter: Presenter, tasks: Tasks) -> None:
        self._client, self._tables, self._presenter, self._tasks = client, tables, presenter, tasks
        self._faults: set[str] = {"starting"}
        self._down_since = -math.inf
        self._outages = 0
        self._probes: dict[int, tuple[float, asyncio.Task[bool]]] = {}
        self._probes_work = True

    @property
    def is_up(self) -> bool:
        return not self._faults

    def down(self, fault: str) -> None:
        if self.is_up:
            self._down_since = asyncio.get_running_loop().time()
        self._faults.add(fault)
        self._outages += 1

    def up(self, fault: str) -> None:
        if fault in self._faults:
            self._faults.remove(fault)
            if self.is_up:
                self._tables.give_back(asyncio.get_running_loop().time() - self._down_since + UNNOTICED_SECONDS)

    async def claim_time_owed(self, table: Table) -> float:
        """Asked before anyone is timed out: were they shown their turn, and could their press have reached us?"""
        return self._presenter.claim_time_owed(table) or (0 if await self._answers_probes(table) else math.inf)

    async def _answers_probes(self, table: Table) -> bool:
        """A dead connection can look alive for longer than a turn lasts."""
        home = self._client.get_guild(table.guild)
        if home is None or not self._probes_work:
            return True
        if home.unavailable:
            return False
        inbox = next((other for other in self._client.guilds if other.shard_id == 0), home)  # DMs use shard 0.
        for server in {inbox.shard_id: inbox, home.shard_id: home}.values():
            if not server.unavailable and not await self.probe(server):
                if (fault := f"silent {server.shard_id}") not in self._faults:
                    self.down(fault)
                    self._tasks.start(self._wait_out(server, fault))
                return False
        return True

    async def _wait_out(self, guild: discord.Guild, fault: str) -> None:
        log.warning("Discord's gateway has gone quiet. The clocks are stopped.")
        try:
            await self._probe_until_answered(guild)
        finally:
            self.up(fault)

    async def _probe_until_answered(self, guild: discord.Guild) -> None:
        outages = self._outages
        for _ in range(PROBES):
            await asyncio.sleep(FRESH_SECONDS)
            if await self.probe(guild) or self._outages != outages:
                break
        else:
            log.warning("The gateway is connected but ignores probes, so timeouts will go ahead without them.")
            self._probes_work = False

    def probe(self, guild: discord.Guild) -> asyncio.Future[bool]:
        now = asyncio.get_running_loop().time()
        sent, probe = self._probes.get(guild.shard_id, (-math.inf, None))
        if probe is None or (probe.done() and now - sent >= FRESH_SECONDS):
            probe = asyncio.create_task(self._echo(guild))
            self._probes[guild.shard_id] = now, probe
        return asyncio.shield(probe)

    async def _echo(self, guild: discord.Guild) -> bool:
        """Events arrive in order, so this reply comes after every press made before it."""
        assert self._client.user is not None
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                await guild.query_members(user_ids=[self._client.user.id], cache=False)
        except (*FAILURES, discord.ConnectionClosed):
            return False
        return True
