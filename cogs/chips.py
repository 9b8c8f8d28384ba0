"""`/balance`, `/daily` and `/leaderboard`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.language import in_use, speaking
from bot.messages import replies
from bot.store.leaderboard import By, Period
from bot.views import actions, chips
from bot.views.screen import Screen
from cogs.app import App, member


class Chips(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Leaderboard, self.turn_page)

    @app_commands.command()
    async def balance(self, interaction: Interaction) -> None:
        """See your chips."""
        wallet = await self.app.clubs.wallet(member(interaction))
        await self.app.presenter.tell(interaction, chips.balance(wallet))

    @app_commands.command()
    async def daily(self, interaction: Interaction) -> None:
        """Collect today's free chips, if this server gives any."""
        granted, wallet, next_at = await self.app.clubs.claim_daily(member(interaction))
        await self.app.presenter.tell(interaction, chips.daily(granted, wallet, next_at))

    @app_commands.command()
    @app_commands.describe(by="What to rank (default: winnings)", period="Which results count (default: all time)")
    async def leaderboard(self, interaction: Interaction, by: By = "winnings", period: Period = "all time") -> None:
        """See who is ahead in this server."""
        with speaking(self.app.channel_language(interaction)):
            screen = await self.page(interaction, by, period, 0)
        await self.app.presenter.tell(interaction, screen, private=False)

    async def turn_page(self, interaction: Interaction, action: actions.Leaderboard) -> None:
        """Whoever asked for the leaderboard turns its pages. Anyone else gets their own copy."""
        is_owner = interaction.user.id == action.owner
        is_public = is_owner and interaction.message and not interaction.message.flags.ephemeral
        with speaking(self.app.channel_language(interaction) if is_public else in_use.get()):
            screen = await self.page(interaction, action.by, action.period, action.page)
        await (replies.redraw if is_owner else self.app.presenter.tell)(interaction, screen)

    async def page(self, interaction: Interaction, by: By, period: Period, number: int) -> Screen:
        viewer = member(interaction)
        page = await self.app.reports.leaderboard(viewer.guild, viewer.user, by, period, number)
        return chips.leaderboard(page, viewer.user)
