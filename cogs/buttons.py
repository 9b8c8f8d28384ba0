"""The buttons on the table and on a player's hand."""

from typing import Any

from discord import Interaction
from discord.ext import commands

from bot.computer.advice import Turn
from bot.messages import replies
from bot.poker.hand.betting import Options
from bot.poker.hand.moves import Bet, Call, CallInTurn, Check, CheckOrFold, Confirm, Fold, Mark, Move, Raise
from bot.poker.refusal import Refusal
from bot.poker.table.moves import Close, Deal, Ending, Join, Leave, Rebuy, Show, SitOut, Stop
from bot.poker.table.transition import ExpectedTurn, options_for, practice_turn
from bot.poker.typed.amounts import read_amount
from bot.services.requests import Request
from bot.store.wallets import GuildUser
from bot.views import actions, advice, confirmation
from bot.views.buttons import amount_box
from cogs.app import App, admin, is_moderator, member

BETS: dict[str, Bet] = {"fold": Fold(), "check": Check(), "call": Call()}


class Buttons(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        on = app.router.on
        on(actions.Join, self.join)
        on(actions.Rebuy, self.rebuy)
        on(actions.Leave, self.leave)
        on(actions.SitOut, self.sit_out)
        on(actions.AddComputer, self.add_computer)
        on(actions.Deal, self.deal)
        on(actions.Show, self.show)
        on(actions.Bet, self.bet)
        on(actions.AskAmount, self.ask_amount)
        on(actions.TypedAmount, self.typed_amount)
        on(actions.OpenPanel, self.open_panel)
        on(actions.Hint, self.hint)
        on(actions.Mark, self.mark)
        on(actions.Draw, self.draw)
        on(actions.CheckOrFold, self.check_or_fold)
        on(actions.CallInTurn, self.call_in_turn)
        on(actions.ConfirmMove, self.confirm)
        on(actions.Cancel, self.cancel)

    async def play(self, interaction: Interaction, action: actions.TableAction, move: Move) -> None:
        await self.app.tables.submit(Request(action.table, move, interaction.user.id, interaction, _expected(action)))

    async def join(self, interaction: Interaction, action: actions.Join) -> None:
        await self.app.tables.buy_in(action.table, self.buyer(interaction, action), Join, None, interaction)

    async def rebuy(self, interaction: Interaction, action: actions.Rebuy) -> None:
        if interaction.user.id != action.user:
            raise Refusal("That offer is for someone else.")
        await self.app.tables.buy_in(action.table, self.buyer(interaction, action), Rebuy, None, interaction)

    async def leave(self, interaction: Interaction, action: actions.Leave) -> None:
        await self.play(interaction, action, Leave())

    def buyer(self, interaction: Interaction, action: actions.TableAction) -> GuildUser:
        """A press in a DM names no server, so it works only for someone who has a seat."""
        if interaction.guild_id:
            return member(interaction)
        game = self.app.tables.tournament_of(action.table) or self.app.tables[action.table]
        if person := game.person(game.player_of(interaction.user.id)):
            return GuildUser(game.guild, person.user, person.name)
        raise Refusal("You're no longer at this table.")

    async def sit_out(self, interaction: Interaction, action: actions.SitOut) -> None:
        await self.play(interaction, action, SitOut(or_come_back=False))

    async def add_computer(self, interaction: Interaction, action: actions.AddComputer) -> None:
        await self.app.tables.seat_computers(action.table, interaction.user.id, "normal", None, interaction)

    async def deal(self, interaction: Interaction, action: actions.Deal) -> None:
        await self.play(interaction, action, Deal(is_moderator(interaction)))

    async def show(self, interaction: Interaction, action: actions.Show) -> None:
        await self.play(interaction, action, Show())

    async def bet(self, interaction: Interaction, action: actions.Bet) -> None:
        await self.play(interaction, action, BETS.get(action.move) or Raise(int(action.move)))

    async def ask_amount(self, interaction: Interaction, action: actions.AskAmount) -> None:
        answer = actions.TypedAmount(action.table, action.hand, action.turn)
        await replies.ask(interaction, amount_box(self.options(interaction, action), answer))

    async def typed_amount(self, interaction: Interaction, action: actions.TypedAmount) -> None:
        box: Any = interaction.data
        typed = box["components"][0]["component"]["value"]
        await self.play(interaction, action, read_amount(typed, self.options(interaction, action)))

    def options(self, interaction: Interaction, action: actions.TurnAction) -> Options:
        table = self.app.tables[action.table]
        return options_for(table, table.player_of(interaction.user.id), ExpectedTurn(action.hand, action.turn))

    async def open_panel(self, interaction: Interaction, action: actions.OpenPanel) -> None:
        self.app.presenter.open_panel(self.app.tables[action.table], interaction)

    async def hint(self, interaction: Interaction, action: actions.Hint) -> None:
        table = self.app.tables[action.table]
        hand, holding = practice_turn(
            table, table.player_of(interaction.user.id), ExpectedTurn(action.hand, action.turn)
        )
        self.app.presenter.show_hint(table, interaction, advice.hint(Turn(hand, holding).advice()))

    async def mark(self, interaction: Interaction, action: actions.Mark) -> None:
        await self.play(interaction, action, Mark(action.position, action.on, action.draw))

    async def draw(self, interaction: Interaction, action: actions.Draw) -> None:
        await self.play(interaction, action, Confirm(tuple(map(int, action.marks)), action.draw))

    async def check_or_fold(self, interaction: Interaction, action: actions.CheckOrFold) -> None:
        await self.play(interaction, action, CheckOrFold(action.on, action.round, action.acted))

    async def call_in_turn(self, interaction: Interaction, action: actions.CallInTurn) -> None:
        await self.play(interaction, action, CallInTurn(action.price, action.round, action.acted))

    async def confirm(self, interaction: Interaction, action: actions.ConfirmMove) -> None:
        if action.move == "close":
            admin(interaction)
        moves = {
            "leave": Leave(),
            "sitout": SitOut(or_come_back=False),
            "stop": Stop(is_moderator(interaction)),
            "deal": Deal(is_moderator(interaction)),
            "close": Close(Ending.ADMIN),
        }
        await self.app.tables.submit(
            Request(action.table, moves[action.move], interaction.user.id, interaction, confirmed=action.key)
        )

    async def cancel(self, interaction: Interaction, _action: actions.Cancel) -> None:
        await replies.redraw(interaction, confirmation.cancelled())


def _expected(action: actions.TableAction) -> ExpectedTurn | None:
    if isinstance(action, actions.TurnAction):
        return ExpectedTurn(action.hand, action.turn)
    return ExpectedTurn(action.hand) if isinstance(action, actions.HandAction) else None
