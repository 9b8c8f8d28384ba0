"""`/help`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.poker.hand.games import GAMES, HIGH, Game
from bot.views import actions
from bot.views.help import all_commands, how_to_play, rankings
from bot.views.screen import Screen
from cogs.app import App, privacy_policy


class Help(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Help, self.turn_page)

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn Five Card Draw in a minute."""
        table = self.app.tables.occupant(interaction.channel_id)
        await self.app.presenter.tell(interaction, self.page("play", table.rules.game if table else HIGH))

    async def turn_page(self, interaction: Interaction, action: actions.Help) -> None:
        self.app.presenter.illustrate(interaction, self.page(action.page, GAMES[action.game]))

    def page(self, name: str, game: Game) -> Screen:
        if name != "play":
            return rankings(game) if name == "rankings" else all_commands(self.app.command_ids, game)
        application = self.app.client.application
        assert application is not None
        host = (application.team or application.owner).name
        return how_to_play(self.app.command_ids, game, privacy_policy(self.app.client), host)
