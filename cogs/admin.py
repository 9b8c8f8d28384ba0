"""`/poker-admin`."""

import discord
from discord import ChannelType, Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands
from msgspec.structs import replace

from bot.exports import ledger
from bot.language import LANGUAGES, _, own_name
from bot.messages import replies
from bot.messages.access import usable
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Close, Ending
from bot.store.clubs import Policy
from bot.store.wallets import GuildUser
from bot.views import actions
from bot.views import admin as views
from bot.views.preferences import AUTOMATIC
from bot.views.screen import Screen
from cogs.app import WHICH, App, admin, privacy_policy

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


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, group_name="poker-admin", group_description="Run this server's poker club"):
    def __init__(self, app: App) -> None:
        self.app = app
        app.router.on(actions.Reset, self.confirm_reset)
        app.router.on(actions.Check, self.check_press)

    @app_commands.command()
    @app_commands.describe(
        starting_chips="What a new wallet opens with",
        daily_chips="What /daily gives; 0 turns it off",
        stakes="The stakes when /poker start names none",
        add_channel="Let tables open here, and only in channels so added",
        remove_channel="Take a channel off that list",
        any_channel="Clear that list, so that tables open anywhere",
        language="The language of what channels see; automatic is that of whoever opened the table",
    )
    @app_commands.choices(
        language=[
            Choice(name=AUTOMATIC, value=AUTOMATIC),
            *(Choice(name=own_name(each), value=each) for each in LANGUAGES),
        ]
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
        language: str | None = None,
    ) -> None:
        """See or change this server's settings."""
        guild, server = admin(interaction).guild, self.app.guild(interaction)
        given: dict[str, object] = {"starting_chips": starting_chips, "daily_chips": daily_chips, "stakes": stakes}
        given["language"] = "" if language == AUTOMATIC else language

        def change(policy: Policy) -> Policy:
            channels = [*(() if any_channel else policy.channels), *([add_channel] if add_channel else [])]
            if remove_channel and remove_channel not in channels:
                raise Refusal("That channel isn't on the list. Use add_channel to name those where tables may open.")
            kept = tuple(dict.fromkeys(c for c in channels if c != remove_channel))
            kept = tuple(filter(server.get_channel, kept)) or kept  # A deleted channel cannot be picked for removal.
            if len(kept) > MOST_CHANNELS:
                raise Refusal("The list holds {most} channels at most. Remove one first.", most=MOST_CHANNELS)
            return replace(policy, channels=kept, **{name: value for name, value in given.items() if value is not None})

        policy = await self.app.clubs.change_policy(guild, change)
        if language:
            self.app.preferences.note_server_language(guild, policy.language)
            self.app.presenter.retranslate(self.app.tables.in_guild(guild))
        await self.app.presenter.tell(interaction, views.policy(policy, usable(server, policy.channels)))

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
        caller = admin(interaction)
        if player.bot:
            raise Refusal("Bots have no wallets. Choose a person.")
        owner = GuildUser(caller.guild, player.id, player.display_name)
        wallet = await self.app.clubs.adjust(caller, owner, chips, reason)
        await self.app.presenter.tell(interaction, views.adjusted(owner.name, chips, wallet))

    @app_commands.command()
    @app_commands.describe(tournament=WHICH)
    async def close(self, interaction: Interaction, tournament: str | None = None) -> None:
        """End this channel's table now. With a hand or a tournament in play, it says the cost and asks."""
        admin(interaction)
        if not (self.app.tables.occupant(interaction.channel_id) or self.app.tables.lobbies_in(interaction.channel_id)):
            raise Refusal("There's no table in this channel. Use this where the table is.")
        await self.app.play(interaction, Close(Ending.ADMIN), tournament)

    @close.autocomplete("tournament")
    async def tournaments(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return self.app.tournaments_here(interaction, typed)

    @app_commands.command()
    @app_commands.describe(player="Whom to ban")
    async def ban(self, interaction: Interaction, player: discord.User) -> None:
        """Keep someone from every table in this server, and off its rankings."""
        guild = admin(interaction).guild
        if player.bot:
            raise Refusal("Bots can't sit down. Choose a person.")
        await self.app.bans.ban(GuildUser(guild, player.id, player.display_name))
        await self.app.presenter.tell(interaction, views.banned(player.display_name))

    @app_commands.command()
    @app_commands.describe(player="Whose ban to lift")
    async def unban(self, interaction: Interaction, player: discord.User) -> None:
        """Let someone play here again, and put them back in the rankings."""
        if not await self.app.bans.unban(GuildUser(admin(interaction).guild, player.id, player.display_name)):
            raise Refusal("{name} isn't banned.", name=player.display_name)
        await self.app.presenter.tell(interaction, views.unbanned(player.display_name))

    @app_commands.command()
    async def check(self, interaction: Interaction) -> None:
        """Try each kind of call to Discord that the games here rely on, and see what works."""
        admin(interaction)
        await self.app.checks.run(interaction, self.app.guild(interaction), bool(privacy_policy(self.app.client)))

    async def check_press(self, interaction: Interaction, action: actions.Check) -> None:
        await self.app.checks.press(interaction, action.run)

    @app_commands.command()
    async def ledger(self, interaction: Interaction) -> None:
        """Download every movement of wallets' chips this season, as CSV."""
        with self.app.retention.keeping_old_seasons():
            batches = await self.app.reports.ledger(admin(interaction).guild)
            rows = (ledger.rows(entries) async for entries in batches)
            await self.app.exports.send(interaction, "ledger.csv", ledger.HEADER, rows)

    @app_commands.command()
    async def reset(self, interaction: Interaction) -> None:
        """Start a new season, deleting all chips and history. Asks first."""
        guild = admin(interaction).guild
        self.app.retention.expect_no_tables(guild)
        club = await self.app.clubs.club(guild)
        if not club.id:
            raise Refusal("Nobody has played here yet, so there's nothing to reset.")
        await self.app.presenter.tell(interaction, views.confirm_reset(club))

    async def confirm_reset(self, interaction: Interaction, action: actions.Reset) -> None:
        await self.app.retention.reset(admin(interaction).guild, action.season)
        await replies.redraw(interaction, Screen([_("A new season has begun. Everyone starts with a fresh wallet.")]))
