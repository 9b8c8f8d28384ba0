"""`/preferences`."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Interaction, StandPat
from bot.language import _
from bot.store import preferences
from bot.views import preferences as views
from bot.views.screen import Screen


class Preferences(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot, self.tastes = bot, bot.delivery.tastes
        bot.routes.update(prefer=self.prefer, erase=self.erase)

    @app_commands.command()
    async def preferences(self, interaction: Interaction) -> None:
        """Choose how you get your cards, whether you're pinged, or erase your data."""
        await self.bot.tell(interaction, views.preferences(self.tastes[interaction.user.id]))

    async def prefer(self, interaction: Interaction, name: str, on: str) -> None:
        user = interaction.user.id
        async with self.bot.db.writing() as db:
            chosen = replace(self.tastes[user], **{name: on == "1"})
            await preferences.keep(db, user, chosen)
            self.tastes[user] = chosen
        await self.bot.redraw(interaction, views.preferences(chosen))

    async def erase(self, interaction: Interaction, step: str) -> None:
        if step == "ask":
            return await self.bot.redraw(interaction, views.confirm_erase())
        await self.bot.janitor.erase(interaction.user.id)
        self.tastes.pop(interaction.user.id, None)
        return await self.bot.redraw(interaction, Screen([_("Your data is erased.")]))
