"""`/poker-admin`."""

import discord
from discord import ChannelType, app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Interaction, StandPat, now, visitor
from bot.delivery.access import usable
from bot.exports import ledger
from bot.language import _
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Close, Ending
from bot.store import clubs, history, wallets
from bot.store.wallets import GuildUser
from bot.views import admin
from bot.views.screen import Screen

Chips = Range[int, 1, 1_000_000_000]
Reason = Range[str, 1, 200]
MOST_CHANNELS = 50
describe_adjustment = app_commands.describe(player="Whose wallet", chips="How many", reason="Why, for the ledger")


class VenueId(app_commands.Transformer):
    """A channel that can hold a table or its thread. Not a media channel, which Discord's schema lacks."""

    type = property(lambda self: discord.AppCommandOptionType.channel)
    channel_types = property(lambda self: [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum])

    async def transform(self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


Venue = app_commands.Transform[int, VenueId]


def admin_of(interaction: Interaction) -> GuildUser:
    """A server can hand these commands to anyone, so Discord's own check is not enough."""
    caller = visitor(interaction)
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission.")
    return caller


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, group_name="poker-admin", group_description="Run this server's poker club"):
    def __init__(self, bot: StandPat) -> None:
        self.bot = bot
        bot.routes["reset"] = self.confirm_reset

    @app_commands.command()
    @app_commands.describe(
        starting_chips="What a new wallet opens with",
        daily_chips="What /daily gives; 0 turns it off",
        stakes="The stakes when /poker start names none",
        add_channel="Let tables open here, and only in channels so added",
        remove_channel="Take a channel off that list",
        any_channel="Clear that list, so that tables open anywhere",
    )
    async def settings(
        self,
        interaction: Interaction,
        starting_chips: Range[int, 0, 1_000_000_000] | None = None,
        daily_chips: Range[int, 0, 1_000_000_000] | None = None,
        stakes: Range[int, 2, 1_000_000] | None = None,
        add_channel: Venue | None = None,
        remove_channel: Venue | None = None,
        any_channel: bool = False,
    ) -> None:
        """See or change this server's settings."""
        guild, server = admin_of(interaction).guild, self.bot.server(interaction)
        given = {"starting_chips": starting_chips, "daily_chips": daily_chips, "stakes": stakes}
        async with self.bot.db.writing() as db:
            policy = (await clubs.club(db, guild)).policy
            channels = [*(() if any_channel else policy.channels), *([add_channel] if add_channel else [])]
            if remove_channel and remove_channel not in channels:
                raise Refusal("That channel isn't on the list. Use add_channel to name those where tables may open.")
            kept = tuple(dict.fromkeys(c for c in channels if c != remove_channel))
            kept = tuple(filter(server.get_channel, kept)) or kept  # A deleted channel cannot be picked for removal.
            if len(kept) > MOST_CHANNELS:
                raise Refusal("The list holds {most} channels at most. Remove one first.", most=MOST_CHANNELS)
            policy = replace(
                policy, channels=kept, **{name: value for name, value in given.items() if value is not None}
            )
            await clubs.keep_policy(db, guild, policy)
        await self.bot.tell(interaction, admin.policy(policy, usable(server, policy.channels)))

    @app_commands.command()
    @describe_adjustment
    async def give(self, interaction: Interaction, player: discord.User, chips: Chips, reason: Reason) -> None:
        """Add chips to a wallet. They don't count as winnings."""
        await self.adjust(interaction, player, chips, reason)

    @app_commands.command()
    @describe_adjustment
    async def take(self, interaction: Interaction, player: discord.User, chips: Chips, reason: Reason) -> None:
        """Take chips from a wallet. Stacks at tables are never touched."""
        await self.adjust(interaction, player, -chips, reason)

    async def adjust(self, interaction: Interaction, player: discord.User, chips: int, reason: str) -> None:
        caller = admin_of(interaction)
        if player.bot:
            raise Refusal("Bots have no wallets. Choose a person.")
        async with self.bot.db.writing() as db:
            owner = GuildUser(caller.guild, player.id, player.display_name)
            wallet = await wallets.adjust(db, caller, owner, chips, reason, now())
        await self.bot.tell(interaction, admin.adjusted(owner.name, chips, wallet))

    @app_commands.command()
    async def close(self, interaction: Interaction) -> None:
        """End this channel's table now. With a hand or a tournament in play, it says the cost and asks."""
        admin_of(interaction)
        stage = self.bot.delivery.in_channel(interaction.channel_id)
        if stage is None:
            raise Refusal("There's no table in this channel. Use this where the table is.")
        await self.bot.room.play(stage.table.id, interaction.user.id, Close(Ending.ADMIN))
        await stage.answer(interaction)

    @app_commands.command()
    async def ledger(self, interaction: Interaction) -> None:
        """Download every movement of wallets' chips this season, as CSV."""
        with self.bot.janitor.keeping_old_seasons():
            club = await clubs.club(self.bot.db.reader, admin_of(interaction).guild)
            rows = (ledger.rows(entries) async for entries in history.ledger(self.bot.db.reader, club.id))
            await self.bot.exports.send(interaction, "ledger.csv", ledger.HEADER, rows)

    @app_commands.command()
    async def reset(self, interaction: Interaction) -> None:
        """Start a new season, deleting all chips and history. Asks first."""
        guild = admin_of(interaction).guild
        self.bot.janitor.expect_no_tables(guild)
        club = await clubs.club(self.bot.db.reader, guild)
        if not club.id:
            raise Refusal("Nobody has played here yet, so there's nothing to reset.")
        await self.bot.tell(interaction, admin.confirm_reset(club))

    async def confirm_reset(self, interaction: Interaction, season: str) -> None:
        await self.bot.janitor.reset(admin_of(interaction).guild, int(season))
        await self.bot.redraw(interaction, Screen([_("A new season has begun. Everyone starts with a fresh wallet.")]))
