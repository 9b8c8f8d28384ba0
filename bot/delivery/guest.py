"""Getting one player their cards: by DM, and privately in the channel."""

import asyncio
import hashlib
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.delivery.places import Aside, Channel, Inbox
from bot.delivery.post import Post
from bot.delivery.tokens import Token
from bot.language import N_, _
from bot.poker.hand.state import Holding, Player
from bot.poker.table.state import PublicTable
from bot.store.preferences import PreferenceCache
from bot.views.hand import panel
from bot.views.screen import Screen

DM_PATIENCE_SECONDS = 2
DMS_CLOSED = N_("I can't DM you, so your cards will appear here. **My cards** shows them at any time.")
DM_DELAYED = N_("Your DM is delayed, so here are your cards.")


class Sight(Struct, frozen=True):
    """All that one player can see."""

    table: PublicTable
    player: Player
    holding: Holding

    @property
    def playing(self) -> bool:
        return self.table.live is not None and not self.player.folded


class Guest:
    def __init__(self, public: Channel, user: int, tastes: PreferenceCache, on_posted: Callable[[], None]) -> None:
        self.sight: Sight | None = None
        self._public, self._user, self._tastes, self._on_posted = public, user, tastes, on_posted
        self._inbox = Inbox(public.wire, user, self._dm_arrived, self._dm_refused)
        self._aside = Aside(public.wire, public)
        self.dm, self.panel = Post(self._inbox), Post(self._aside)
        self._rendered = Screen([])
        self._delivered = False
        self._uses_panel = False  # Until they next use a DM.
        self._busy = False  # This hand's panel stands in for a late DM, so it goes without a picture.
        self._note: str | None = None
        self._told: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def see(self, sight: Sight) -> None:
        before, self.sight = self.sight, sight
        if before and before.holding is sight.holding and before.playing == sight.playing:
            return
        self._rendered = panel(sight.table, sight.player, sight.holding)
        if before is None:
            return
        worth_a_call = before.player.drew != sight.player.drew or self.dm.editor or self.dm.message is None
        if (
            self.dm.wanted and before.holding is not sight.holding and worth_a_call
        ):  # A mark made elsewhere is not worth one of the bot's own.
            self.dm.show(self._screen())
        if self.panel.wanted:
            self._show_panel()

    def deliver(self, sent: int | None) -> None:
        """Send this hand's cards, once. `sent` is the DM that showed them before a restart."""
        if self._delivered or self.sight is None:
            return
        self._delivered, table = True, self.sight.table
        # The same after a crash, so that a DM which went out unrecorded is not sent twice.
        nonce = hashlib.sha256(repr((table.id, table.number, self.sight.holding.cards)).encode()).hexdigest()[:24]
        self.dm = Post(self._inbox, sent, nonce)
        by_dm = self._tastes[self._user].dms
        if sent:
            self.dm.wanted = self.dm.shown = self._screen()
            self._inbox.silent = True
        elif by_dm:
            self.dm.show(self._screen())
        if self._inbox.closed or self._uses_panel or not by_dm:
            self._show_panel()
        elif not sent:
            self._timer = asyncio.get_running_loop().call_later(DM_PATIENCE_SECONDS, self._offer_panel, DM_DELAYED)

    def clear(self) -> None:
        """Another hand has begun. The last one's DM stays, unless it has yet to go out."""
        self._stop_timer()
        if self.dm.message is None and not self.dm.writing:
            self.dm.show(None)
        self.panel.show(None)
        self.dm, self.panel = Post(self._inbox), Post(self._aside)
        self.sight = self._note = None
        self._delivered = self._busy = False
        self._inbox.closed = self._inbox.barred

    def lend(self, token: Token) -> None:
        """They have been answered in the table's channel, so `token` can carry a panel to them."""
        if token.alive:
            self._aside.token = token
            self.panel.wake()

    async def open_panel(self, token: Token, note: str | None) -> None:
        self._note = note or (self._note if self.panel.message is None else None)
        self.panel.show(None)
        self.panel, self._uses_panel, self._busy = Post(self._aside), True, False
        self._show_panel()
        await self.panel.begin(token)

    async def answer(self, press: Token, pressed: int, in_dm: bool) -> None:
        """Redraw the picker that they pressed. After a restart it may be one that we do not know."""
        self._uses_panel = not in_dm
        if in_dm:
            if self.dm.message != pressed and not self.dm.writing:
                self.dm.show(None)
                self.dm = Post(self._inbox, pressed)
            self.dm.show(self._screen())
        else:
            if self.panel.message != pressed and not self.panel.writing:
                self.panel.show(None)
                self.panel = Post(self._aside, pressed)
            self._note = None
            self._show_panel()
        await (self.dm if in_dm else self.panel).answer(press)

    def _screen(self) -> Screen:
        return self._rendered if self._tastes[self._user].pictures else self._rendered.text_only

    def _show_panel(self) -> None:
        screen = self._screen()
        if self._note:
            self._told.add(self._note)
            screen = replace(screen, blocks=[*screen.blocks, f"-# {_(self._note)}"])
        self.panel.show(screen.text_only if self._busy or not self._public.pictures else screen)

    def _offer_panel(self, why: str) -> None:
        self._stop_timer()
        if self.sight and not self.panel.wanted:
            self._note, self._busy = None if why in self._told else why, why == DM_DELAYED
            self._show_panel()

    def _dm_refused(self) -> None:
        self._offer_panel(DMS_CLOSED if self._inbox.barred else DM_DELAYED)

    def _dm_arrived(self) -> None:
        self._stop_timer()
        self._on_posted()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
