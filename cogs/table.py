"""`/poker`."""

from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.language import Markup
from bot.messages.access import expect_access, usable
from bot.poker.hand.games import GameName
from bot.poker.hand.moves import AllIn, Call, Check, Draw, Fold, Raise
from bot.poker.hand.rules import Betting, Rules
from bot.poker.people import Skill
from bot.poker.refusal import Refusal
from bot.poker.table.moves import ChangeRules, Deal, Join, Kick, Leave, Pause, Rebuy, RemoveComputers, SitOut, Stop
from bot.poker.table.state import Table, public
from bot.poker.table.transition import ExpectedTurn
from bot.poker.tournament.state import BIG_BLINDS, HANDS_A_LEVEL, Speed, Tournament
from bot.poker.typed.discards import PICK, Ambiguous, read_discards
from bot.services.requests import Request
from bot.store import clubs
from bot.views.admin import channels
from bot.views.rules import current_rules
from bot.views.suggestions import suggest_discards
from cogs.app import App, is_moderator, member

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


class Poker(commands.GroupCog, group_name="poker", group_description="Play Five Card Draw"):
    def __init__(self, app: App) -> None:
        self.app = app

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
        await self.open(interaction, policy, rules.with_ante_for_openers(), chips, None)

    @app_commands.command()
    @app_commands.describe(
        entry="What each player pays; the prizes are all the entries (default: 100)",
        betting=BETTING,
        speed="How fast the blinds rise (default: normal)",
        seats=SEATS,
        game=GAME,
        draws=DRAWS,
        draw=DRAW,
        last_card=LAST_CARD,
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
    ) -> None:
        """Open a one-table tournament in this channel and enter it."""
        rules = Rules(
            BIG_BLINDS[0],
            seats=seats,
            betting=betting,
            **_chosen(draw, game_name=game, draws=draws, last_card=last_card),
        )
        policy = await self.policy(interaction)
        await self.open(interaction, policy, rules, None, Tournament(entry, HANDS_A_LEVEL[betting][speed]))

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
            await self.app.presenter.tell(interaction, current_rules(public(self.app.table(interaction))))

    async def policy(self, interaction: Interaction) -> clubs.Policy:
        return (await self.app.clubs.club(member(interaction).guild)).policy

    async def open(
        self,
        interaction: Interaction,
        policy: clubs.Policy,
        rules: Rules,
        chips: int | None,
        tournament: Tournament | None,
    ) -> None:
        host, server = member(interaction), self.app.guild(interaction)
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
        table = Table(interaction.id, host.guild, interaction.channel_id, rules, tournament)
        with self.app.limits.tables.trying(host.user):
            await self.app.tables.open(table, host, chips, interaction)

    @app_commands.command()
    @app_commands.describe(chips=BUY_IN)
    async def join(self, interaction: Interaction, chips: int | None = None) -> None:
        """Sit down at this channel's table, or come back to your seat."""
        await self.app.tables.buy_in(self.app.table(interaction).id, member(interaction), Join, chips, interaction)

    @app_commands.command()
    @app_commands.describe(chips="How many to add (default: back up to the buy-in)")
    async def rebuy(self, interaction: Interaction, chips: int | None = None) -> None:
        """Add chips to your stack at a cash table."""
        await self.app.tables.buy_in(self.app.table(interaction).id, member(interaction), Rebuy, chips, interaction)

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
            table, user = self.app.table(interaction), interaction.user.id
            await self.app.tables.seat_computers(table.id, user, level or "normal", count or 1, interaction)

    @app_commands.command()
    async def deal(self, interaction: Interaction) -> None:
        """Deal the next hand now."""
        await self.app.play(interaction, Deal(is_moderator(interaction)))

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel."""
        self.app.presenter.bring_table_down(self.app.table(interaction), interaction)

    @app_commands.command()
    async def stop(self, interaction: Interaction) -> None:
        """Close the table, after any hand in progress."""
        await self.app.play(interaction, Stop(is_moderator(interaction)))

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Hold the table after this hand, for up to a day. A tournament has a day in all."""
        await self.app.play(interaction, Pause(is_moderator(interaction)))

    @app_commands.command()
    @app_commands.describe(player="Who goes, with their chips, once they have no pot to play for")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        """Bar someone from this table, seated or not. Not in a running tournament."""
        fingerprint = self.app.clubs.fingerprint(member(interaction).guild, player.id)
        if player.bot:
            raise Refusal("Bots can't sit down. Choose a person.")
        await self.app.play(interaction, Kick(player.id, player.display_name, fingerprint, is_moderator(interaction)))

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
        return [Choice(name=offer, value=offer) for offer in offers]
