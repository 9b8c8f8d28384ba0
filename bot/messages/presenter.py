"""Shows each committed change, and answers the interaction that came with it."""

from discord import Interaction, Message

from bot.language import _
from bot.messages import replies
from bot.messages.channel import BOARD
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.synced import SyncedMessage
from bot.messages.table_messages import SINCE, TableMessages
from bot.messages.target import Target
from bot.poker.hand.moves import CheckOrFold, Pick
from bot.poker.refusal import Refusal, Stale
from bot.poker.table.moves import Ending, Join, Kick, Leave
from bot.poker.table.state import Table
from bot.poker.table.transition import Change
from bot.services.requests import Request, Update
from bot.services.tables import Tables
from bot.store.addresses import Ids
from bot.views import actions
from bot.views.receipts import receipt
from bot.views.screen import Screen
from bot.views.table import closed
from bot.views.text import refusal


class Presenter:
    def __init__(self, outlets: Outlets, tables: Tables) -> None:
        self._outlets, self._tables = outlets, tables
        self._messages: dict[int, TableMessages] = {}
        self._before_restart: dict[int, tuple[int, Ids]] = {}
        tables.subscribe(self._show)

    async def load(self) -> None:
        self._before_restart = await self._outlets.addresses.messages()
        for table in self._tables:
            self._add(table, self._before_restart.pop(table.id, (0, {}))[1])

    def clear_up(self) -> None:
        """Put right what a crash left behind. Call it once the servers are known."""
        for messages in self._messages.values():
            self._outlets.tasks.start(messages.search_for_strays())
        while self._before_restart:
            table, (channel, ids) = self._before_restart.popitem()
            self._outlets.tasks.start(self._show_closing(table, channel, ids))

    async def _show_closing(self, table: int, channel: int, ids: Ids) -> None:
        """The table closed, and the bot died before its message said so."""
        outlets = self._outlets
        if board := ids.get(BOARD):
            outlets.strays.release(board)
            message = SyncedMessage(Target(outlets.rest, outlets.tasks, channel), board)
            message.show(closed(), Urgency.UPKEEP)
            await message.idle()
        await outlets.strays.search(channel, ids.get(SINCE, table))
        await outlets.addresses.keep_messages(table, channel, None)

    def _add(self, table: Table, ids: Ids) -> TableMessages:
        key = table.id
        self._messages[key] = TableMessages(
            self._outlets, table, ids, lambda: self._tables.close(key, Ending.CHANNEL_LOST)
        )
        return self._messages[key]

    def _show(self, update: Update) -> None:
        change, request, table = update.change, update.request, update.change.table
        messages = self._messages.get(table.id) or self._add(table, {})
        interaction = request.origin if request and isinstance(request.origin, Interaction) else None
        if interaction:
            messages.note_permissions(interaction)
        messages.show(table, Urgency.TABLE if request else Urgency.UPKEEP, change.names)
        if table.closed:
            del self._messages[table.id]
        if interaction and request:
            self._answer(messages, interaction, change, request)

    def _answer(self, messages: TableMessages, interaction: Interaction, change: Change, request: Request) -> None:
        """A press is answered by redrawing what was pressed, and a command with whatever it was about."""
        move, start, pressed = request.move, self._outlets.tasks.start, interaction.message is not None
        note = receipt(change, move, interaction.user.id)
        if messages.is_broken:
            start(self.tell(interaction, Screen([_("That's done, but I couldn't show it. I'll keep trying.")])))
        elif request.confirmed is not None:
            start(replies.redraw(interaction, note or Screen([_("Done.")])))
        elif isinstance(move, Pick | CheckOrFold):
            (messages.hands.answer if pressed else messages.hands.open_panel)(interaction)
        elif note and not isinstance(move, Join) and not (pressed and isinstance(move, Leave)):
            start(self.tell(interaction, note, private=not isinstance(move, Kick)))
        elif note and (isinstance(move, Join) or change.table.seat_of(interaction.user.id)):
            messages.answer_with_table(interaction, then=lambda _token: self._follow_with(interaction, note))
        else:
            messages.answer_with_table(interaction)

    def _follow_with(self, interaction: Interaction, note: Screen) -> None:
        self._outlets.tasks.start(self.tell(interaction, note))

    # Answers that change nothing.

    def _messages_of(self, table: Table) -> TableMessages:
        """Straight after a restart, the table may not have been shown yet."""
        messages = self._messages[table.id]
        messages.show(table, Urgency.UPKEEP)
        return messages

    def bring_table_down(self, table: Table, interaction: Interaction) -> None:
        self._messages_of(table).answer_with_table(interaction)

    def open_panel(self, table: Table, interaction: Interaction, note: str | None = None) -> None:
        self._messages[table.id].note_permissions(interaction)
        self._messages_of(table).hands.open_panel(interaction, note)

    async def tell(self, interaction: Interaction, screen: Screen, private: bool = True) -> None:
        """Send a message that is not kept up. Its token can then bring a seated player their panel."""
        token = await replies.send(interaction, screen, private)
        if token and private and (messages := self.in_channel(interaction.channel_id)):
            messages.hands.offer_token(interaction.user.id, token)

    def illustrate(self, interaction: Interaction, screen: Screen) -> None:
        replies.illustrate(self._outlets, interaction, screen)

    async def refuse(self, interaction: Interaction, error: Refusal, action: actions.Action | None) -> None:
        """Say why not. A stale button shows that its message is out of date, so that is redrawn."""
        if isinstance(error, Stale) and isinstance(action, actions.HandAction) and action.table in self._messages:
            table = self._tables[action.table]
            if not isinstance(action, actions.Mark | actions.Draw | actions.CheckOrFold):
                self._messages_of(table).repaint_pressed(interaction)
            elif table.live and table.number == action.hand:
                self._messages_of(table).hands.answer(interaction)
                return
            else:
                error = Refusal("Hand #{hand} is over.", hand=str(action.hand))
        await self.tell(interaction, refusal(error))

    # What the gateway says of the tables' surroundings.

    def in_channel(self, channel: int | None) -> TableMessages | None:
        table = self._tables.in_channel(channel)
        return self._messages.get(table.id) if table else None

    def saw_own_message(self, message: Message) -> None:
        self._outlets.strays.check(message)

    def time_owed(self, table: Table) -> float:
        return self._messages[table.id].time_owed() if table.id in self._messages else 0
