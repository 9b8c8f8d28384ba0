"""What the gateway tells us about itself and about the tables' surroundings."""

import discord
from discord.ext import commands

from bot.client import StandPat
from bot.delivery.access import shut_out
from bot.poker.table.moves import Ending
from bot.views.table import is_upkept


class Events(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot, self.room, self.delivery, self.line = bot, bot.room, bot.delivery, bot.line

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.close_lost_tables()
        await self.take_roll()
        await self.line.up("starting")

    @commands.Cog.listener("on_guild_join")
    async def take_roll(self, *_: discord.Guild) -> None:
        if self.bot.is_ready():  # Until then, some shards' servers are missing.
            await self.bot.janitor.take_roll({guild.id for guild in self.bot.guilds})

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.line.down(f"closed {shard}")

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        if self.bot.is_ready():
            await self.close_lost_tables(shard=shard)
        await self.line.up(f"closed {shard}")

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if stage := self.delivery.in_channel(message.channel.id):
            if message.author != self.bot.user:
                stage.chatter += 1
            elif is_upkept(message):
                stage.saw(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.messages_gone(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.messages_gone(event.channel_id, event.message_ids)

    def messages_gone(self, channel: int, messages: set[int]) -> None:
        if (stage := self.delivery.in_channel(channel)) and stage.board.message in messages:
            stage.board.deleted()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.channel_gone(channel.id)
        for table in list(self.room.tables.values()):
            if table.guild == channel.guild.id and channel.guild.get_channel(table.channel) is None:
                self.delivery.check(table.id)  # Its threads go with it, unannounced.

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.channel_gone(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked") and (table := self.room.channels.get(event.thread_id)):
            self.delivery.check(table)  # Once archived too, it is no longer in the cache.

    def channel_gone(self, channel: int) -> None:
        if table := self.room.channels.get(channel):
            self.delivery.lose(table)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.close_lost_tables(guild.id)
        await self.take_roll()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_update")
    async def on_access_change(self, part: discord.Role | discord.Member | discord.Thread, *_: object) -> None:
        await self.close_lost_tables(part.guild.id)

    async def close_lost_tables(self, guild: int | None = None, shard: int | None = None) -> None:
        for table in list(self.room.tables.values()):
            here = guild in (None, table.guild) and shard in (None, (table.guild >> 22) % (self.bot.shard_count or 1))
            if here and shut_out(self.bot.get_guild(table.guild), table.channel):
                await self.room.close(table.id, Ending.CHANNEL_LOST)
