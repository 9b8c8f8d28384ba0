"""`/preferences`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.language import _
from bot.messages import replies
from bot.views import actions
from bot.views import preferences as views
from bot.views.screen import Screen
from cogs.app import App


class Preferences(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Prefer, self.prefer)
        app.router.on(actions.Erase, self.erase)

    @app_commands.command()
    async def preferences(self, interaction: Interaction) -> None:
        """Choose how you get your cards, whether you're pinged, or erase your data."""
        await self.app.presenter.tell(interaction, views.preferences(self.app.preferences[interaction.user.id]))

    async def prefer(self, interaction: Interaction, action: actions.Prefer) -> None:
        chosen = await self.app.preferences.switch(interaction.user.id, action.switch, action.on)
        await replies.redraw(interaction, views.preferences(chosen))

    async def erase(self, interaction: Interaction, action: actions.Erase) -> None:
        if action.step == "ask":
            await replies.redraw(interaction, views.confirm_erase())
        else:
            await self.app.retention.erase(interaction.user.id)
            await replies.redraw(interaction, Screen([_("Your data is erased.")]))
