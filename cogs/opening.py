"""The `/poker` commands that open a game, or change its rules."""

from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.language import Markup, in_use
from bot.messages.access import expect_access, expect_may_ping, expect_threads, usable
from bot.poker.hand.games import GameName
from bot.poker.hand.moves import Move
from bot.poker.hand.rules import Betting, Rules
from bot.poker.refusal import Refusal
from bot.poker.table.moves import (
    BuyInFunds,
    ChangeRules,
    Join,
)
from bot.poker.table.state import Table, public
from bot.poker.tournament.levels import BIG_BLINDS
from bot.poker.tournament.moves import Open
from bot.poker.tournament.seating import LEAST_SEATS
from bot.poker.tournament.state import MOST_PLAYERS, Speed, Tournament
from bot.poker.typed.times import read_start
from bot.services.games import Game
from bot.store import clubs
from bot.views.admin import channels
from bot.views.rules import current_rules
from bot.views.text import visible
from cogs.app import App, member

BUY_IN = "Your cash buy-in (default: 40 times the stakes in fixed limit, otherwise 100, or your wallet)"
BETTING = "How much may be bet (default: fixed-limit)"
SEATS = "Most players (default: 8)"
GAME = "What wins: the highest hand, the same with wild deuces, or one of two lowballs (default: high)"
DRAWS = "How many draws, each with a betting round after it (default: 1)"
DRAW = "Most cards that a player may change; ace is three, or four when keeping an ace (default: five)"
LAST_CARD = "May the deck's last card be dealt? (default: True)"

DrawLimit = Literal["five", "three", "ace"]
Openers = Literal["any", "jacks"]
Clock = Range[int, 15, 86_400]


def _chosen(draw: DrawLimit | None = None, openers: Openers | None = None, **fields: object) -> dict[str, Any]:
    """The options that were given, as fields of `Rules`."""
    if draw:
        fields |= {"most_drawn": 5 if draw == "five" else 3, "four_to_an_ace": draw == "ace"}
    if openers:
        fields["openers"] = openers == "jacks"
    return {name: value for name, value in fields.items() if value is not None}


