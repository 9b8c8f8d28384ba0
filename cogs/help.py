"""`/help`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.views import actions
from bot.views.help import how_to_play, rankings
from cogs.app import App


class Help(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Help, self.turn_page)

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn Five Card Draw in a minute."""
        await self.app.presenter.tell(interaction, how_to_play(self.app.command_ids))

    async def turn_page(self, interaction: Interaction, action: actions.Help) -> None:
        self.app.presenter.illustrate(
            interaction, rankings() if action.page == "rankings" else how_to_play(self.app.command_ids)
        )
