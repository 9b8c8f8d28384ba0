"""`/history` and `/stats`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.computer.review import review
from bot.exports import pokerstars
from bot.language import N_, speaking
from bot.messages import replies
from bot.messages.access import can_see
from bot.poker.refusal import Refusal
from bot.store.history import StoredHand
from bot.views import actions, advice
from bot.views import history as views
from bot.views.screen import Screen
from bot.views.stats import stats as stats_view
from cogs.app import App, member

NO_HANDS = N_("You haven't finished a hand here yet.")


class History(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app, self.reports = app, app.reports
        app.router.on(actions.Replay, self.turn_page)
        app.router.on(actions.Publish, self.publish)
        app.router.on(actions.Review, self.review)
        app.router.on(actions.ExportHands, self.export)

    @app_commands.command()
    @app_commands.describe(hand="Its number (default: your latest)")
    async def history(self, interaction: Interaction, hand: Range[int, 1] | None = None) -> None:
        """Replay a finished hand, privately."""
        hand = hand or await self.reports.latest_hand(await self.player(interaction))
        if hand is None:
            raise Refusal(NO_HANDS)
        await self.app.presenter.tell(interaction, await self.page(interaction, hand, 0))

    async def turn_page(self, interaction: Interaction, action: actions.Replay) -> None:
        await self.expect_same_hand(interaction, action)
        await replies.redraw(interaction, await self.page(interaction, action.go_to, action.page))

    async def publish(self, interaction: Interaction, action: actions.Publish) -> None:
        await self.expect_same_hand(interaction, action)
        past = await self.find(interaction, await self.player(interaction), action.hand)
        with speaking(self.app.channel_language(interaction)):
            parts = views.public(past)
        for part in parts:
            await self.app.presenter.tell(interaction, part, private=False)

    async def review(self, interaction: Interaction, action: actions.Review) -> None:
        past, player = await self.expect_same_hand(interaction, action), await self.player(interaction)
        part = next((part for part in past.record.players if part.player == player), None)
        if part is None:
            raise Refusal("You can review only a hand that you were dealt.")
        await replies.redraw(interaction, advice.review(past, review(past.record, part)))

    async def expect_same_hand(self, interaction: Interaction, action: actions.ReplayAction) -> StoredHand:
        past = await self.reports.hand(member(interaction).guild, action.hand)
        if past is None or (past.club, past.at) != (action.club, action.at):
            raise Refusal("That hand is no longer in this server's history.")
        return past

    async def export(self, interaction: Interaction, _action: actions.ExportHands) -> None:
        with self.app.retention.keeping_old_seasons():
            player = await self.player(interaction)
            if player is None or not await self.reports.latest_hand(player):
                raise Refusal(NO_HANDS)
            hands = pokerstars.Export(await self.reports.hands_of(member(interaction).guild, player), player)
            await self.app.exports.send(
                interaction, "hands.txt", "", hands.text(), lambda: views.left_out(hands.left_out)
            )

    @app_commands.command()
    @app_commands.describe(player="Whose (default: yours)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """See how someone has done in this server."""
        who = player or interaction.user
        figures = await self.reports.stats(member(interaction).guild, who.id)
        self.app.presenter.illustrate(interaction, stats_view(who.display_name, figures))

    async def player(self, interaction: Interaction) -> int | None:
        return await self.reports.player(member(interaction).guild, interaction.user.id)

    async def page(self, interaction: Interaction, hand: int, page: int) -> Screen:
        player = await self.player(interaction)
        past = await self.find(interaction, player, hand)
        return views.private(past, player, page, *await self.reports.neighbours(player, hand))

    async def find(self, interaction: Interaction, player: int | None, hand: int) -> StoredHand:
        past = await self.reports.hand(member(interaction).guild, hand)
        played = past and any(part.player == player for part in past.record.players)
        if past and (played or await can_see(interaction, past.channel, self.app.rest)):
            return past
        raise Refusal("There's no finished hand #{hand} in the channels that you can see.", hand=str(hand))
