"""`/poker`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.client import Interaction, StandPat, visitor
from bot.delivery.access import missing_permissions, usable
from bot.delivery.stage import Stage
from bot.language import Markup
from bot.poker.hand.moves import AllIn, Call, Check, Draw, Fold, Move, Raise
from bot.poker.hand.rules import Betting, Rules
from bot.poker.people import Skill
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Deal, Join, Kick, Leave, Pause, Rebuy, RemoveComputers, SitOut, Stop
from bot.poker.table.state import Table
from bot.poker.table.transition import Change, ExpectedTurn
from bot.poker.tournament.state import BIG_BLINDS, HANDS_A_LEVEL, Speed, Tournament
from bot.poker.typed.discards import PICK, Ambiguous, read_discards
from bot.store import clubs
from bot.views import receipts
from bot.views.admin import channels
from bot.views.suggestions import suggest_discards
from bot.views.text import listed

BUY_IN = "Your cash buy-in (default: 40 times the stakes in fixed limit, otherwise 100, or your wallet)"
BETTING = "How much may be bet (default: fixed-limit)"
SEATS = "Most players (default: 8)"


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
        stakes="The big blind and the small bet (default: 10, unless this server has set another)",
        ante="Play with this ante instead of blinds",
        seats=SEATS,
        draw="Most cards that a player may change (default: five)",
        last_card="May the deck's last card be dealt? (default: True)",
        clock="Seconds for each turn (default: 45)",
        chips=BUY_IN,
        betting=BETTING,
        odds="Show players what their draw can become (default: True)",
        openers="With jacks, an ante game where the first bet needs a pair of jacks or better",
    )
    async def start(
        self,
        interaction: Interaction,
        stakes: Range[int, 2, 1_000_000] | None = None,
        ante: Range[int, 1, 1_000_000] | None = None,
        seats: Range[int, 2, 8] = 8,
        draw: Literal["five", "three"] = "five",
        last_card: bool = True,
        clock: Range[int, 15, 86_400] = 45,
        chips: int | None = None,
        betting: Betting = "fixed-limit",
        openers: Literal["any", "jacks"] = "any",
        odds: bool = True,
    ) -> None:
        """Open a table in this channel and sit down."""
        policy = await self.policy(interaction)
        stakes, jacks = stakes or policy.stakes, openers == "jacks"
        ante = ante or (max(1, stakes // 5) if jacks else 0)
        rules = Rules(stakes, ante, seats, 5 if draw == "five" else 3, last_card, clock, betting, jacks, odds)
        await self.open(interaction, policy, rules, chips, None)

    @app_commands.command()
    @app_commands.describe(
        entry="What each player pays; the prizes are all the entries (default: 100)",
        betting=BETTING,
        speed="How fast the blinds rise (default: normal)",
        seats=SEATS,
    )
    async def tournament(
        self,
        interaction: Interaction,
        entry: Range[int, 0, 1_000_000] = 100,
        betting: Betting = "fixed-limit",
        speed: Speed = "normal",
        seats: Range[int, 2, 8] = 8,
    ) -> None:
        """Open a one-table tournament in this channel and enter it."""
        rules = Rules(BIG_BLINDS[0], seats=seats, betting=betting)
        policy = await self.policy(interaction)
        await self.open(interaction, policy, rules, None, Tournament(entry, HANDS_A_LEVEL[betting][speed]))

    async def policy(self, interaction: Interaction) -> clubs.Policy:
        return (await clubs.club(self.bot.db.reader, visitor(interaction).guild)).policy

    async def open(
        self,
        interaction: Interaction,
        policy: clubs.Policy,
        rules: Rules,
        chips: int | None,
        tournament: Tournament | None,
    ) -> None:
        host, server = visitor(interaction), self.bot.server(interaction)
        if policy.channels and not {interaction.channel_id, getattr(interaction.channel, "parent_id", None)} & {
            *policy.channels
        }:
            member = interaction.user if isinstance(interaction.user, discord.Member) else None
            if open_to_them := usable(server, policy.channels, member):
                raise Refusal(
                    "In this server, tables open only in {channels}.", channels=Markup(channels(open_to_them))
                )
            raise Refusal(
                "Tables here open only in channels that are gone, or closed to you or me. "
                "An admin can change that with /poker-admin settings."
            )
        if missing := missing_permissions(interaction.app_permissions, isinstance(interaction.channel, discord.Thread)):
            raise Refusal("I need {permissions} in this channel. Ask an admin.", permissions=Markup(listed(missing)))
        assert interaction.channel_id is not None
        table = Table(interaction.id, host.guild, interaction.channel_id, rules, tournament)
        with self.bot.door.tables.trying(host.user):
            change = await self.room.open(table, host, chips)
        await self.seated(interaction, change, chips)

    async def seated(self, interaction: Interaction, change: Change, chips: int | None) -> None:
        await self.stage(interaction).answer(interaction)
        if receipt := receipts.joined(change, interaction.user.id, chips):
            await self.bot.tell(interaction, receipt)

    @app_commands.command()
    @app_commands.describe(chips=BUY_IN)
    async def join(self, interaction: Interaction, chips: int | None = None) -> None:
        """Sit down at this channel's table, or come back to your seat."""
        stage = self.stage(interaction)
        await self.seated(interaction, await self.room.buy(stage.table.id, visitor(interaction), Join, chips), chips)

    @app_commands.command()
    @app_commands.describe(chips="How many to add (default: back up to the buy-in)")
    async def rebuy(self, interaction: Interaction, chips: int | None = None) -> None:
        """Add chips to your stack at a cash table."""
        stage = self.stage(interaction)
        change = await self.room.buy(stage.table.id, visitor(interaction), Rebuy, chips)
        await stage.tell(interaction, receipts.rebought(change, interaction.user.id))

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave a cash table after your hand. In a running tournament, you are blinded off instead."""
        stage, user = self.stage(interaction), interaction.user.id
        change = await self.room.play(stage.table.id, user, Leave())
        await stage.tell(interaction, receipts.left(change, user))

    @app_commands.command()
    async def sitout(self, interaction: Interaction) -> None:
        """Keep your seat but stop playing, or come back. In a tournament you still pay blinds."""
        stage, user = self.stage(interaction), interaction.user.id
        change = await self.room.play(stage.table.id, user, SitOut())
        await stage.tell(interaction, receipts.sat_out(change, user))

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
            return await self.play(interaction, RemoveComputers(level, count))
        stage = self.stage(interaction)
        await self.room.seat_computers(stage.table.id, interaction.user.id, level or "normal", count or 1)
        return await stage.answer(interaction)

    @app_commands.command()
    async def deal(self, interaction: Interaction) -> None:
        """Deal the next hand now."""
        await self.play(interaction, Deal(interaction.permissions.manage_messages))

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel."""
        await self.stage(interaction).answer(interaction)

    @app_commands.command()
    async def stop(self, interaction: Interaction) -> None:
        """Close the table, after any hand in progress."""
        await self.play(interaction, Stop(interaction.permissions.manage_messages))

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Hold the table after this hand, for up to a day. A tournament has a day in all."""
        await self.play(interaction, Pause(interaction.permissions.manage_messages))

    @app_commands.command()
    @app_commands.describe(player="Who goes, with their chips, once they have no pot to play for")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        """Bar someone from this table, seated or not. Not in a running tournament."""
        stage = self.stage(interaction)
        if player.bot:
            raise Refusal("Bots can't sit down. Choose a person.")
        fingerprint = self.bot.db.fingerprint(stage.table.guild, player.id)
        move = Kick(player.id, fingerprint, interaction.permissions.manage_messages)
        change = await self.room.play(stage.table.id, interaction.user.id, move)
        await self.bot.tell(interaction, receipts.kicked(change, player.id, player.display_name), private=False)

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
        await self.stage(interaction).hands.open_panel(interaction)

    @app_commands.command()
    @app_commands.describe(
        discard="What to throw away, like 7h 4s, keep Ks Kd, or none. Leave it out to tap cards instead"
    )
    async def draw(self, interaction: Interaction, discard: Range[str, 1, 200] | None = None) -> None:
        """Swap cards for new ones."""
        # Every answer here is private, because Discord shows everyone the options of a public one.
        stage, user, note = self.stage(interaction), interaction.user.id, None
        if discard is not None and discard.strip().casefold() != PICK:
            try:
                held = stage.hands.cards_of(user)  # With none, the rules will say why they cannot draw.
                move = Draw(read_discards(discard, held) if held else ())
                await self.room.play(stage.table.id, user, move, ExpectedTurn(stage.table.number))
            except Ambiguous as doubt:
                note = doubt.sentences[0].template
        await stage.hands.open_panel(interaction, note)

    @draw.autocomplete("discard")
    async def discards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        stage = self.bot.delivery.in_channel(interaction.channel_id)
        if stage is None:
            return []
        offers = suggest_discards(typed, stage.hands.cards_of(interaction.user.id), stage.table.rules.most_drawn)
        return [Choice(name=offer, value=offer) for offer in offers]
