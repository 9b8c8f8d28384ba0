"""`/help`."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, StandPat
from bot.views.help import how_to_play, rankings


class Help(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot = bot
        bot.routes["help"] = self.turn_page

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn Five Card Draw in a minute."""
        await self.bot.tell(interaction, how_to_play(self.bot.command_ids))

    async def turn_page(self, interaction: Interaction, page: str) -> None:
        await self.bot.delivery.illustrate(
            interaction, rankings() if page == "rankings" else how_to_play(self.bot.command_ids)
        )