class Opening(commands.Cog):
    app: App

    @app_commands.command()
    @app_commands.describe(
        stakes="The big blind and the small bet (default: 10, unless this server has set another)",
        ante="Play with this ante instead of blinds",
        seats=SEATS,
        game=GAME,
        draws=DRAWS,
        draw=DRAW,
        last_card=LAST_CARD,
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
        draw: DrawLimit = "five",
        last_card: bool = True,
        clock: Clock = 45,
        chips: int | None = None,
        betting: Betting = "fixed-limit",
        openers: Openers = "any",
        odds: bool = True,
        game: GameName = "high",
        draws: Range[int, 1, 3] = 1,
    ) -> None:
        """Open a table in this channel and sit down."""
        policy = await self.policy(interaction)
        chosen = _chosen(draw, openers, game_name=game, draws=draws, last_card=last_card, betting=betting, clock=clock)
        rules = Rules(stakes or policy.stakes, ante or 0, seats, odds=odds, **chosen)
        table = Table(interaction.id, *self.venue(interaction, policy), rules.with_ante_for_openers(), in_use.get())
        await self.open(interaction, table, lambda funds: Join(funds, chips))

    @app_commands.command()
    @app_commands.describe(
        entry="What each player pays; the prizes are all the entries (default: 100)",
        betting=BETTING,
        speed="How fast the blinds rise (default: normal)",
        seats="Most players at a table (default: 8)",
        game=GAME,
        draws=DRAWS,
        draw=DRAW,
        last_card=LAST_CARD,
        players="Most entrants; more than a table seats play in threads (default: one table)",
        name="A title for it",
        starts="When it starts by itself: in 2 hours, or a time picked with @time (default: when you deal)",
        late="Minutes in which people can still enter after the start (default: 0)",
        clock="Seconds for each turn (default: 45)",
        role="A role to ping when it opens",
        play="Enter it yourself? (default: True)",
    )
    async def tournament(
        self,
        interaction: Interaction,
        entry: Range[int, 0, 1_000_000] = 100,
        betting: Betting = "fixed-limit",
        speed: Speed = "normal",
        seats: Range[int, 2, 8] = 8,
        game: GameName = "high",
        draws: Range[int, 1, 3] = 1,
        draw: DrawLimit = "five",
        last_card: bool = True,
        players: Range[int, 2, MOST_PLAYERS] | None = None,
        name: Range[str, 1, 60] | None = None,
        starts: Range[str, 1, 100] | None = None,
        late: Range[int, 0, 1440] = 0,
        clock: Clock = 45,
        role: discord.Role | None = None,
        play: bool = True,
    ) -> None:
        """Open a tournament in this channel, for one table or up to 120 players."""
        chosen = _chosen(draw, game_name=game, draws=draws, last_card=last_card, betting=betting, clock=clock)
        rules, players = Rules(BIG_BLINDS[0], seats=seats, **chosen), players or seats
        if players > seats and seats < LEAST_SEATS:
            raise Refusal("Several tables need at least {least} seats each. Raise `seats`.", least=LEAST_SEATS)
        when = read_start(starts, self.app.tables.clock.now()) if starts else None
        where = self.venue(interaction, await self.policy(interaction))
        tournament = Tournament(
            interaction.id, *where, rules, entry, players, speed, visible(name or ""), when, 60 * late, in_use.get()
        )
        if tournament.in_threads:
            expect_threads(interaction)
        if role:
            expect_may_ping(interaction, role)
        await self.open(interaction, tournament, lambda funds: Open(funds, play))
        if role:
            self.app.presenter.announce(tournament, role.id)

    @app_commands.command()
    @app_commands.describe(
        game="What wins: the highest hand, the same with wild deuces, or one of two lowballs",
        draws="How many draws, each with a betting round after it",
        draw="Most cards that a player may change; ace is three, or four when keeping an ace",
        last_card="May the deck's last card be dealt?",
        betting="How much may be bet",
        ante="Play with this ante, or with 0, blinds",
        openers="With jacks, an ante game where the first bet needs a pair of jacks or better",
        clock="Seconds for each turn",
    )
    async def rules(
        self,
        interaction: Interaction,
        game: GameName | None = None,
        draws: Range[int, 1, 3] | None = None,
        draw: DrawLimit | None = None,
        last_card: bool | None = None,
        betting: Betting | None = None,
        ante: Range[int, 0, 1_000_000] | None = None,
        openers: Openers | None = None,
        clock: Clock | None = None,
    ) -> None:
        """See this table's rules, or as host of a cash table, change them from the next hand."""
        if changes := _chosen(
            draw, openers, game_name=game, draws=draws, last_card=last_card, betting=betting, ante=ante, clock=clock
        ):
            await self.app.play(interaction, ChangeRules(changes))
        else:
            here = self.app.game(interaction)
            await self.app.presenter.tell(interaction, current_rules(public(here) if isinstance(here, Table) else here))

    async def policy(self, interaction: Interaction) -> clubs.Policy:
        return (await self.app.clubs.club(member(interaction).guild)).policy

    def venue(self, interaction: Interaction, policy: clubs.Policy) -> tuple[int, int]:
        """The server and the channel, if a game may open there."""
        server = self.app.guild(interaction)
        if policy.channels and not {interaction.channel_id, getattr(interaction.channel, "parent_id", None)} & {
            *policy.channels
        }:
            caller = interaction.user if isinstance(interaction.user, discord.Member) else None
            if open_to_them := usable(server, policy.channels, caller):
                raise Refusal(
                    "In this server, tables open only in {channels}.", channels=Markup(channels(open_to_them))
                )
            raise Refusal(
                "Tables here open only in channels that are gone, or closed to you or me. "
                "An admin can change that with /poker-admin settings."
            )
        expect_access(interaction, server)
        assert interaction.channel_id is not None
        return server.id, interaction.channel_id

    async def open(self, interaction: Interaction, game: Game, move: Callable[[BuyInFunds], Move]) -> None:
        with self.app.limits.tables.trying(interaction.user.id):
            await self.app.tables.open(game, member(interaction), move, interaction)
