"""Start-up, shutdown, wiring, and the one error handler."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import json

from bot.computer import skills
from bot.delivery.delivery import Delivery
from bot.delivery.exports import Exports
from bot.delivery.line import Line
from bot.delivery.tokens import Token, TokenFailed, describe
from bot.delivery.wire import Wire
from bot.language import Markup
from bot.poker.hand.cards import Shuffle, secure_shuffle
from bot.poker.refusal import Refusal
from bot.poker.table.confirmation import Unconfirmed
from bot.room.door import Door, Limits
from bot.room.janitor import Janitor
from bot.room.room import Closed, Room
from bot.room.tasks import Tasks, log_bug
from bot.settings import Settings
from bot.store import addresses
from bot.store.database import open_database
from bot.store.wallets import GuildUser
from bot.views.art import deck
from bot.views.confirmation import confirm_move
from bot.views.screen import Screen, message
from bot.views.text import refusal

log = logging.getLogger(__name__)

Interaction = discord.Interaction["StandPat"]
Route = Callable[..., Awaitable[None]]  # Takes the interaction, then the arguments in the button's address.

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
DRAIN_SECONDS = 5


def now() -> float:
    return discord.utils.utcnow().timestamp()


def visitor(interaction: Interaction) -> GuildUser:
    if interaction.guild_id is None:
        raise Refusal("That works in a server's channel, not in DMs.")
    return GuildUser(interaction.guild_id, interaction.user.id, interaction.user.display_name)


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """What a person sees of some commands. Discord adds fields of its own, and leaves out defaults."""
    return {each["name"]: (each.get("description"), _outline(each.get("options") or ())) for each in commands}


class Tree(app_commands.CommandTree["StandPat"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await self.client.fail(interaction, getattr(error, "original", error))


class StandPat(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        cogs: Sequence[Callable[["StandPat"], commands.Cog]],
        shuffle: Shuffle = secure_shuffle,
        limits: Limits = Limits(),  # noqa: B008 - it is frozen.
        **options: Any,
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
        # Every edit of ours is echoed back, and nothing here reads edits.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
        self.routes: dict[str, Route] = {}
        self.command_ids: dict[str, int] = {}
        self.tasks, self.exports = Tasks(), Exports()
        self.door = Door(limits)
        self._settings, self._cogs, self._shuffle, self._limits = settings, cogs, shuffle, limits
        self._resources = AsyncExitStack()
        self._stopping: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        """Open the database first, so that a second copy or a damaged file never reaches Discord."""
        self.db = await self._resources.enter_async_context(open_database(self._settings.database_path))
        await super().login(token)

    async def setup_hook(self) -> None:
        self.room = Room(self.db, self.tasks, now, self._shuffle, self._settings.hand_pause_seconds, self._limits.think)
        self.janitor = Janitor(self.db, self.room, self.tasks, now)
        self.wire = Wire(self, self.db, self.tasks, self._limits.burst)
        self.delivery = Delivery(self.wire, self.room, self.db)
        self.line = Line(self, self.room, self.delivery, self.tasks)
        self.room.on_change, self.room.in_touch = self.delivery.changed, self.line.is_open
        self.room.on_jump = lambda: self.tasks.start(self.delivery.repaint())
        skills.prepare()
        await asyncio.to_thread(deck.prepare)
        await self.room.load()
        await self.delivery.load()
        for cog in self._cogs:
            await self.add_cog(cog(self))
        assert self.application_id is not None
        await self._sync_commands(self.application_id)
        log.info("Invite link: %s", self.invite_link)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def _sync_commands(self, application: int) -> None:
        """Send the commands if ours have changed, or if Discord's are not ours any more."""
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.encode(definitions)).hexdigest()
        present = await self.tree.fetch_commands()
        self.command_ids = {command.name: command.id for command in present}
        same = _outline(command.to_dict() for command in present) == _outline(definitions)
        if same and digest == await addresses.commands_digest(self.db.reader, application):
            return
        try:
            self.command_ids = {command.name: command.id for command in await self.tree.sync()}
        except discord.HTTPException as error:
            if "poker" not in self.command_ids:
                raise
            log.warning("Could not update the slash commands (%s). The old ones stay for now.", describe(error))
            return
        async with self.db.writing() as db:
            await addresses.keep_commands_digest(db, application, digest)
        log.info("Sent the slash commands to Discord")

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await self._stopping

    async def _stop(self) -> None:
        if hasattr(self, "line"):
            self.line.down("stopping")
            self.janitor.stop()
        await self.tasks.drain(DRAIN_SECONDS)
        await super().close()
        await self._resources.aclose()

    async def on_message(self, _: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" in data and await self.admit(interaction):
            route, *arguments = data["custom_id"].split(":")
            try:
                if route not in self.routes:
                    raise Refusal("That button no longer works. Use its command again.")
                await self.routes[route](interaction, *arguments)
            except Closed as error:
                if not await self.delivery.mend(interaction):
                    await self.fail(interaction, error)
            except Exception as error:
                await self.fail(interaction, error)
            self.delivery.pressed(interaction)

    async def admit(self, interaction: Interaction) -> bool:
        """Every command and press starts here."""
        if self.door.is_repeat(interaction.id):
            return False
        try:
            if self._stopping:
                raise Refusal("I'm restarting. Try again in a moment.")
            if interaction.type is not discord.InteractionType.autocomplete:
                self.door.presses.spend(interaction.user.id)
        except Refusal as no:
            await self.fail(interaction, no)
            return False
        if task := asyncio.current_task():
            self.tasks.watch(task)
        return True

    def server(self, interaction: Interaction) -> discord.Guild:
        """A server can have our commands without having us, and then we can post nothing there."""
        if guild := self.get_guild(visitor(interaction).guild):
            return guild
        raise Refusal(
            "My commands are in this server, but I'm not. Ask an admin to add me with my invite link: <{link}>",
            link=Markup(self.invite_link),
        )

    async def tell(self, interaction: Interaction, screen: Screen, private: bool = True) -> None:
        if private and (stage := self.delivery.in_channel(interaction.channel_id)):
            await stage.tell(interaction, screen)
        else:
            with suppress(TokenFailed):
                await Token(interaction).reply(screen, private)

    async def redraw(self, interaction: Interaction, screen: Screen) -> None:
        with suppress(TokenFailed):
            await Token(interaction).update(message(screen))

    async def fail(self, interaction: Interaction, error: BaseException) -> None:
        if isinstance(error, Unconfirmed) and (table := self.room.channels.get(interaction.channel_id or 0)):
            await self.tell(interaction, confirm_move(table, error))
            return
        if not isinstance(error, Refusal):
            log_bug("An interaction failed", error)
            error = Refusal("Something went wrong on my side. Please try again.")
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.tell(interaction, refusal(error))
