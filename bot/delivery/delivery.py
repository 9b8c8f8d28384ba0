"""A stage for every open table."""

import asyncio
from collections import deque
from contextlib import suppress

import discord
from discord import Interaction

from bot.delivery.places import Aside
from bot.delivery.post import Post
from bot.delivery.stage import Stage
from bot.delivery.tokens import FAILURES, Token, TokenFailed
from bot.delivery.wire import Wire
from bot.poker.table.moves import Ending
from bot.poker.table.state import Table, public
from bot.poker.table.transition import Change
from bot.room.room import Closed, Room
from bot.store import addresses, preferences
from bot.store.database import Database, Unsaved
from bot.views.screen import Screen, message
from bot.views.stats import summary
from bot.views.table import closed, is_upkept, looks_live

REPAINTS_A_SECOND = 20  # Leaves most of the global limit to play.


class Delivery:
    def __init__(self, wire: Wire, room: Room, db: Database) -> None:
        self._wire, self._room, self._db = wire, room, db
        self.tastes = preferences.PreferenceCache()
        self._stages: dict[int, Stage] = {}
        self._closed: deque[Stage] = deque(maxlen=50)  # Their last writes may be on the way.
        self._started = discord.utils.utcnow()
        self._unsaved: set[int] = set()  # Tables with message ids that are not yet on disk.

    def stage(self, table: int) -> Stage:
        if table not in self._stages:
            raise Closed
        return self._stages[table]

    def in_channel(self, channel: int | None) -> Stage | None:
        return self._stages.get(self._room.channels.get(channel or 0, 0))

    def changed(self, change: Change) -> None:
        table = change.table
        stage = self._stages.get(table.id) or self._add(table)
        if table.closed:
            self._closed.append(self._stages.pop(table.id))
        stage.show(table)
        if table.closed and table.played and table.closed is not Ending.CHANNEL_LOST:
            stage.announce(summary(public(table), change.names))

    async def load(self) -> None:
        self.tastes.update(await preferences.load(self._db.reader))
        ids = await addresses.messages(self._db.reader)
        for table in self._room.tables.values():
            self._add(table).resume(ids.get(table.id, {}))

    async def repaint(self) -> None:
        """Bring every table up to date after a time away, gently."""
        for place, table in enumerate(list(self._stages), start=1):
            if stage := self._stages.get(table):
                stage.repaint(self._room.tables[table])
                if stage.unsearched:
                    self._wire.tasks.start(self._search(stage, stage.unsearched))
            if place % 4 == 0:
                await asyncio.sleep(4 / REPAINTS_A_SECOND)

    async def _search(self, stage: Stage, after: int) -> None:
        """A crash between posting a table and saving its id leaves a copy that only the channel knows of."""
        if self._wire.newest(stage.table.channel) not in (None, after):
            await self._wire.pace.acquire()
            with suppress(*FAILURES):
                for found in await self._wire.ours(stage.table.channel, after - 1, self._started):
                    if looks_live(found):
                        stage.saw(found.id)
        stage.unsearched = None

    async def illustrate(self, interaction: Interaction, screen: Screen) -> None:
        """Answer privately, or redraw a private answer, with the text at once and its picture to follow."""
        post = Post(Aside(self._wire), interaction.message.id if interaction.message else None)
        post.show(screen if self.tastes[interaction.user.id].pictures else screen.text_only)
        await (post.answer if interaction.message else post.begin)(Token(interaction))

    def pressed(self, interaction: Interaction) -> None:
        """Any press on a copy of the table that a crash left behind gives it away."""
        if (
            interaction.message
            and is_upkept(interaction.message)
            and (stage := self.in_channel(interaction.channel_id))
        ):
            stage.recognise(interaction.message.id)

    async def mend(self, interaction: Interaction) -> bool:
        """A table that has closed still had buttons. Says whether putting that right has answered the press."""
        pressed = interaction.message
        if not (pressed and pressed.flags.components_v2):
            return False
        if recent := [stage for stage in self._closed if stage.table.channel == interaction.channel_id]:
            if post := recent[-1].recognise(pressed.id):
                post.repaint()
            return False
        with suppress(TokenFailed):
            await Token(interaction).update(message(closed()))
        return True

    def check(self, table: int) -> None:
        """Write with the bot's own token, which finds out whether the channel is still there."""
        board = self._stages[table].board
        board.editor = None
        board.repaint()

    def lose(self, table: int) -> None:
        self._wire.tasks.start(self._room.close(table, Ending.CHANNEL_LOST))

    def _add(self, table: Table) -> Stage:
        key = table.id
        self._stages[key] = Stage(self._wire, table, self.tastes, lambda: self._posted(key), lambda: self.lose(key))
        return self._stages[key]

    def _posted(self, table: int) -> None:
        if not self._unsaved:
            self._wire.tasks.start(self._save())
        self._unsaved.add(table)

    async def _save(self) -> None:
        tables, self._unsaved = self._unsaved, set()
        with suppress(Unsaved):  # The ids only save a restart from posting a second copy.
            async with self._db.writing() as db:
                await addresses.keep_messages(db, {t: self._stages[t].ids() for t in tables if t in self._stages})
