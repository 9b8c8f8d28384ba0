"""All the messages of one table."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import Interaction

from bot.delivery.guest import Guest
from bot.delivery.places import Channel
from bot.delivery.post import Post
from bot.delivery.tokens import Token, TokenFailed
from bot.delivery.wire import Wire
from bot.poker.cards import Cards
from bot.poker.moves import is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import Table, public
from bot.store.addresses import Ids
from bot.store.preferences import Tastes
from bot.views import table as views
from bot.views.hand import panel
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
        self, wire: Wire, table: Table, tastes: Tastes, on_posted: Callable[[], None], on_lost: Callable[[], None]
    ) -> None:
        self.table = table
        self.chatter = 0
        self._drawn_at = 0.0
        self._channel = Channel(wire, table.channel, self._posted, on_lost)
        self._tastes, self._on_posted = tastes, on_posted
        self._retired: deque[Post] = deque(maxlen=6)  # A press may still arrive from these.
        self._notices: dict[str, Post] = {}
        self._guests: dict[int, Guest] = {}

    @property
    def board(self) -> Post:
        return self._channel.board

    def ids(self) -> Ids:
        posts = {"board": self.board, **self._notices}
        posts |= {f"dm:{user}:{guest.hand}": guest.dm for user, guest in self._guests.items()}
        return {key: post.message for key, post in posts.items() if post.message}

    def resume(self, ids: Ids) -> None:
        """Take up the messages from before a restart, without writing to those that exist."""
        self.board.message = ids.get("board")
        self.board.wanted = self.board.shown = views.board(public(self.table))
        for key, message in ids.items():
            if not key.startswith(("board", "dm:")):
                self._notices[key] = Post(self._channel, message)
        self._show_hands(ids)

    def repaint(self, table: Table) -> None:
        """Rewrite whatever a crash or an outage may have left behind."""
        self.board.shown = None
        self.show(table)
        for seat in table.people:
            if table.live and (holding := table.holding(seat.person.id)) and holding.fresh:
                self._guest(seat.person.user).dm.repaint()

    def show(self, table: Table) -> None:
        before, self.table = self.table, table
        now = discord.utils.utcnow().timestamp()
        if _between_computers(before, table) and now < self._drawn_at + MERGE_SECONDS:
            return self._show_hands({})
        self._drawn_at = now
        screen = views.board(public(table), void=before.live if table.hand is None else None)
        if before.hand and table.number > before.number:
            self._new_board(leaving=views.result(public(before)))
        elif self.chatter >= CHATTER and screen != self.board.wanted and table.hand is not before.hand:
            self._new_board(leaving=None)
        self.board.show(screen)
        if before.live and not table.live and (picture := showdown(public(table))):
            self.announce(picture)
        self._show_notices(now)
        return self._show_hands({})

    def announce(self, screen: Screen) -> None:
        """Post it once, below the table."""
        self._retire(Post(self._channel), screen)

    def _new_board(self, leaving: Screen | None) -> None:
        self._retire(self.board, leaving)
        self._channel.board, self.chatter = Post(self._channel), 0

    def _retire(self, post: Post, leaving: Screen | None) -> None:
        post.show(leaving)
        self._retired.append(post)

    def _show_notices(self, now: float) -> None:
        due = notices(public(self.table), now, self._tastes)
        for key in self._notices.keys() - due.keys():
            self._retire(self._notices.pop(key), None)
        for key, screen in due.items():
            post = self._notices.setdefault(key, Post(self._channel))
            if post.wanted is None:
                post.show(screen)

    def _show_hands(self, ids: Ids) -> None:
        table, seen = self.table, public(self.table)
        users = {seat.person.id: seat.person.user for seat in table.people}
        away = {seat.person.user for seat in table.seats if table.tournament and not seat.present}
        for user in self._guests.keys() - users.values():
            self._guests.pop(user).leave()
        if hand := table.hand:
            for player, holding in zip(hand.players, hand.secrets.holdings, strict=True):
                if user := users.get(player.id, 0):
                    guest = self._guest(user)
                    if guest.hand == hand.number or (table.contesting(player.id) and user not in away):
                        guest.see(seen, player, holding, ids.get(f"dm:{user}:{hand.number}"))

    def _guest(self, user: int) -> Guest:
        if user not in self._guests:
            self._guests[user] = Guest(self._channel, user, self._tastes, self._on_posted)
        return self._guests[user]

    def _posted(self, post: Post) -> None:
        self._on_posted()
        self._channel.known.append(post.message or 0)
        self._sweep()
        if post is self.board:
            for waiting in (*self._retired, *self._notices.values(), *(guest.panel for guest in self._guests.values())):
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

    def _lend(self, interaction: Interaction, token: Token) -> None:
        if interaction.channel_id == self.table.channel:
            self._channel.pictures &= interaction.app_permissions.attach_files
            if self.table.seat_of(interaction.user.id):
                self._guest(interaction.user.id).lend(token)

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
        self._lend(interaction, token)

    def recognise(self, message: int) -> Post | None:
        """The post behind a pressed message. A copy of the table that we lost track of is deleted."""
        for post in (self.board, *self._retired, *self._notices.values()):
            if message in (post.message, post.removed):
                return post
        if self.board.message is None and self.board.writing:  # They saw it before we heard its id.
            return self.board
        self._retire(Post(self._channel, message), None)
        return None

    def cards_of(self, user: int) -> Cards:
        seat = self.table.seat_of(user)
        holding = self.table.holding(seat.person.id) if seat and self.table.live else None
        return holding.cards if holding else ()

    async def tell(self, interaction: Interaction, screen: Screen) -> None:
        token = Token(interaction)
        with suppress(TokenFailed):
            await token.reply(screen)
        self._lend(interaction, token)

    async def open_panel(self, interaction: Interaction, note: str | None = None) -> None:
        table, token = self.table, Token(interaction)
        seat = table.seat_of(interaction.user.id)
        if seat is None:
            raise Refusal("You're not at this table. Press Join to sit down.")
        position = table.hand.position(seat.person.id) if table.hand else None
        if table.hand is None or position is None:
            raise Refusal("You have no cards yet. You'll be dealt into the next hand.")
        screen = panel(public(table), table.hand.players[position], table.hand.secrets.holdings[position])
        await self._guest(interaction.user.id).open_panel(token, screen, note)
        self._lend(interaction, token)

    async def answer_picker(self, interaction: Interaction) -> None:
        assert interaction.message is not None
        token = Token(interaction)
        await self._guest(interaction.user.id).answer(token, interaction.message.id, interaction.guild_id is None)
        self._lend(interaction, token)
