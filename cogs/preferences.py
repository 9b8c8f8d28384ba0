"""`/preferences`."""

from typing import Any

from discord import Interaction, app_commands
from discord.ext import commands

from bot.language import LANGUAGES, _, speaking
from bot.messages import replies
from bot.views import actions
from bot.views import preferences as views
from bot.views.screen import Screen
from cogs.app import App


class Preferences(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Prefer, self.prefer)
        app.router.on(actions.ChooseLanguage, self.choose_language)
        app.router.on(actions.Erase, self.erase)

    @app_commands.command()
    async def preferences(self, interaction: Interaction) -> None:
        """Choose your language, how you get your cards and whether you're pinged, or erase your data."""
        await self.app.presenter.tell(interaction, views.preferences(self.app.preferences[interaction.user.id]))

    async def prefer(self, interaction: Interaction, action: actions.Prefer) -> None:
        chosen = await self.app.preferences.choose(interaction.user.id, action.switch, action.on)
        await replies.redraw(interaction, views.preferences(chosen))

    async def choose_language(self, interaction: Interaction, _action: actions.ChooseLanguage) -> None:
        menu: Any = interaction.data
        preferences, user, picked = self.app.preferences, interaction.user.id, menu["values"][0]
        chosen = await preferences.choose(user, "language", picked if picked in LANGUAGES else "")
        preferences.remember_locale(user, interaction.locale.value)
        with speaking(preferences.language(user)):
            await replies.redraw(interaction, views.preferences(chosen))
        self.app.presenter.retranslate([table for table in self.app.tables if table.seat_of(user)])

    async def erase(self, interaction: Interaction, action: actions.Erase) -> None:
        if action.step == "ask":
            await replies.redraw(interaction, views.confirm_erase())
        else:
            await self.app.retention.erase(interaction.user.id)
            await replies.redraw(interaction, Screen([_("Your data is erased.")]))
