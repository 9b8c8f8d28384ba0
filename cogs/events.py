"""What the gateway tells us about itself and about the tables' surroundings."""

import discord
from discord.ext import commands

from bot.messages.access import shut_out
from bot.poker.table.moves import Ending
from bot.services.games import Game
from cogs.app import App


class Events(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app, self.client, self.tables, self.presenter = app, app.client, app.tables, app.presenter

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.close_lost_tables()
        await self.sync_guilds()
        self.app.health.up("starting")
        self.presenter.clear_up()

    @commands.Cog.listener("on_guild_join")
    async def sync_guilds(self, *_: discord.Guild) -> None:
        if self.client.is_ready():  # Until then, some shards' servers are missing.
            self.app.retention.sync_guilds({guild.id for guild in self.client.guilds})

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.app.health.down(f"closed {shard}")

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        if self.client.is_ready():
            self.close_lost_tables(shard=shard)
        self.app.health.up(f"closed {shard}")

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.client.user:
            self.presenter.saw_own_message(message)
        elif messages := self.presenter.in_channel(message.channel.id):
            messages.note_message_below()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.presenter.note_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.presenter.note_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.channel_gone(channel.id)
        for table in self.tables:
            if table.guild == channel.guild.id and channel.guild.get_channel(table.channel) is None:
                self.check_channel(table.channel)  # Its threads go with it, unannounced.

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.channel_gone(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self.check_channel(event.thread_id)  # Once archived too, it is no longer in the cache.

    def check_channel(self, channel: int) -> None:
        if messages := self.presenter.in_channel(channel):
            messages.check_channel()

    def channel_gone(self, channel: int) -> None:
        if table := self.tables.in_channel(channel):
            self.tables.lose_channel(table.id, channel)
        for tournament in self.tables.lobbies_in(channel):  # Its threads go with it.
            self.tables.close(tournament.id, Ending.CHANNEL_LOST)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.close_lost_tables(guild.id)
        await self.sync_guilds()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_update")
    async def on_access_change(self, part: discord.Role | discord.Member | discord.Thread, *_: object) -> None:
        self.close_lost_tables(part.guild.id)

    def close_lost_tables(self, guild: int | None = None, shard: int | None = None) -> None:
        def is_lost(game: Game) -> bool:
            here = guild in (None, game.guild) and shard in (None, (game.guild >> 22) % (self.client.shard_count or 1))
            return here and shut_out(self.client.get_guild(game.guild), game.channel)

        for table in filter(is_lost, self.tables):
            self.tables.lose_channel(table.id, table.channel)
        for tournament in filter(is_lost, self.tables.tournaments):
            if self.client.get_guild(tournament.guild):
                self.tables.lose_lobby(tournament.id)
            else:
                self.tables.close(tournament.id, Ending.CHANNEL_LOST)
