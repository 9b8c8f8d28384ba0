"""Getting one player their cards: by DM, and privately in the channel."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from bot.delivery.places import Aside, Channel, Inbox
from bot.delivery.post import Post
from bot.delivery.tokens import Token
from bot.poker.hand import Holding, Player
from bot.poker.table import Public
from bot.store.preferences import Tastes
from bot.views.hand import panel
from bot.views.screen import Screen

DM_PATIENCE_SECONDS = 2
DMS_CLOSED = "I can't DM you, so your cards will appear here. **My cards** shows them at any time."
DM_DELAYED = "Your DM is delayed, so here are your cards."


class Guest:
    def __init__(self, public: Channel, user: int, tastes: Tastes, on_posted: Callable[[], None]) -> None:
        self.hand = 0
        self._user, self._tastes, self._on_posted = user, tastes, on_posted
        self._inbox = Inbox(public.wire, user, self._dm_arrived, lambda: self._offer_panel(DMS_CLOSED))
        self._public = public
        self._aside = Aside(public.wire, public)
        self.dm, self.panel = Post(self._inbox), Post(self._aside)
        self._screen: Screen | None = None
        self._holding: Holding | None = None
        self._drew = False
        self._uses_panel = False  # Until they next use a DM.
        self._busy = False  # This hand's panel stands in for a late DM, so it goes without a picture.
        self._note: str | None = None
        self._told: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def see(self, table: Public, player: Player, holding: Holding, sent: int | None = None) -> None:
        """Keep up with their hand. `sent` is the DM that showed it before a restart."""
        if holding is self._holding:
            return
        drew, self._drew = self._drew, player.drew is not None
        self._holding, self._screen = holding, self._to_taste(panel(table, player, holding))
        if table.number != self.hand:
            self._deal(table, sent)
            return
        worth_a_call = self._drew != drew or self.dm.editor or self.dm.message is None  # A mark is not.
        if self.dm.wanted and worth_a_call:
            self.dm.show(self._screen)
        if self.panel.wanted:
            self._show_panel()

    def _deal(self, table: Public, sent: int | None) -> None:
        self.leave()
        self.hand, self._note, self._busy = table.number, None, False
        self.dm = Post(self._inbox, sent, nonce=f"{hash((table.id, table.number, self._user)):x}")
        by_dm = self._tastes[self._user].dms
        if sent:
            self.dm.wanted = self.dm.shown = self._screen
            self._inbox.silent = True
        elif by_dm:
            self.dm.show(self._screen)
        if self._inbox.closed or self._uses_panel or not by_dm:
            self._show_panel()
        elif not sent:
            self._timer = asyncio.get_running_loop().call_later(DM_PATIENCE_SECONDS, self._offer_panel, DM_DELAYED)

    def leave(self) -> None:
        """They are done with this hand. Its DM stays, unless it has yet to go out."""
        self._stop_timer()
        if self.dm.message is None and not self.dm.writing:
            self.dm.show(None)
        self.panel.show(None)
        self.panel = Post(self._aside)

    def lend(self, token: Token) -> None:
        """They have been answered in the table's channel, so `token` can carry a panel to them."""
        if token.alive:
            self._aside.token = token
            self.panel.wake()

    async def open_panel(self, token: Token, screen: Screen, note: str | None) -> None:
        unseen, self._busy = self.panel.message is None, False
        self.panel.show(None)
        self.panel, self._screen, self._uses_panel = Post(self._aside), self._to_taste(screen), True
        self._note = note or (self._note if unseen else None)
        self._show_panel()
        await self.panel.begin(token)

    async def answer(self, press: Token, pressed: int, in_dm: bool) -> None:
        """Redraw the picker that they pressed."""
        self._uses_panel = not in_dm
        post = self.dm if in_dm else self.panel
        if post.message != pressed and not post.writing:  # We lost track of it in a restart.
            if not in_dm:
                post.show(None)
            post = Post(self._inbox if in_dm else self._aside, pressed)
            self.dm, self.panel = (post, self.panel) if in_dm else (self.dm, post)
        if in_dm:
            post.show(self._screen)
        else:
            self._note = None
            self._show_panel()
        await post.answer(press)

    def _to_taste(self, screen: Screen) -> Screen:
        return screen if self._tastes[self._user].pictures else screen.text_only

    def _dm_arrived(self) -> None:
        self._stop_timer()
        self._on_posted()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _offer_panel(self, why: str) -> None:
        self._stop_timer()
        if not self.panel.wanted:
            self._note, self._busy = None if why in self._told else why, why == DM_DELAYED
            self._show_panel()

    def _show_panel(self) -> None:
        screen = self._screen
        if screen and self._note:
            self._told.add(self._note)
            screen = replace(screen, blocks=[*screen.blocks, f"-# {self._note}"])
        self.panel.show(screen.text_only if screen and (self._busy or not self._public.pictures) else screen)
