"""One table's messages in its channel."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from discord import Interaction

from bot.delivery.hands import Hands
from bot.delivery.places import Channel
from bot.delivery.post import Post
from bot.delivery.tokens import Token, TokenFailed
from bot.delivery.wire import Wire
from bot.poker.people import is_computer
from bot.poker.table.state import PublicTable, Table, public
from bot.store.addresses import Ids
from bot.store.preferences import PreferenceCache
from bot.views import table as views
from bot.views.nameless import nameless
from bot.views.notices import notices
from bot.views.screen import Screen
from bot.views.showdown import showdown

CHATTER = 5  # With this many messages below it, the table moves down at the next move.
MERGE_SECONDS = 2.5  # Computers' moves share an edit, as many as the table's line of recent moves can hold.


def _between_computers(before: Table, after: Table) -> bool:
    was, hand = before.live, after.live
    return bool(was and hand and was.log != hand.log and is_computer(was.actor.id) and is_computer(hand.actor.id))


class Stage:
    def __init__(
        self,
        wire: Wire,
        table: Table,
        tastes: PreferenceCache,
        on_posted: Callable[[], None],
        on_lost: Callable[[], None],
    ) -> None:
        self.table = table
        self.chatter = 0
        self.unsearched: int | None = None  # After a restart, where the search for stray copies is to begin.
        self._drawn_at = 0.0
        self._channel = Channel(wire, table.channel, self._posted, on_lost, self._drop_names)
        self._tastes, self._on_posted = tastes, on_posted
        self._retired: deque[Post] = deque(maxlen=6)  # A press may still arrive from these.
        self._notices: dict[str, Post] = {}
        self._nameless = False
        self.hands = Hands(self._channel, table, tastes, on_posted)

    @property
    def board(self) -> Post:
        return self._channel.board

    def ids(self) -> Ids:
        """What a restart needs. Any copy of the table that it might find is no older than "since"."""
        posts = {"board": self.board, **self._notices, **self.hands.dms}
        unsettled = [post.message for post in self._retired if post.behind]
        since = min(filter(None, [self.unsearched, self.board.message, *unsettled]), default=self.table.id)
        return {"since": since} | {key: post.message for key, post in posts.items() if post.message}

    def resume(self, ids: Ids) -> None:
        """Take up the messages from before a restart, without writing to those that exist."""
        self.unsearched = ids.pop("since", self.table.id)
        self._channel.known.extend(message for key, message in ids.items() if not key.startswith("dm:"))
        self.board.message = ids.get("board")
        self.board.wanted = self.board.shown = views.board(public(self.table))
        for key, message in ids.items():
            if not key.startswith(("board", "dm:")):
                self._notices[key] = Post(self._channel, message)
        self.hands.show(self.table, ids)

    def repaint(self, table: Table) -> None:
        """Rewrite whatever a crash or an outage may have left behind."""
        self.board.shown = None
        self.show(table)
        self.hands.repaint()

    def show(self, table: Table) -> None:
        before, self.table = self.table, table
        now = time.monotonic()
        if not _between_computers(before, table) or now >= self._drawn_at + MERGE_SECONDS:
            self._drawn_at = now
            self._show_board(before, table)
            self._show_notices()
        self.hands.show(table, {})

    def _show_board(self, before: Table, table: Table) -> None:
        screen = views.board(self._public(table))
        if before.hand and table.number > before.number:
            self._new_board(leaving=views.result(self._public(before)))
        elif self.chatter >= CHATTER and screen != self.board.wanted and table.hand is not before.hand:
            self._new_board(leaving=None)
        self.board.show(screen)
        if before.live and not table.live and (picture := showdown(public(table))):
            self.announce(picture)

    def _public(self, table: Table) -> PublicTable:
        return nameless(public(table)) if self._nameless else public(table)

    def _drop_names(self) -> None:
        """AutoMod blocked the table, and the only words in it that people chose are their names."""
        if not self._nameless:
            self._nameless = True
            self.show(self.table)

    def announce(self, screen: Screen) -> None:
        """Post it once, below the table."""
        self._retire(Post(self._channel), screen)

    def _new_board(self, leaving: Screen | None) -> None:
        self._retire(self.board, leaving)
        self._channel.board, self.chatter = Post(self._channel), 0

    def _retire(self, post: Post, leaving: Screen | None) -> None:
        post.show(leaving)
        self._retired.append(post)

    def _show_notices(self) -> None:
        due = notices(public(self.table), self._tastes)
        for key in self._notices.keys() - due.keys():
            self._retire(self._notices.pop(key), None)
            self._on_posted()  # Or a restart would try to delete it again.
        for key, screen in due.items():
            self._notices.setdefault(key, Post(self._channel)).show(screen)

    def _posted(self, post: Post) -> None:
        self._on_posted()
        self._channel.known.append(post.message or 0)
        self._sweep()
        if post is self.board:
            for waiting in (*self._retired, *self._notices.values(), *self.hands.panels):
                waiting.wake()

    def saw(self, message: int) -> None:
        """The gateway echoes what we post, which reveals a copy whose reply was lost."""
        self._channel.strays.add(message)
        self._sweep()

    def _sweep(self) -> None:
        strays = self._channel.strays
        if not any(post.posting for post in (self.board, *self._retired, *self._notices.values())):
            for message in strays - set(self._channel.known):
                self._retire(Post(self._channel, message), None)
            strays.clear()

    async def answer(self, interaction: Interaction) -> None:
        """Answer with the table: in place for a press, and afresh at the bottom for a command."""
        token = Token(interaction)
        post = self.recognise(interaction.message.id) if interaction.message else None
        if post and (post.wanted or self.board.message or self.board.writing):
            await post.answer(token)
        else:
            if self.board.message or self.board.writing:
                screen = self.board.wanted
                self._new_board(leaving=None)
                self.board.show(screen)
            await self.board.begin(token)
        if token.alive:
            self._channel.speaker = token
        self.hands.lend(interaction, token)

    def recognise(self, message: int) -> Post | None:
        """The post behind a pressed message. A copy of the table that we lost track of is deleted."""
        for post in (self.board, *self._retired, *self._notices.values()):
            if message in (post.message, post.removed):
                return post
        if self.board.message is None and self.board.writing:  # They saw it before we heard its id.
            return self.board
        self._retire(Post(self._channel, message), None)
        return None

    async def tell(self, interaction: Interaction, screen: Screen) -> None:
        token = Token(interaction)
        with suppress(TokenFailed):
            await token.reply(screen)
        self.hands.lend(interaction, token)
