"""`/help`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.poker.hand.games import GAMES, HIGH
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
        table = self.app.tables.occupant(interaction.channel_id)
        await self.app.presenter.tell(
            interaction, how_to_play(self.app.command_ids, table.rules.game if table else HIGH)
        )

    async def turn_page(self, interaction: Interaction, action: actions.Help) -> None:
        game = GAMES[action.game]
        page = rankings(game) if action.page == "rankings" else how_to_play(self.app.command_ids, game)
        self.app.presenter.illustrate(interaction, page)
