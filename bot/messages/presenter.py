"""Shows each committed change, and answers the interaction that came with it."""

from functools import partial
from weakref import WeakValueDictionary

from discord import Interaction, Message

from bot.language import _
from bot.messages import replies
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.player_messages import PlayerMessages
from bot.messages.recovery import show_closing
from bot.messages.synced import SyncedMessage
from bot.messages.table_messages import TableMessages
from bot.messages.target import EphemeralTarget
from bot.messages.tokens import Token, can_answer
from bot.poker.hand.moves import Bet, Move, Pick, Queue
from bot.poker.refusal import Refusal, Stale
from bot.poker.table.moves import ChangeRules, Ending, Join, Kick, Leave, Rebuy
from bot.poker.table.state import Table
from bot.poker.table.transition import Change
from bot.services.requests import Request, Update
from bot.services.tables import Tables
from bot.store.discord_ids import Ids
from bot.views import actions
from bot.views.receipts import receipt
from bot.views.screen import Screen
from bot.views.text import bold, refusal, say


class Presenter:
    def __init__(self, outlets: Outlets, tables: Tables) -> None:
        self._outlets, self._tables = outlets, tables
        self._messages: dict[int, TableMessages] = {}
        self._before_restart: dict[int, tuple[int, Ids]] = {}
        self._illustrated: WeakValueDictionary[int, SyncedMessage] = WeakValueDictionary()  # While they upload.
        tables.subscribe(self._show)

    async def load(self) -> None:
        self._before_restart = await self._outlets.discord_ids.messages()
        for table in self._tables:
            self._add(table, self._before_restart.pop(table.id, (0, {}))[1])

    def clear_up(self) -> None:
        """Put right what a crash left behind. Call it once the servers are known."""
        for messages in self._messages.values():
            self._outlets.tasks.start(messages.search_for_strays())
        while self._before_restart:
            table, (channel, ids) = self._before_restart.popitem()
            self._outlets.tasks.start(show_closing(self._outlets, table, channel, ids))

    def _add(self, table: Table, ids: Ids | None) -> TableMessages:
        key = table.id
        self._messages[key] = TableMessages(
            self._outlets, table, ids, lambda: self._tables.close(key, Ending.CHANNEL_LOST)
        )
        return self._messages[key]

    def _show(self, update: Update) -> None:
        change, request, table = update.change, update.request, update.change.table
        messages = self._messages.get(table.id) or self._add(table, None)
        interaction = request.origin if request and isinstance(request.origin, Interaction) else None
        if interaction and request:
            _note(messages, interaction, request.move)
        messages.show(table, Urgency.TABLE if request else Urgency.UPKEEP, change.names)
        if table.closed:
            del self._messages[table.id]
        if interaction and request:
            self._answer(messages, interaction, change, request)

    def _answer(self, messages: TableMessages, interaction: Interaction, change: Change, request: Request) -> None:
        """A press is answered by redrawing what was pressed, and a command with whatever it was about."""
        move, user, start = request.move, interaction.user.id, self._outlets.tasks.start
        note, player = receipt(change, move, user), messages.hands.get(user)
        if messages.is_broken:
            start(self.tell(interaction, Screen([_("That's done, but I couldn't show it. I'll keep trying.")])))
        elif request.confirmed is not None:
            start(replies.redraw(interaction, note or Screen([_("Done.")])))
        elif player and player.view and (_is_on_panel(interaction) or isinstance(move, Pick)):
            # A typed draw is answered privately, because Discord shows everyone the options of a public answer.
            bought = note and isinstance(move, Join | Rebuy) and note.blocks[0].replace("\n", " ")
            player.answer(interaction, _is_on_panel(interaction), bold(bought) if bought else None)
        elif note is None:
            messages.answer_with_table(interaction)
        elif isinstance(move, Join) or (isinstance(move, Leave) and interaction.message):
            stays = change.table.seat_of(user) is not None  # Otherwise the table says it all.
            messages.answer_with_table(interaction, partial(self._follow_with, interaction, note) if stays else None)
        else:
            start(self.tell(interaction, note, private=not isinstance(move, Kick | ChangeRules)))

    def _follow_with(self, interaction: Interaction, note: Screen, _token: Token) -> None:
        self._outlets.tasks.start(self.tell(interaction, note))

    # Answers that change nothing.

    def _messages_of(self, table: Table) -> TableMessages:
        """Straight after a restart, the table may not have been shown yet."""
        messages = self._messages[table.id]
        messages.show(table, Urgency.UPKEEP)
        return messages

    def bring_table_down(self, table: Table, interaction: Interaction) -> None:
        self._messages_of(table).answer_with_table(interaction)

    def open_panel(self, table: Table, interaction: Interaction, why: Refusal | None = None) -> None:
        messages = self._messages_of(table)
        _note(messages, interaction, None)
        messages.hands.holder(interaction.user.id).answer(interaction, False, bold(say(why.sentences)) if why else None)

    def show_hint(self, table: Table, interaction: Interaction, hint: str) -> None:
        messages = self._messages_of(table)
        _note(messages, interaction, None)
        player = messages.hands.holder(interaction.user.id)
        player.keep_hint(hint)
        player.answer(interaction, _is_on_panel(interaction))

    def expect_deliberate(self, interaction: Interaction, action: actions.Action) -> None:
        """Nobody pays a price that they had no time to read."""
        if (player := self._panel_pressed(interaction, action)) and player.is_too_soon(interaction, action):
            raise Refusal("That button had only just appeared, so I did nothing. Press it again if you meant it.")

    def _panel_pressed(self, interaction: Interaction, action: actions.Action | None) -> PlayerMessages | None:
        if not isinstance(action, actions.TableAction) or isinstance(action, actions.ConfirmMove):
            return None
        messages = self._messages.get(action.table)
        return messages.hands.get(interaction.user.id) if messages and _is_on_panel(interaction) else None

    async def refuse(self, interaction: Interaction, error: Refusal, action: actions.Action | None) -> None:
        """Say why not. A panel says it itself, and a stale button's table is redrawn."""
        if isinstance(action, actions.TableAction) and action.table in self._messages:
            messages, player = self._messages_of(self._tables[action.table]), self._panel_pressed(interaction, action)
            if player and player.view and not messages.is_broken and can_answer(interaction):
                _note(messages, interaction, None)
                player.answer(interaction, True, bold(say(error.sentences)))
                return
            if isinstance(error, Stale):
                messages.repaint_pressed(interaction)
        await self.tell(interaction, refusal(error))

    async def tell(self, interaction: Interaction, screen: Screen, private: bool = True) -> None:
        """Send a message that is not kept up. Its token can then bring a seated player their panel."""
        if token := await replies.send(interaction, screen, private):
            self._told(interaction.channel_id, interaction.user.id, token)

    def _told(self, channel: int | None, user: int, token: Token) -> None:
        if messages := self.in_channel(channel):
            messages.note_answer()
            if player := messages.hands.get(user):
                player.offer_token(token)

    def illustrate(self, interaction: Interaction, screen: Screen) -> None:
        """Answer privately, or redraw a private answer, with the text at once and its picture to follow."""
        outlets, pressed = self._outlets, interaction.message.id if interaction.message else None
        new = SyncedMessage(EphemeralTarget(outlets.rest, outlets.tasks), pressed)
        message = self._illustrated.setdefault(pressed or interaction.id, new)
        message.show(screen if outlets.preferences[interaction.user.id].pictures else screen.text_only)
        message.answer(interaction, partial(self._told, interaction.channel_id, interaction.user.id))

    # What the gateway says of the tables' surroundings.

    def in_channel(self, channel: int | None) -> TableMessages | None:
        table = self._tables.in_channel(channel)
        return self._messages.get(table.id) if table else None

    def saw_own_message(self, message: Message) -> None:
        self._outlets.strays.check(message)

    def claim_time_owed(self, table: Table) -> float:
        return self._messages[table.id].claim_time_owed() if table.id in self._messages else 0


def _is_on_panel(interaction: Interaction) -> bool:
    """Any other message with a table's buttons is public, or is a confirmation."""
    message = interaction.message
    return message is not None and (interaction.guild_id is None or message.flags.ephemeral)


def _note(messages: TableMessages, interaction: Interaction, move: Move | None) -> None:
    """What an interaction tells us of the channel, and of where its player is looking."""
    messages.note_permissions(interaction)
    if player := messages.hands.get(interaction.user.id):
        player.note_press(in_dm=interaction.guild_id is None)
        if isinstance(move, Bet | Queue):
            player.note_bet(by_panel=_is_on_panel(interaction))
