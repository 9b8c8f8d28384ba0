"""`/balance`, `/daily` and `/leaderboard`."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, StandPat, now, visitor
from bot.store import leaderboard, wallets
from bot.store.leaderboard import By, Period
from bot.views import chips
from bot.views.screen import Screen


class Chips(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot = bot
        bot.routes["ranks"] = self.turn_page

    @app_commands.command()
    async def balance(self, interaction: Interaction) -> None:
        """See your chips."""
        async with self.bot.db.writing() as db:
            wallet = await wallets.wallet(db, visitor(interaction), now())
        await self.bot.tell(interaction, chips.balance(wallet))

    @app_commands.command()
    async def daily(self, interaction: Interaction) -> None:
        """Collect today's free chips, if this server gives any."""
        async with self.bot.db.writing() as db:
            granted, wallet = await wallets.claim_daily(db, visitor(interaction), now())
        await self.bot.tell(interaction, chips.daily(granted, wallet, wallets.tomorrow(now())))

    @app_commands.command()
    @app_commands.describe(by="What to rank (default: winnings)", period="Which winnings count (default: all time)")
    async def leaderboard(self, interaction: Interaction, by: By = "winnings", period: Period = "all time") -> None:
        """See who is ahead in this server."""
        await self.bot.tell(interaction, await self.page(interaction, by, period, 0), private=False)

    async def turn_page(self, interaction: Interaction, owner: str, by: By, period: Period, number: str) -> None:
        """Whoever asked for the leaderboard turns its pages. Anyone else gets their own copy."""
        screen = await self.page(interaction, by, period, int(number))
        await (self.bot.redraw if interaction.user.id == int(owner) else self.bot.tell)(interaction, screen)

    async def page(self, interaction: Interaction, by: By, period: Period, number: int) -> Screen:
        viewer = visitor(interaction)
        page = await leaderboard.page(self.bot.db.reader, viewer.guild, viewer.user, by, period, number, now())
        return chips.leaderboard(page, viewer.user)
