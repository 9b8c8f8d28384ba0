"""A table's channel, where everyone can look, as the target of its public messages."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.messages import failures
from bot.messages.paced_rest import PacedRest
from bot.messages.saved_ids import SavedIds
from bot.messages.strays import Strays
from bot.messages.synced import SyncedMessage
from bot.messages.target import Target
from bot.messages.tokens import Token
from bot.services.tasks import Tasks

log = logging.getLogger(__name__)

BOARD = "board"  # The name of the table's own message.
FOLLOW_UP_REST_SECONDS = 60


class ChannelTarget(Target):
    def __init__(
        self, rest: PacedRest, tasks: Tasks, strays: Strays, channel: int, saved: SavedIds, on_lost: Callable[[], None]
    ) -> None:
        super().__init__(rest, tasks, channel)
        self._strays, self._saved, self._on_lost = strays, saved, on_lost
        self._token: Token | None = None
        self._follow_ups_from = 0.0
        self._board: SyncedMessage | None = None
        self.messages_below = 0  # Chat and messages of ours that stay, since the table was posted.
        self._below: set[SyncedMessage] = set()  # They wait for the table to be posted.

    def adopt(self, name: str) -> SyncedMessage:
        """The message that had this name before a restart, or else a new one."""
        if message_id := self._saved.get(name):
            self._strays.claim(message_id)
        return SyncedMessage(self, message_id, name=name)

    def put_first(self, board: SyncedMessage) -> None:
        """Everything else that is new goes below this."""
        self._board, self.messages_below = board, 0

    def link(self, guild: int) -> str:
        """To the first message, or until that is posted, to the channel."""
        message = self._board and self._board.id
        return f"https://discord.com/channels/{guild}/{self._channel}/{message}" if message else f"<#{self._channel}>"

    def note_message_below(self) -> None:
        self.messages_below += 1

    def offer_token(self, token: Token) -> None:
        """Only one whose first answer was public: a follow-up to a private answer shows a broken header."""
        self._token = token

    def token(self) -> Token | None:
        return self._token if time.monotonic() >= self._follow_ups_from else None

    def follow_up_hung(self) -> None:
        self._follow_ups_from = time.monotonic() + FOLLOW_UP_REST_SECONDS

    def is_ready_for(self, message: SyncedMessage) -> bool:
        if message.name == BOARD or self._board is None or self._board.id is not None:
            return True
        self._below.add(message)
        return False

    @contextmanager
    def posting(self, message: SyncedMessage) -> Iterator[None]:
        with self._strays.posting(self._channel):
            yield
            if message.id:
                self._posted(message, message.id)

    def _posted(self, message: SyncedMessage, message_id: int) -> None:
        if message.name and (message.name != BOARD or message is self._board):
            self._strays.claim(message_id)
            self._saved.keep(message.name, message_id)
        if message is self._board:
            below, self._below = self._below, set()
            for waiting in below:
                waiting.wake()

    def removed(self, message: SyncedMessage, message_id: int) -> None:
        self._strays.release(message_id)
        self._saved.drop(message.name, message_id)

    def refused(self, code: int) -> None:
        if code in failures.CHANNEL_LOST:
            self._on_lost()
        else:
            log.warning("Discord refused a message in channel %s with code %s", self._channel, code)
