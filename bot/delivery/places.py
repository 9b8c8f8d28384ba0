"""The three places that a table's messages go."""

import logging
from collections import deque
from collections.abc import Callable

from bot.delivery.post import Post
from bot.delivery.tokens import Token
from bot.delivery.wire import Wire

log = logging.getLogger(__name__)

# The channel or the server is gone, we may not see or write there, or the thread is locked.
LOST = {10003, 10004, 50001, 50013, 160005}
NO_DMS = {50007, 50278}
BLOCKED = {200000, 240000}  # By AutoMod, or by the filter for links.


class Channel:
    """A table's channel, where everyone can look."""

    private = silent = False
    pictures = True

    def __init__(
        self,
        wire: Wire,
        channel: int,
        on_posted: Callable[[Post], None],
        on_lost: Callable[[], None],
        on_blocked: Callable[[], None],
    ) -> None:
        self.wire = wire
        self.board = Post(self)
        self.speaker: Token | None = None  # The newest token whose answer was public.
        self.known: deque[int] = deque(maxlen=16)  # The ids of the latest posts.
        self.strays: set[int] = set()  # Our messages here that no post is keeping up.
        self.posted, self._on_lost, self._on_blocked = on_posted, on_lost, on_blocked
        self._channel = channel

    def poster(self) -> Token | None:
        return self.speaker

    def ready_for(self, post: Post) -> bool:
        """Everything else goes below the table."""
        return post is self.board or self.board.message is not None

    async def channel(self) -> int:
        return self._channel

    def abandoned(self, message: int) -> None:
        self.strays.add(message)
        if message in self.known:
            self.known.remove(message)

    def refused(self, code: int) -> None:
        if code in LOST:
            self._on_lost()
        elif code in BLOCKED:
            self._on_blocked()
        else:
            log.warning("Discord refused a message in channel %s with code %s", self._channel, code)


class Inbox:
    """One player's DMs."""

    private, pictures = False, True

    def __init__(self, wire: Wire, user: int, on_posted: Callable[[], None], on_closed: Callable[[], None]) -> None:
        self.wire = wire
        self.silent = False  # Only the first DM from a table notifies.
        self.closed = False  # For this hand.
        self.barred = False  # For good: they take no DMs from us.
        self._user, self._on_posted, self._on_closed = user, on_posted, on_closed
        self._channel: int | None = None

    def poster(self) -> None:
        return None

    def ready_for(self, post: Post) -> bool:
        return not self.closed

    async def channel(self) -> int:
        self._channel = self._channel or await self.wire.dm_channel(self._user)
        return self._channel

    def posted(self, post: Post) -> None:
        self.silent = True
        self._on_posted()

    def abandoned(self, message: int) -> None:
        Post(self, message).wake()

    def refused(self, code: int) -> None:
        self.closed, self.barred = True, code in NO_DMS
        if code in LOST:  # The stored channel belongs to another bot's account.
            self._channel = None
            self.wire.tasks.start(self.wire.keep_dm_channel(self._user, None))
        self._on_closed()


class Aside:
    """A channel as only one person sees it. Their own token is the one way in."""

    private, silent, pictures = True, False, True

    def __init__(self, wire: Wire, public: Channel | None = None) -> None:
        self.wire = wire
        self.token: Token | None = None  # Their newest from this channel.
        self._public = public

    def poster(self) -> Token | None:
        return self.token

    def ready_for(self, post: Post) -> bool:
        return self._public is None or self._public.ready_for(post)

    async def channel(self) -> int:
        raise PermissionError("a private panel never goes out as a channel message")

    def posted(self, post: Post) -> None:
        pass

    def abandoned(self, message: int) -> None:
        pass

    def refused(self, code: int) -> None:
        pass
