"""One table's messages: the table itself, what calls for a player below it, and each player's cards."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial

from discord import Interaction
from msgspec.structs import replace

from bot.language import in_use, speaking
from bot.messages.channel import BOARD, ChannelTarget
from bot.messages.dms import PANEL
from bot.messages.lobby_messages import LobbyMessages
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.pings import Pings
from bot.messages.player_messages import PlayerMessages
from bot.messages.private_hands import PrivateHands
from bot.messages.saved_ids import SINCE, SavedIds
from bot.messages.synced import OnToken, SyncedMessage
from bot.messages.tokens import Token
from bot.poker.hand.state import Hand
from bot.poker.people import is_computer
from bot.poker.table.moves import Ending
from bot.poker.table.state import PublicTable, Seat, Table, public
from bot.poker.tournament.state import Tournament
from bot.services.tasks import log_bug
from bot.store.discord_ids import Ids
from bot.views import notices, results
from bot.views import table as views
from bot.views.notices import Notices
from bot.views.screen import Screen
from bot.views.stats import summary

CHATTER = 5  # With this many messages below it, the table moves down at the next move.
MERGE_SECONDS = 2.5  # Computers' moves share an edit, as many as the table's line of recent moves can hold.
RETRY_SECONDS = 10


class TableMessages:
    def __init__(
        self, outlets: Outlets, table: Table, ids: Ids | None, on_lost: Callable[[], None], lobby: LobbyMessages | None
    ) -> None:
        """`ids` are the messages from before a restart, or None for a new table. Nothing is written until `show`."""
        self._may_have_strays, ids = ids is not None, ids or {}  # Until they are cleared, `SINCE` stays where it is.
        self._outlets, self._table = outlets, table
        self._saved = SavedIds(outlets.discord_ids, outlets.tasks, table.id, table.channel, ids)
        self._channel = ChannelTarget(outlets.rest, outlets.tasks, outlets.strays, table.channel, self._saved, on_lost)
        messages_of = lobby.messages_of if lobby else partial(PlayerMessages, outlets, self._channel, self._saved)
        self.hands = PrivateHands(self._channel, messages_of, table)
        self._set_board(self._channel.adopt(BOARD))
        self._pings = Pings(self._channel, [name for name in ids if not name.startswith((BOARD, SINCE, PANEL))])
        self._earlier: deque[SyncedMessage] = deque(maxlen=3)  # Boards from which a press may still arrive.
        self._drawn: PublicTable | None = None  # What the table's message was last given.
        self._drawn_at = 0.0
        self._previous: Hand | None = None  # The hand before the latest.
        self._retry: asyncio.TimerHandle | None = None  # Set while a view is failing.
        self._extended: deque[tuple[int, int]] = deque(maxlen=8)  # Who has had an extra clock, and in which hand.

    @property
    def is_broken(self) -> bool:
        return self._retry is not None

    @property
    def link(self) -> str:
        return self._channel.link(self._table.guild)

    def is_in(self, channel: int | None) -> bool:
        return self._table.channel == channel and not self._table.needs_thread

    async def posted(self) -> None:
        await self._board.idle()

    def show(
        self,
        table: Table,
        tournament: Tournament | None,
        urgency: Urgency = Urgency.TABLE,
        names: Mapping[int, str] = {},
    ) -> None:
        """A mistake in a view is logged and tried again, and the clock waits for it."""
        if table.number > self._table.number:
            self._previous = public(self._table).hand
        self._table, seen, failed = table, public(table, tournament), None
        try:
            self.hands.show(table, seen, self._previous)
        except Exception as error:
            failed = error
        try:
            with speaking(self._outlets.preferences.channel_language(table.guild, table.language)):
                self._show_public(seen, urgency, names)
        except Exception as error:
            failed = error
        if failed and not self._retry:
            log_bug(f"Table {table.id} could not be shown", failed)
        if self._retry:
            self._retry.cancel()
        retry = failed and not table.closed
        self._retry = (
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.show, table, tournament) if retry else None
        )

    def _show_public(self, table: PublicTable, urgency: Urgency, names: Mapping[int, str]) -> None:
        before, now = self._drawn, time.monotonic()
        retranslated = self._board.wanted and self._board.wanted.language != in_use.get()
        if table.needs_thread:
            self.forget()
            return
        if before and _between_computers(before, table) and now < self._drawn_at + MERGE_SECONDS:
            return
        if before and replace(table, ping_at=before.ping_at) == before and not (self.is_broken or retranslated):
            self._show_pings(table)  # Nothing else that is public has changed, as when a card is marked.
            return
        screen, actor = views.board(table, self._previous), self._actor()
        showdown = results.showdown(table.hand) if before and before.live and table.hand and table.hand.over else None
        played = before is not None and (before.number, _moves(before)) != (table.number, _moves(table))
        self._board.show(screen, urgency if urgency is Urgency.UPKEEP else self._urgency(actor))
        if played:
            self._board.start_timing()
        if before and played and self._is_buried(before, table):
            self._move_board()
        if actor and table.pings > (before.pings if before else 0):  # Discord has been seen to undo an update.
            self._repaint_for(actor)
        self._drawn, self._drawn_at = table, now
        if showdown:
            self._post_below(showdown)
        self._show_pings(table)
        if table.closed:
            self._close(table, names)

    def _actor(self) -> PlayerMessages | None:
        hand = self._table.live
        seat = self._table.seat(hand.actor.id) if hand else None
        return self.hands.get(seat.person.user) if seat else None

    def _repaint_for(self, actor: PlayerMessages) -> None:
        if actor.bets_by_panel:
            actor.repaint()
        else:
            self._board.repaint(Urgency.TURN)

    def _urgency(self, actor: PlayerMessages | None) -> Urgency:
        """The table's message matters most when its buttons are what the player to act is waiting for."""
        if self._table.hand and all(each.plays_by_dm and each.bets_by_panel for each in self.hands):
            return Urgency.UNWATCHED
        return Urgency.TURN if actor and not actor.bets_by_panel else Urgency.TABLE

    def _is_buried(self, before: PublicTable, table: PublicTable) -> bool:
        """A hand is dealt at the bottom, and stays near it. Nothing tells us what is below a first hand."""
        if table.number > before.number:
            return before.hand is None or self._channel.messages_below > 0
        return self._channel.messages_below >= CHATTER

    def _set_board(self, board: SyncedMessage) -> None:
        self._board = board
        self._channel.put_first(board)

    def _move_board(self) -> None:
        self._earlier.append(self._board)
        if (ids := [each.id for each in self._earlier if each.id]) and not self._may_have_strays:
            self._saved.note(SINCE, min(ids))
        self._set_board(self._board.repost())
        for player in self.hands:
            player.follow_table()

    def _post_below(self, screen: Screen) -> None:
        SyncedMessage(self._channel).show(screen, Urgency.TABLE)
        self._channel.note_message_below()

    def _show_pings(self, table: PublicTable) -> None:
        """Each goes where its player last played."""
        in_channel = notices.summons(table) | notices.seats_held(table)
        for seat in table.people:
            if player := self.hands.get(seat.person.user):
                by_dm = player.takes_dm_pings
                with speaking(player.language) if by_dm else nullcontext():
                    due = notices.about_seat(table, seat, with_buttons=not by_dm)
                    due |= self._pings_for(table, seat, player.is_reachable)
                player.show_pings(due if by_dm else {})
                in_channel |= {} if by_dm else due | notices.arrival(table, seat)
        self._pings.show(in_channel)

    def _pings_for(self, table: PublicTable, seat: Seat, reachable: bool) -> Notices:
        due: Notices = {}
        hand, wanted = table.live, self._outlets.preferences[seat.person.user].ping
        if hand and table.pings and hand.actor.id == seat.person.id and (wanted or not reachable):
            due |= notices.turn(table, hand, seat.person.user, reachable)
        if wanted and table.rules.slow:
            last = self._previous if hand else table.hand
            if last and last.position(seat.person.id) is not None and not (hand and _has_moved(hand, seat)):
                due |= notices.result(table, last, seat)
            if seat.person.id == table.host:
                due |= notices.newcomers(table, seat)
        return due

    def _close(self, table: PublicTable, names: Mapping[int, str]) -> None:
        in_thread = table.tournament and table.tournament.in_threads  # Its lobby has the last word.
        if table.played and table.closed is not Ending.CHANNEL_LOST and not in_thread:
            self._post_below(summary(table, names))
        self._outlets.tasks.start(self._forget_when_shown())

    async def _forget_when_shown(self) -> None:
        for message in (self._board, *self._earlier, *self._pings.messages):
            await message.idle()
        self.forget()

    def forget(self) -> None:
        """Its public messages have their last screens, or can no longer be reached."""
        if self._board.id:
            self._outlets.strays.release(self._board.id)
        self._saved.forget_all()

    async def search_for_strays(self) -> None:
        """A crash between posting a message and saving its id leaves one that only the channel knows of."""
        await self._outlets.strays.search(self._table.channel, self._saved.get(SINCE) or self._table.id)
        self._may_have_strays = False

    def answer(self, interaction: Interaction, then: OnToken | None = None) -> None:
        """In place for a press on one of our messages, and otherwise afresh at the bottom."""
        user = interaction.user.id

        def answered(token: Token) -> None:
            self._channel.offer_token(token)
            if player := self.hands.get(user):
                player.offer_token(token)
            if then:
                then(token)

        message = self._pressed(interaction)
        if message is None and self._board.exists:
            self._move_board()
        (message or self._board).answer(interaction, answered)

    def _pressed(self, interaction: Interaction) -> SyncedMessage | None:
        if interaction.message is None:
            return None
        for message in (self._board, *self._earlier, *self._pings.messages):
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

    def note_message_below(self) -> None:
        self._channel.note_message_below()

    def note_answer(self) -> None:
        """A private answer buries the table for one person, so the next hand is dealt below it."""
        if not self._channel.messages_below:
            self._channel.note_message_below()

    def note_deleted(self, messages: set[int]) -> None:
        if self._board.id in messages:
            self._board.on_deleted()

    def check_channel(self) -> None:
        """Write with the bot's own token, which finds out whether the channel is still there."""
        self._board.repaint(as_bot=True)

    def claim_time_owed(self) -> float:
        """The seconds of this turn that the player to act lost to us. It is asked before they are timed out.

        A table that is late is waited for. A panel that is late earns one extra clock in a hand, and no more.
        """
        actor, hand = self._actor(), self._table.live
        if self.is_broken:
            return math.inf
        if not (actor and hand):
            return 0
        if not (actor.bets_by_panel and actor.is_reachable) and (delay := self._board.claim_delay()):
            return delay
        if (hand.actor.id, hand.number) not in self._extended and actor.is_late:
            self._extended.append((hand.actor.id, hand.number))
            return math.inf
        return 0


def _moves(table: Table) -> int:
    return len(table.hand.log) if table.hand else 0


def _has_moved(hand: Hand, seat: Seat) -> bool:
    return any(
        event.player == seat.person.id and event.verb not in ("ante", "small blind", "big blind") for event in hand.log
    )


def _between_computers(before: Table, after: Table) -> bool:
    was, hand = before.live, after.live
    return bool(was and hand and was.log != hand.log and is_computer(was.actor.id) and is_computer(hand.actor.id))
