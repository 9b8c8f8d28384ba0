"""One table's messages: the table itself, what calls for a player below it, and each player's cards."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Mapping

from discord import Interaction

from bot.messages.channel import BOARD, ChannelTarget
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.private_hands import PrivateHands
from bot.messages.saved_ids import SavedIds
from bot.messages.synced import OnToken, SyncedMessage
from bot.messages.tokens import Token
from bot.poker.people import is_computer
from bot.poker.table.moves import Ending
from bot.poker.table.state import PublicTable, Table, public
from bot.services.tasks import log_bug
from bot.store.addresses import Ids
from bot.views import table as views
from bot.views.notices import notices, turn_ping
from bot.views.screen import Screen
from bot.views.showdown import showdown
from bot.views.stats import summary

CHATTER = 5  # With this many messages below it, the table moves down at the next move.
MERGE_SECONDS = 2.5  # Computers' moves share an edit, as many as the table's line of recent moves can hold.
RETRY_SECONDS = 10
SINCE = "since"  # Saved beside the messages' ids: no stray can be older than this.


class TableMessages:
    def __init__(self, outlets: Outlets, table: Table, ids: Ids, on_lost: Callable[[], None]) -> None:
        """`ids` are the messages from before a restart. Nothing is written until `show`."""
        self._outlets, self._table = outlets, table
        self._saved = SavedIds(outlets.addresses, outlets.tasks, table.id, table.channel, ids)
        self._channel = ChannelTarget(outlets.rest, outlets.tasks, outlets.strays, table.channel, self._saved, on_lost)
        self.hands = PrivateHands(outlets, self._channel, self._saved, table)
        self._set_board(self._channel.adopt(BOARD))
        self._notices = {name: self._channel.adopt(name) for name in ids if not name.startswith((BOARD, SINCE, "dm:"))}
        self._earlier: deque[SyncedMessage] = deque(maxlen=4)  # A press may still arrive from these.
        self._drawn: PublicTable | None = None  # What the table's message was last given.
        self._drawn_at = 0.0
        self._retry: asyncio.TimerHandle | None = None  # Set while a view is failing.
        self._extended: deque[tuple[int, int]] = deque(maxlen=8)  # Who has had an extra clock, and in which hand.
        self._searching = False

    @property
    def is_broken(self) -> bool:
        return self._retry is not None

    def show(self, table: Table, urgency: Urgency = Urgency.TABLE, names: Mapping[int, str] = {}) -> None:
        """A mistake in a view is logged and tried again, and the clock waits for it."""
        self._table, seen, failed = table, public(table), None
        try:
            self.hands.show(table, seen)
        except Exception as error:
            failed = error
        try:
            self._show_public(seen, urgency, names)
        except Exception as error:
            failed = error
        if failed and not self._retry:
            log_bug(f"Table {table.id} could not be shown", failed)
        if self._retry:
            self._retry.cancel()
        retry = failed and not table.closed
        self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self.show, table) if retry else None

    def _show_public(self, table: PublicTable, urgency: Urgency, names: Mapping[int, str]) -> None:
        before, now = self._drawn, time.monotonic()
        if before and _between_computers(before, table) and now < self._drawn_at + MERGE_SECONDS:
            return
        screen, moved = views.board(table), before and before.hand != table.hand
        if before and before.hand and table.number > before.number:
            self._leave_behind(views.result(before))
        changed = screen != self._board.wanted
        self._board.show(screen, urgency)
        if moved and changed and self._chatter >= CHATTER:
            self._move_board()
        if moved and changed:
            self._board.take_delay()
        if table.pinged and not (before and before.pinged):
            self._board.repaint(Urgency.TURN)  # Discord has been seen to undo an update.
        self._drawn, self._drawn_at = table, now
        if before and before.live and not table.live and (picture := showdown(table)):
            SyncedMessage(self._channel).show(picture)
        self._show_notices(table)
        if table.closed:
            self._close(table, names)

    def _set_board(self, board: SyncedMessage) -> None:
        self._board, self._chatter = board, 0
        self._channel.put_first(board)

    def _move_board(self) -> None:
        self._retire(self._board)
        self._set_board(self._board.moved())

    def _leave_behind(self, result: Screen) -> None:
        """The last hand's message keeps its result, and the next hand gets a new one."""
        self._board.show(result)
        self._retire(self._board)
        if self._board.id:
            self._outlets.strays.release(self._board.id)
        self._set_board(SyncedMessage(self._channel, name=BOARD))

    def _retire(self, message: SyncedMessage) -> None:
        self._earlier.append(message)
        if message.name == BOARD and message.id and not self._searching:
            self._saved.note(SINCE, min(each.id for each in self._earlier if each.id))

    def _show_notices(self, table: PublicTable) -> None:
        due = notices(table)
        if (hand := table.live) and table.pinged and (seat := table.seat(hand.actor.id)):
            user, name = seat.person.user, f"ping:{hand.number}:{len(hand.log)}"
            has_cards = self.hands.has_cards(user)
            if self._outlets.preferences[user].ping or not has_cards:
                due[name] = turn_ping(table, user, has_cards)
        for name in self._notices.keys() - due.keys():
            self._notices[name].show(None)
            self._retire(self._notices.pop(name))
        for name, screen in due.items():
            if name not in self._notices:
                self._notices[name] = self._channel.adopt(name)
            self._notices[name].show(screen, Urgency.TURN)

    def _close(self, table: PublicTable, names: Mapping[int, str]) -> None:
        if table.played and table.closed is not Ending.CHANNEL_LOST:
            SyncedMessage(self._channel).show(summary(table, names))
        self._outlets.tasks.start(self._forget_when_shown())

    async def _forget_when_shown(self) -> None:
        for message in (self._board, *self._earlier):
            await message.idle()
        if self._board.id:
            self._outlets.strays.release(self._board.id)
        self._saved.forget_all()

    async def search_for_strays(self) -> None:
        """A crash between posting a message and saving its id leaves one that only the channel knows of."""
        self._searching = True
        await self._outlets.strays.search(self._table.channel, self._saved.get(SINCE) or self._table.id)
        self._searching = False

    def answer_with_table(self, interaction: Interaction, then: OnToken | None = None) -> None:
        """In place for a press on one of our messages, and otherwise afresh at the bottom."""
        user = interaction.user.id

        def answered(token: Token) -> None:
            self._channel.offer_token(token)
            self.hands.offer_token(user, token)
            if then:
                then(token)

        message = self._pressed(interaction)
        if message is None and self._board.exists:
            self._move_board()
        (message or self._board).answer(interaction, answered)

    def _pressed(self, interaction: Interaction) -> SyncedMessage | None:
        if interaction.message is None:
            return None
        for message in (self._board, *self._earlier, *self._notices.values()):
            if message.id == interaction.message.id:
                return message
        # They may have seen the table before we heard its id.
        return self._board if self._board.id is None and self._board.exists else None

    def repaint_pressed(self, interaction: Interaction) -> None:
        if message := self._pressed(interaction):
            message.repaint()

    def note_permissions(self, interaction: Interaction) -> None:
        if interaction.channel_id == self._table.channel and not interaction.app_permissions.attach_files:
            self._channel.drop_pictures()

    def note_chat(self) -> None:
        self._chatter += 1

    def note_deleted(self, messages: set[int]) -> None:
        if self._board.id in messages:
            self._board.deleted()

    def check_channel(self) -> None:
        """Write with the bot's own token, which finds out whether the channel is still there."""
        self._board.repaint(as_bot=True)

    def time_owed(self) -> float:
        """The seconds of this turn that the player to act lost to us. It is asked before they are timed out."""
        table, hand = self._table, self._table.live
        if self.is_broken:
            return math.inf
        if delay := self._board.take_delay():
            return delay
        seat = table.seat(hand.actor.id) if hand else None
        if seat and not self.hands.has_cards(seat.person.user) and (seat.person.id, table.number) not in self._extended:
            self._extended.append((seat.person.id, table.number))
            return math.inf
        return 0


def _between_computers(before: Table, after: Table) -> bool:
    was, hand = before.live, after.live
    return bool(was and hand and was.log != hand.log and is_computer(was.actor.id) and is_computer(hand.actor.id))
