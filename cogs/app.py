"""What the cogs are given, and what they all ask of an interaction."""

from dataclasses import dataclass, field

import discord
from discord import Interaction
from discord.app_commands import Choice

from bot.language import Markup, in_use
from bot.messages.check import Checks
from bot.messages.exports import Exports
from bot.messages.gateway_health import GatewayHealth
from bot.messages.paced_rest import PacedRest
from bot.messages.presenter import Presenter
from bot.messages.router import Router
from bot.poker.hand.moves import Move
from bot.poker.refusal import Refusal
from bot.poker.table.state import Table
from bot.poker.tournament.entries import stranger
from bot.poker.tournament.transition import go_to
from bot.services.bans import Bans
from bot.services.clubs import Clubs
from bot.services.games import Game
from bot.services.preferences import PreferenceCache
from bot.services.rate_limits import RateLimits
from bot.services.reports import Reports
from bot.services.requests import Request
from bot.services.retention import Retention
from bot.services.tables import Tables
from bot.store.wallets import GuildUser
from bot.views import listing
from bot.views.suggestions import MOST_CHOICES

WHICH = "Which of this channel's tournaments, if it has other games too"
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, create_public_threads=True
)


@dataclass(frozen=True)
class App:
    client: discord.Client
    tables: Tables
    clubs: Clubs
    reports: Reports
    preferences: PreferenceCache
    retention: Retention
    bans: Bans
    limits: RateLimits
    presenter: Presenter
    router: Router
    health: GatewayHealth
    rest: PacedRest
    exports: Exports
    checks: Checks
    command_ids: dict[str, int] = field(default_factory=dict)

    def game(self, interaction: Interaction, tournament: str | None = None) -> Game:
        """What a command is about: the channel's table, or else a tournament whose lobby is there.

        `tournament` is the value of a `tournament` option, which picks one of those lobbies.
        """
        member(interaction)
        if tournament is None and (occupant := self.tables.occupant(interaction.channel_id)):
            return occupant
        lobbies = self.tables.lobbies_in(interaction.channel_id)
        if tournament is not None:
            lobbies = [
                each for each in lobbies if tournament.strip().casefold() in (str(each.id), each.name.casefold())
            ]
            if len(lobbies) != 1:
                raise Refusal("Pick one of this channel's tournaments from the list.")
        elif not lobbies:
            if home := self.tables.tournament_table_of(member(interaction).guild, interaction.user.id):
                raise go_to(home)
            raise Refusal("There's no table in this channel. Open one with /poker start.")
        own = lobbies if len(lobbies) == 1 else [each for each in lobbies if each.player_of(interaction.user.id)]
        if len(own) != 1:
            raise Refusal(
                "This channel has several tournaments, and /poker tables links to each. "
                "To stop one or kick from it, use that command's `tournament` option."
            )
        return own[0]

    def table(self, interaction: Interaction) -> Table:
        """The table in the channel where a command was typed."""
        if isinstance(game := self.game(interaction), Table):
            return game
        user = interaction.user.id
        raise go_to(home) if (home := self.tables.seated_at(game, user)) else stranger(game, game.player_of(user))

    async def play(self, interaction: Interaction, move: Move, tournament: str | None = None) -> None:
        """Ask for a move in that game. The presenter answers once it is made."""
        await self.tables.submit(Request(self.game(interaction, tournament).id, move, interaction.user.id, interaction))

    def tournaments_here(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """The suggestions for a `tournament` option."""
        found = [
            each for each in self.tables.lobbies_in(interaction.channel_id) if typed.casefold() in each.name.casefold()
        ]
        return [
            Choice(name=listing.choice(each, self.tables.clock.now()), value=str(each.id))
            for each in found[:MOST_CHOICES]
        ]

    def channel_language(self, interaction: Interaction) -> str:
        """For a public answer: the server's, or else that of the game here, or else the caller's."""
        game = self.tables.occupant(interaction.channel_id)
        return self.preferences.channel_language(interaction.guild_id, game.language if game else in_use.get())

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


def privacy_policy(client: discord.Client) -> str | None:
    """The link that the host gave in the developer portal."""
    return client.application.privacy_policy_url if client.application else None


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
