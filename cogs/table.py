"""`/poker`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.client import Interaction, StandPat, visitor
from bot.delivery.access import missing_permissions
from bot.delivery.stage import Stage
from bot.poker.moves import (
    AllIn,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Join,
    Leave,
    Move,
    Raise,
    Rebuy,
    SitOut,
    Stop,
)
from bot.poker.refusal import Refusal
from bot.poker.rules import Rules
from bot.poker.table import public
from bot.poker.typed import Ambiguous, read_discards
from bot.views import receipts
from bot.views.suggestions import suggest_discards
from bot.views.text import listed

BUY_IN = "Your buy-in (default: 40 times the stakes)"


class Poker(commands.GroupCog, group_name="poker", group_description="Play Five Card Draw"):
    def __init__(self, bot: StandPat) -> None:
        self.bot = bot
        self.room = bot.room

    def stage(self, interaction: Interaction) -> Stage:
        visitor(interaction)
        stage = self.bot.delivery.in_channel(interaction.channel_id)
        if stage is None:
            raise Refusal("There's no table in this channel. Open one with /poker start.")
        return stage

    async def play(self, interaction: Interaction, move: Move) -> None:
        stage = self.stage(interaction)
        await self.room.play(stage.table.id, interaction.user.id, move)
        await stage.answer(interaction)

    @app_commands.command()
    @app_commands.describe(
        stakes="The big blind and the small bet (default: 10)",
        ante="Play with this ante instead of blinds",
        seats="Most players (default: 8)",
        draw="Most cards that a player may change (default: five)",
        last_card="May the deck's last card be dealt? (default: True)",
        clock="Seconds for each turn (default: 45)",
        chips=BUY_IN,
    )
    async def start(
        self,
        interaction: Interaction,
        stakes: Range[int, 2, 1_000_000] = 10,
        ante: Range[int, 1, 1_000_000] | None = None,
        seats: Range[int, 2, 8] = 8,
        draw: Literal["five", "three"] = "five",
        last_card: bool = True,
        clock: Range[int, 15, 86_400] = 45,
        chips: int | None = None,
    ) -> None:
        """Open a table in this channel and sit down."""
        rules = Rules(stakes, ante or 0, seats, 5 if draw == "five" else 3, last_card, clock)
        await self.open(interaction, rules, chips)

    async def open(self, interaction: Interaction, rules: Rules, chips: int | None) -> None:
        host = visitor(interaction)
        if missing := missing_permissions(interaction.app_permissions, isinstance(interaction.channel, discord.Thread)):
            raise Refusal(f"I need {listed(missing)} in this channel. Ask an admin, or try another channel.")
        if self.bot.get_guild(host.guild) is None:
            raise Refusal("My commands are in this server, but I'm not. Ask an admin to add me with my invite link.")
        assert interaction.channel_id is not None
        self.bot.door.tables.spend(host.user)
        try:
            await self.room.open(interaction.id, interaction.channel_id, rules, host, chips)
        except Refusal:
            self.bot.door.tables.refund(host.user)
            raise
        await self.stage(interaction).answer(interaction)

    @app_commands.command()
    @app_commands.describe(chips=BUY_IN)
    async def join(self, interaction: Interaction, chips: int | None = None) -> None:
        """Sit down at this channel's table."""
        stage = self.stage(interaction)
        await self.room.buy(stage.table.id, visitor(interaction), Join, chips)
        await stage.answer(interaction)

    @app_commands.command()
    @app_commands.describe(chips="How many to add (default: back up to the buy-in)")
    async def rebuy(self, interaction: Interaction, chips: int | None = None) -> None:
        """Add chips from your wallet to your stack."""
        stage = self.stage(interaction)
        change = await self.room.buy(stage.table.id, visitor(interaction), Rebuy, chips)
        await stage.tell(interaction, receipts.rebought(public(change.table), change.transfers))

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave the table with your chips, after any hand that you are in."""
        stage, user = self.stage(interaction), interaction.user.id
        change = await self.room.play(stage.table.id, user, Leave())
        await stage.tell(interaction, receipts.left(public(change.table), user, change.transfers))

    @app_commands.command()
    async def sitout(self, interaction: Interaction) -> None:
        """Keep your seat but skip hands, or come back."""
        stage, user = self.stage(interaction), interaction.user.id
        change = await self.room.play(stage.table.id, user, SitOut())
        await stage.tell(interaction, receipts.sat_out(public(change.table), user))

    @app_commands.command()
    async def deal(self, interaction: Interaction) -> None:
        """Deal the next hand now."""
        await self.play(interaction, Deal())

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel."""
        await self.stage(interaction).answer(interaction)

    @app_commands.command()
    async def stop(self, interaction: Interaction) -> None:
        """Close the table after this hand."""
        await self.play(interaction, Stop(interaction.permissions.manage_messages))

    @app_commands.command()
    async def check(self, interaction: Interaction) -> None:
        """Stay in without betting."""
        await self.play(interaction, Check())

    @app_commands.command()
    async def call(self, interaction: Interaction) -> None:
        """Match the current bet."""
        await self.play(interaction, Call())

    @app_commands.command()
    @app_commands.describe(amount="How much (optional in fixed limit)")
    async def bet(self, interaction: Interaction, amount: int | None = None) -> None:
        """Make the first bet of the round."""
        await self.play(interaction, Raise(amount))

    @app_commands.command(name="raise")
    @app_commands.describe(to="Your whole bet for this round (optional in fixed limit)")
    async def raise_(self, interaction: Interaction, to: int | None = None) -> None:
        """Raise the current bet."""
        await self.play(interaction, Raise(to))

    @app_commands.command()
    async def fold(self, interaction: Interaction) -> None:
        """Give up this hand."""
        await self.play(interaction, Fold())

    @app_commands.command()
    async def allin(self, interaction: Interaction) -> None:
        """Put in all your chips, if the limit allows."""
        await self.play(interaction, AllIn())

    @app_commands.command()
    async def cards(self, interaction: Interaction) -> None:
        """See your cards here, privately."""
        await self.stage(interaction).open_panel(interaction)

    @app_commands.command()
    @app_commands.describe(discard="The cards to throw away, like 7h 4s, or none. Leave it out to tap them instead")
    async def draw(self, interaction: Interaction, discard: Range[str, 1, 200] | None = None) -> None:
        """Swap cards for new ones."""
        # Every answer here is private, because Discord shows everyone the options of a public one.
        stage, user, note = self.stage(interaction), interaction.user.id, None
        if discard is not None:
            try:
                move = Draw(read_discards(discard, stage.cards_of(user)))
                await self.room.play(stage.table.id, user, move)
            except Ambiguous as doubt:
                note = doubt.text
        await stage.open_panel(interaction, note)

    @draw.autocomplete("discard")
    async def discards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        stage = self.bot.delivery.in_channel(interaction.channel_id)
        if stage is None:
            return []
        offers = suggest_discards(typed, stage.cards_of(interaction.user.id), stage.table.rules.most_drawn)
        return [Choice(name=offer, value=offer) for offer in offers]
