"""`/history` and `/stats`."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Interaction, StandPat, visitor
from bot.delivery.access import can_see
from bot.exports import pokerstars
from bot.language import N_
from bot.poker.refusal import Refusal
from bot.store import clubs, history, stats
from bot.store.history import StoredHand
from bot.views import history as views
from bot.views.screen import Screen
from bot.views.stats import stats as stats_view

LAST = 2**53 - 1  # The largest number that Discord passes on.
NO_HANDS = N_("You haven't finished a hand here yet.")


class History(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot, self.db = bot, bot.db.reader
        bot.routes.update(replay=self.turn_page, publish=self.post, export=self.export)

    @app_commands.command()
    @app_commands.describe(hand="Its number (default: your latest)")
    async def history(self, interaction: Interaction, hand: Range[int, 1] | None = None) -> None:
        """Replay a finished hand, privately."""
        hand = hand or (await history.neighbours(self.db, await self.player(interaction), LAST))[0]
        if hand is None:
            raise Refusal(NO_HANDS)
        await self.bot.tell(interaction, await self.page(interaction, hand, 0))

    async def turn_page(
        self, interaction: Interaction, shown: str, club: str, at: str, hand: str, page: str, _button: str
    ) -> None:
        await self.same_hand(interaction, int(shown), int(club), int(at))
        await self.bot.redraw(interaction, await self.page(interaction, int(hand), int(page)))

    async def post(self, interaction: Interaction, hand: str, club: str, at: str) -> None:
        await self.same_hand(interaction, int(hand), int(club), int(at))
        for part in views.public(await self.find(interaction, await self.player(interaction), int(hand))):
            await self.bot.tell(interaction, part, private=False)

    async def same_hand(self, interaction: Interaction, hand: int, club: int, at: int) -> None:
        past = await history.hand(self.db, visitor(interaction).guild, hand)
        if past is None or (past.club, past.at) != (club, at):
            raise Refusal("That hand is no longer in this server's history.")

    async def export(self, interaction: Interaction) -> None:
        with self.bot.janitor.keeping_old_seasons():
            club, player = await clubs.club(self.db, visitor(interaction).guild), await self.player(interaction)
            if player is None or not (await history.neighbours(self.db, player, LAST))[0]:
                raise Refusal(NO_HANDS)
            batches = history.hands_of(self.db, club.id, player)
            hands = ("".join(pokerstars.export(past, player) for past in some) async for some in batches)
            await self.bot.exports.send(interaction, "hands.txt", "", hands)

    @app_commands.command()
    @app_commands.describe(player="Whose (default: yours)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """See how someone has done in this server."""
        who = player or interaction.user
        found = await history.player(self.db, visitor(interaction).guild, who.id)
        figures = None if found is None else await stats.stats(self.db, found)
        await self.bot.delivery.illustrate(interaction, stats_view(who.display_name, figures))

    async def player(self, interaction: Interaction) -> int | None:
        return await history.player(self.db, visitor(interaction).guild, interaction.user.id)

    async def page(self, interaction: Interaction, hand: int, page: int) -> Screen:
        player = await self.player(interaction)
        past = await self.find(interaction, player, hand)
        return views.private(past, player, page, *await history.neighbours(self.db, player, hand))

    async def find(self, interaction: Interaction, player: int | None, hand: int) -> StoredHand:
        past = await history.hand(self.db, visitor(interaction).guild, hand)
        played = past and any(part.player == player for part in past.record.players)
        if past and (played or await can_see(interaction, past.channel, self.bot.wire)):
            return past
        raise Refusal("There's no finished hand #{hand} in the channels that you can see.", hand=str(hand))
