"""What the cogs are given, and what they all ask of an interaction."""

from dataclasses import dataclass, field

import discord
from discord import Interaction

from bot.language import Markup
from bot.messages.exports import Exports
from bot.messages.gateway_health import GatewayHealth
from bot.messages.paced_rest import PacedRest
from bot.messages.presenter import Presenter
from bot.messages.router import Router
from bot.poker.hand.moves import Move
from bot.poker.refusal import Refusal
from bot.poker.table.state import Table
from bot.services.clubs import Clubs
from bot.services.preferences import PreferenceCache
from bot.services.rate_limits import RateLimits
from bot.services.reports import Reports
from bot.services.requests import Request
from bot.services.retention import Retention
from bot.services.tables import Tables
from bot.store.wallets import GuildUser

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


@dataclass(frozen=True)
class App:
    client: discord.Client
    tables: Tables
    clubs: Clubs
    reports: Reports
    preferences: PreferenceCache
    retention: Retention
    limits: RateLimits
    presenter: Presenter
    router: Router
    health: GatewayHealth
    rest: PacedRest
    exports: Exports
    command_ids: dict[str, int] = field(default_factory=dict)

    def table(self, interaction: Interaction) -> Table:
        """The table in the channel where a command was typed."""
        member(interaction)
        if table := self.tables.in_channel(interaction.channel_id):
            return table
        raise Refusal("There's no table in this channel. Open one with /poker start.")

    async def play(self, interaction: Interaction, move: Move) -> None:
        """Ask for a move at that table. The presenter answers once it is made."""
        await self.tables.submit(Request(self.table(interaction).id, move, interaction.user.id, interaction))

    def guild(self, interaction: Interaction) -> discord.Guild:
        """A server can have our commands without having us, and then we can post nothing there."""
        if guild := self.client.get_guild(member(interaction).guild):
            return guild
        raise Refusal(
            "My commands are in this server, but I'm not. Ask an admin to add me with my invite link: <{link}>",
            link=Markup(invite_link(self.client)),
        )


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def member(interaction: Interaction) -> GuildUser:
    if interaction.guild_id is None:
        raise Refusal("That works in a server's channel, not in DMs.")
    return GuildUser(interaction.guild_id, interaction.user.id, interaction.user.display_name)


def admin(interaction: Interaction) -> GuildUser:
    """A server can hand the admin commands to anyone, so Discord's own check is not enough."""
    caller = member(interaction)
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission.")
    return caller


def is_moderator(interaction: Interaction) -> bool:
    return interaction.permissions.manage_messages
