"""Where a message goes. The kinds are a table's channel, a player's DMs, and their private view of the channel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.messages.paced_rest import PacedRest
from bot.messages.tokens import Token
from bot.services.tasks import Tasks
from bot.views.screen import Screen

if TYPE_CHECKING:
    from bot.messages.synced import SyncedMessage


class Target:
    """A `SyncedMessage` asks its target how to write, and tells it what came of that."""

    ephemeral = False  # Only a token can reach an ephemeral message.

    def __init__(self, rest: PacedRest, tasks: Tasks, channel: int = 0) -> None:
        self.rest, self.tasks = rest, tasks
        self._channel = channel
        self._pictures = self._names = True

    @property
    def takes_pictures(self) -> bool:
        return self._pictures and self._names  # A picture may hold a name.

    @property
    def takes_names(self) -> bool:
        return self._names

    def drop_pictures(self) -> None:
        self._pictures = False

    def drop_names(self) -> None:
        self._names = False

    async def channel(self) -> int:
        return self._channel

    def token(self) -> Token | None:
        """The token that may post a new message here."""
        return None

    def is_ready_for(self, message: "SyncedMessage") -> bool:
        """Whether it may be posted yet."""
        return True

    def notifies(self, screen: Screen) -> bool:
        """Every other new message is silent."""
        return bool(screen.pings or screen.role)

    @contextmanager
    def posting(self, message: "SyncedMessage") -> Iterator[None]:
        """Surrounds each attempt to post it. Afterwards its `id` says whether that worked."""
        yield

    def removed(self, message: "SyncedMessage", message_id: int) -> None:
        """It no longer has that id."""

    def follow_up_hung(self) -> None:
        """A follow-up timed out, most likely waiting on a 429."""

    def refused(self, code: int) -> None:
        """Discord will not take a write, however often we try."""


class EphemeralTarget(Target):
    """A channel as only one person sees it. Their own token is the one way in."""

    ephemeral = True

    def __init__(self, rest: PacedRest, tasks: Tasks, public: Target | None = None) -> None:
        super().__init__(rest, tasks)
        self._public = public
        self._token: Token | None = None

    def move_under(self, public: Target) -> "EphemeralTarget":
        """In another channel it is a new target, as its token could post only in the old one."""
        if self._public and self._public._channel != public._channel:
            return EphemeralTarget(self.rest, self.tasks, public)
        self._public = public
        return self

    def offer_token(self, token: Token) -> None:
        self._token = token

    def token(self) -> Token | None:
        return self._token

    @property
    def takes_pictures(self) -> bool:
        return super().takes_pictures and (self._public is None or self._public.takes_pictures)

    def is_ready_for(self, message: "SyncedMessage") -> bool:
        return self._public is None or self._public.is_ready_for(message)

    async def channel(self) -> int:
        raise PermissionError("a private message never goes out to a channel")
