"""Start-up, shutdown and wiring."""

import asyncio
import logging
from contextlib import AsyncExitStack
from random import SystemRandom
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot import status
from bot.computer import odds
from bot.discord_internals import survive_unreadable_events
from bot.heartbeat import Heartbeat
from bot.language import number
from bot.messages.check import Checks
from bot.messages.command_sync import Descriptions, sync_commands
from bot.messages.dms import DmChannels
from bot.messages.exports import Exports
from bot.messages.gateway_health import GatewayHealth
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import PacedRest
from bot.messages.presenter import Presenter
from bot.messages.router import Router
from bot.messages.strays import Strays
from bot.messages.threads import Threads
from bot.poker.hand.cards import secure_shuffle
from bot.services import start_up
from bot.services.backups import Backups
from bot.services.bans import Bans
from bot.services.clubs import Clubs
from bot.services.discord_ids import DiscordIds
from bot.services.locks import Locks
from bot.services.preferences import PreferenceCache
from bot.services.rate_limits import Limits, RateLimits
from bot.services.reports import Reports
from bot.services.retention import Retention
from bot.services.tables import Dealer, Tables
from bot.services.tasks import Tasks
from bot.services.timers import Timers
from bot.settings import Settings
from bot.store import history
from bot.store.database import Database, open_database
from bot.store.wallets import DAY
from bot.views.art import deck
from cogs import COGS
from cogs.app import App, invite_link, privacy_policy

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5


def time_of_day() -> float:
    return discord.utils.utcnow().timestamp()


class Tree(app_commands.CommandTree["StandPat"]):
    async def interaction_check(self, interaction: Interaction["StandPat"], /) -> bool:
        return await self.client.app.router.admit(interaction)

    async def on_error(self, interaction: Interaction["StandPat"], error: app_commands.AppCommandError, /) -> None:
        await self.client.app.router.fail(interaction, getattr(error, "original", error))


class StandPat(commands.AutoShardedBot):
    app: App  # From login on.

    def __init__(
        self, settings: Settings, dealer: Dealer | None = None, limits: Limits | None = None, **options: Any
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **options,
        )
        survive_unreadable_events(self)
        self._settings, self._limits = settings, limits or Limits()
        self._dealer = dealer or Dealer(secure_shuffle, SystemRandom(), settings.hand_pause_seconds)
        self._tasks = Tasks()
        self._on_stop, self._on_closed = AsyncExitStack(), AsyncExitStack()
        self._stopping: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        """Open the database first, so that a second copy or a damaged file never reaches Discord."""
        path, backup_folder = self._settings.database_path, self._settings.backup_folder
        self._db = await self._on_closed.enter_async_context(open_database(path, backup_folder))
        status.file_of(path).unlink(missing_ok=True)  # The last run's.
        await super().login(token)

    async def setup_hook(self) -> None:
        discord_ids = DiscordIds(self._db)
        self.app = app = self._wire(self._db, discord_ids)
        odds.prepare()
        number(0)  # Babel reads its data now, so that no player waits for it.
        await asyncio.to_thread(deck.prepare)
        await app.preferences.load()
        repeats = await start_up.load_games(self._db, app.tables)
        await app.presenter.load()
        await start_up.repeat(self._db, app.tables, app.retention, repeats)
        for cog in COGS:
            await self.add_cog(cog(app))
        await self.tree.set_translator(Descriptions())
        assert self.application_id is not None
        app.command_ids.update(await sync_commands(self.tree, self.application_id, discord_ids))
        await app.rest.note_start_up()
        if not privacy_policy(self):
            log.info("This application links no privacy policy, which Discord requires. See docs/hosting.md.")
        log.info("Invite link: %s", invite_link(self))

    async def look_after_itself(self) -> None:
        """For as long as a real process runs: watch the clock, back up, and give signs of life."""
        tables, backups = self.app.tables, Backups(self._db, self._settings)
        hands_today = await history.count_since(self._db, time_of_day() // DAY * DAY)
        heartbeat = Heartbeat(self._settings, tables, self.app.health, backups, hands_today)
        self._on_closed.callback(heartbeat.stop)
        for work in (tables.clock.watch(), backups.run(), heartbeat.run()):
            self._on_stop.callback(self._tasks.start(work).cancel)

    def _wire(self, db: Database, discord_ids: DiscordIds) -> App:
        """Each part is given the parts before it. Changes reach the presenter and the timers by subscription."""
        tasks, guild_locks, limits = self._tasks, Locks(), RateLimits(self._limits)
        tables, preferences = Tables(db, guild_locks, tasks, time_of_day, self._dealer), PreferenceCache(db, tasks)
        retention = Retention(db, tables, guild_locks, preferences, tasks)
        rest = PacedRest(self, self._limits)
        dms, strays = DmChannels(rest, discord_ids), Strays(self, rest, tasks)
        outlets = Outlets(rest, dms, strays, discord_ids, preferences, tasks, self._limits.glance_seconds)
        presenter = Presenter(outlets, tables)
        health = GatewayHealth(self, tables, presenter, tasks)
        timers, router = Timers(tables, health, tasks), Router(presenter, preferences, limits, tasks)
        for stop in (router.stop, retention.stop, timers.stop, lambda: health.down("stopping")):
            self._on_stop.callback(stop)
        Threads(self, outlets, tables)
        bans = Bans(db, tables, guild_locks, tasks)
        checks = Checks(outlets, health)
        clubs, reports = Clubs(db, guild_locks, tables.clock), Reports(db, tables.clock)
        return App(
            self,
            tables,
            clubs,
            reports,
            preferences,
            retention,
            bans,
            limits,
            presenter,
            router,
            health,
            rest,
            Exports(),
            checks,
        )

    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" in data:
            await self.app.router.press(interaction, data["custom_id"])

    async def on_message(self, _: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await self._stopping

    async def _stop(self) -> None:
        await self._on_stop.aclose()
        await self._tasks.drain(DRAIN_SECONDS)
        await super().close()
        await self._on_closed.aclose()
