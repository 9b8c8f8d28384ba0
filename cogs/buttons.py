"""The buttons on the table and on a player's hand."""

from contextlib import suppress
from typing import Any

from discord.ext import commands

from bot.client import Interaction, StandPat, visitor
from bot.delivery.tokens import Token, TokenFailed
from bot.language import _
from bot.poker.hand.betting import Options
from bot.poker.hand.moves import Bet, Call, Check, CheckOrFold, Confirm, Fold, Mark, Move, Raise
from bot.poker.refusal import Refusal, Stale
from bot.poker.table.confirmation import Unconfirmed
from bot.poker.table.moves import Close, Deal, Ending, Join, Leave, Rebuy, Show, SitOut, Stop
from bot.poker.table.transition import ExpectedTurn, options_for
from bot.poker.typed.amounts import read_amount
from bot.views import confirmation, receipts
from bot.views.buttons import amount_box
from bot.views.screen import Screen
from cogs.admin import admin_of

BETS: dict[str, Bet] = {"fold": Fold(), "check": Check(), "call": Call()}


class Buttons(commands.Cog):
    def __init__(self, bot: StandPat) -> None:
        self.bot, self.room, self.delivery = bot, bot.room, bot.delivery
        for route in (
            self.confirm,
            self.cancel,
            self.join,
            self.leave,
            self.deal,
            self.computer,
            self.bet,
            self.ask,
            self.amount,
            self.show,
            self.rebuy,
            self.queue,
            self.cards,
            self.mark,
            self.draw,
        ):
            bot.routes[route.__name__] = route

    async def join(self, interaction: Interaction, table: str) -> None:
        stage = self.delivery.stage(int(table))
        change = await self.room.buy(int(table), visitor(interaction), Join, None)
        await stage.answer(interaction)
        if receipt := receipts.joined(change, interaction.user.id, None):
            await self.bot.tell(interaction, receipt)

    async def confirm(self, interaction: Interaction, table: str, what: str, key: str) -> None:
        user, moderator = interaction.user.id, interaction.permissions.manage_messages
        if what == "close":
            admin_of(interaction)
        move = {"leave": Leave(), "sitout": SitOut(), "stop": Stop(moderator), "close": Close(Ending.ADMIN)}[what]
        try:
            change = await self.room.play(int(table), user, move, confirmed=int(key))
        except Unconfirmed as question:
            return await self.bot.redraw(interaction, confirmation.confirm_move(int(table), question))
        receipt = {"leave": receipts.left, "sitout": receipts.sat_out}.get(what)
        return await self.bot.redraw(interaction, receipt(change, user) if receipt else Screen([_("Done.")]))

    async def cancel(self, interaction: Interaction) -> None:
        await self.bot.redraw(interaction, confirmation.cancelled())

    async def leave(self, interaction: Interaction, table: str) -> None:
        await self.play(interaction, int(table), Leave())

    async def deal(self, interaction: Interaction, table: str, last_hand: str) -> None:
        await self.play(
            interaction, int(table), Deal(interaction.permissions.manage_messages), ExpectedTurn(int(last_hand))
        )

    async def show(self, interaction: Interaction, table: str, hand: str) -> None:
        await self.play(interaction, int(table), Show(), ExpectedTurn(int(hand)))

    async def rebuy(self, interaction: Interaction, table: str, user: str) -> None:
        if interaction.user.id != int(user):
            raise Refusal("That offer is for someone else.")
        stage = self.delivery.stage(int(table))
        change = await self.room.buy(int(table), visitor(interaction), Rebuy, None)
        await stage.tell(interaction, receipts.rebought(change, interaction.user.id))

    async def computer(self, interaction: Interaction, table: str) -> None:
        stage = self.delivery.stage(int(table))
        await self.room.seat_computers(int(table), interaction.user.id, "normal", None)
        await stage.answer(interaction)

    async def bet(self, interaction: Interaction, table: str, hand: str, turn: str, move: str) -> None:
        await self.play(interaction, int(table), BETS.get(move) or Raise(int(move)), ExpectedTurn(int(hand), int(turn)))

    async def ask(self, interaction: Interaction, *moment: str) -> None:
        options = self.options(interaction, *moment)
        with suppress(TokenFailed):
            await Token(interaction).ask(amount_box(options, *moment))

    async def amount(self, interaction: Interaction, table: str, hand: str, turn: str) -> None:
        box: Any = interaction.data
        move = read_amount(box["components"][0]["component"]["value"], self.options(interaction, table, hand, turn))
        await self.play(interaction, int(table), move, ExpectedTurn(int(hand), int(turn)))

    def options(self, interaction: Interaction, table: str, hand: str, turn: str) -> Options:
        state = self.room.table(int(table))
        return options_for(state, state.player_of(interaction.user.id), ExpectedTurn(int(hand), int(turn)))

    async def cards(self, interaction: Interaction, table: str, _button: str) -> None:
        await self.delivery.stage(int(table)).hands.open_panel(interaction)

    async def mark(self, interaction: Interaction, table: str, hand: str, position: str, on: str) -> None:
        await self.pick(interaction, int(table), int(hand), Mark(int(position), on == "1"))

    async def draw(self, interaction: Interaction, table: str, hand: str, marks: str) -> None:
        await self.pick(interaction, int(table), int(hand), Confirm(tuple(map(int, marks))))

    async def queue(
        self, interaction: Interaction, table: str, hand: str, on: str, round: str = "0", acted: str = "0"
    ) -> None:
        await self.pick(interaction, int(table), int(hand), CheckOrFold(on == "1", int(round), int(acted)))

    async def play(self, interaction: Interaction, table: int, move: Move, seen: ExpectedTurn | None = None) -> None:
        stage = self.delivery.stage(table)
        try:
            await self.room.play(table, interaction.user.id, move, seen)
        except Stale:
            if interaction.message and (pressed := stage.recognise(interaction.message.id)):
                pressed.repaint()
            raise
        await stage.answer(interaction)

    async def pick(self, interaction: Interaction, table: int, hand: int, move: Move) -> None:
        stage = self.delivery.stage(table)
        try:
            await self.room.play(table, interaction.user.id, move, ExpectedTurn(hand))
        except Stale:  # Within the hand, showing the picker as it really stands is answer enough.
            if not stage.table.live or stage.table.number != hand:
                raise Refusal("Hand #{hand} is over.", hand=str(hand)) from None
        await stage.hands.answer(interaction)
