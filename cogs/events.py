"""What the gateway tells us about the tables' surroundings."""

import discord
from discord.ext import commands

from bot.client import StandPat


class Events(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.room.start_clocks()
        await self.bot.delivery.repaint()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user and (stage := self.bot.delivery.in_channel(message.channel.id)):
            stage.chatter += 1

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        stage = self.bot.delivery.in_channel(event.channel_id)
        if stage and stage.board.message == event.message_id:
            stage.board.deleted()
