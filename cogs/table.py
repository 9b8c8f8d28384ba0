"""`/poker`: finding a game, taking a seat, hosting and playing."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.language import ENGLISH, _, in_use
from bot.messages.access import visible_channels
from bot.poker.hand.moves import AllIn, Call, Check, Draw, Fold, Raise
from bot.poker.people import Skill
from bot.poker.refusal import Refusal
from bot.poker.table.moves import (
    Deal,
    Join,
    Kick,
    Leave,
    Pause,
    Rebuy,
    RemoveComputers,
    SitOut,
    Stop,
)
from bot.poker.table.state import Table, public
from bot.poker.table.transition import ExpectedTurn
from bot.poker.typed.discards import PICK, Ambiguous, read_discards
from bot.services.requests import Request
from bot.views.listing import open_games
from bot.views.suggestions import suggest_discards
from cogs.app import WHICH, App, is_moderator, member
from cogs.opening import BUY_IN, Opening


class Poker(Opening, commands.GroupCog, group_name="poker", group_description="Play Five Card Draw"):
    def __init__(self, app: App) -> None:
        self.app = app

    @app_commands.command()
    @app_commands.describe(chips=BUY_IN)
    async def join(self, interaction: Interaction, chips: int | None = None) -> None:
        """Sit down at this channel's table, or come back to your seat."""
        buyer = member(interaction)
        lobbies = self.app.tables.lobbies_in(interaction.channel_id)
        entered = (each for each in lobbies if each.started and each.entrant(each.player_of(buyer.user)))
        if game := self.app.tables.occupant(interaction.channel_id) or next(entered, None):
            await self.app.tables.buy_in(game.id, buyer, Join, chips, interaction)
        else:
            await self.list_games(interaction, none_here=True)

    @app_commands.command()
    async def tables(self, interaction: Interaction) -> None:
        """List this server's open tables and tournaments."""
        await self.list_games(interaction, none_here=False)

    async def list_games(self, interaction: Interaction, none_here: bool) -> None:
        tables, guild = self.app.tables, member(interaction).guild
        seen = await visible_channels(interaction, {game.channel for game in tables.in_guild(guild)}, self.app.rest)
        games = [
            (public(game) if isinstance(game, Table) else game, self.app.presenter.link(game))
            for game in tables.in_guild(guild)
            if game.channel in seen
        ]
        await self.app.presenter.tell(interaction, open_games(games, none_here))

    @app_commands.command()
    @app_commands.describe(chips="How many to add (default: back up to the buy-in)")
    async def rebuy(self, interaction: Interaction, chips: int | None = None) -> None:
        """Add chips to your stack at a cash table."""
        await self.app.tables.buy_in(self.app.game(interaction).id, member(interaction), Rebuy, chips, interaction)

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave a cash table after your hand. In a running tournament, you are blinded off instead."""
        await self.app.play(interaction, Leave())

    @app_commands.command()
    async def sitout(self, interaction: Interaction) -> None:
        """Keep your seat but stop playing, or come back. In a tournament you still pay blinds."""
        await self.app.play(interaction, SitOut())

    @app_commands.command()
    @app_commands.describe(
        level="How well they play (default: normal)",
        count="How many (default: seat one, or remove all)",
        remove="Remove computers instead of seating them",
    )
    async def computer(
        self,
        interaction: Interaction,
        level: Skill | None = None,
        count: Range[int, 1, 7] | None = None,
        remove: bool = False,
    ) -> None:
        """Seat or remove computer players. Seating one makes this a practice table, with free chips."""
        if remove:
            await self.app.play(interaction, RemoveComputers(level, count))
        else:
            game, user = self.app.game(interaction), interaction.user.id
            await self.app.tables.seat_computers(game.id, user, level or "normal", count or 1, interaction)

    @app_commands.command()
    async def deal(self, interaction: Interaction) -> None:
        """Deal the next hand now."""
        await self.app.play(interaction, Deal(is_moderator(interaction)))

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel."""
        self.app.presenter.bring_down(self.app.game(interaction), interaction)

    @app_commands.command()
    @app_commands.describe(tournament=WHICH)
    async def stop(self, interaction: Interaction, tournament: str | None = None) -> None:
        """Close the table or the tournament, after any hand in progress."""
        await self.app.play(interaction, Stop(is_moderator(interaction)), tournament)

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Hold the table after this hand, for up to a day. A tournament has a day in all."""
        await self.app.play(interaction, Pause(is_moderator(interaction)))

    @app_commands.command()
    @app_commands.describe(player="Who goes, with their chips, once they have no pot to play for", tournament=WHICH)
    async def kick(self, interaction: Interaction, player: discord.User, tournament: str | None = None) -> None:
        """Bar someone from this table or tournament, seated or not."""
        fingerprint = self.app.clubs.fingerprint(member(interaction).guild, player.id)
        if player.bot:
            raise Refusal("Bots can't sit down. Choose a person.")
        kick = Kick(player.id, player.display_name, frozenset([fingerprint]), is_moderator(interaction))
        await self.app.play(interaction, kick, tournament)

    @stop.autocomplete("tournament")
    @kick.autocomplete("tournament")
    async def tournaments(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return self.app.tournaments_here(interaction, typed)

    @app_commands.command()
    async def check(self, interaction: Interaction) -> None:
        """Stay in without betting."""
        await self.app.play(interaction, Check())

    @app_commands.command()
    async def call(self, interaction: Interaction) -> None:
        """Match the current bet."""
        await self.app.play(interaction, Call())

    @app_commands.command()
    @app_commands.describe(amount="How much (optional in fixed limit)")
    async def bet(self, interaction: Interaction, amount: int | None = None) -> None:
        """Make the first bet of the round."""
        await self.app.play(interaction, Raise(amount))

    @app_commands.command(name="raise")
    @app_commands.describe(to="Your whole bet for this round (optional in fixed limit)")
    async def raise_(self, interaction: Interaction, to: int | None = None) -> None:
        """Raise the current bet."""
        await self.app.play(interaction, Raise(to))

    @app_commands.command()
    async def fold(self, interaction: Interaction) -> None:
        """Give up this hand."""
        await self.app.play(interaction, Fold())

    @app_commands.command()
    async def allin(self, interaction: Interaction) -> None:
        """Put in all your chips, if the limit allows."""
        await self.app.play(interaction, AllIn())

    @app_commands.command()
    async def cards(self, interaction: Interaction) -> None:
        """See your cards here, privately."""
        self.app.presenter.open_panel(self.app.table(interaction), interaction)

    @app_commands.command()
    @app_commands.describe(
        discard="What to throw away, like 7h 4s, keep Ks Kd, or none. Leave it out to tap cards instead"
    )
    async def draw(self, interaction: Interaction, discard: Range[str, 1, 200] | None = None) -> None:
        """Swap cards for new ones."""
        table, user = self.app.table(interaction), interaction.user.id
        if discard is None or discard.strip().casefold() == PICK:
            self.app.presenter.open_panel(table, interaction)
            return
        try:
            held = table.cards_to_draw_to(user)  # With none, the rules will say why they cannot draw.
            move = Draw(read_discards(discard, held, table.rules.game) if held else ())
        except Ambiguous as doubt:
            self.app.presenter.open_panel(table, interaction, doubt)
        else:
            await self.app.tables.submit(Request(table.id, move, user, interaction, ExpectedTurn(table.number)))

    @draw.autocomplete("discard")
    async def discards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        table = self.app.tables.in_channel(interaction.channel_id)
        if table is None:
            return []
        offers = suggest_discards(typed, table.cards_to_draw_to(interaction.user.id), table.rules)
        names = {PICK: _("pick by tapping"), "none": _("none (stand pat)")} if in_use.get() != ENGLISH else {}
        return [
            Choice(name=offer if offer == typed.strip() else names.get(offer, offer), value=offer) for offer in offers
        ]
