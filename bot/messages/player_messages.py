"""Getting one player their cards: by DM, and privately in the channel."""

import asyncio
import hashlib

from discord import Interaction
from msgspec import Struct
from msgspec.structs import replace

from bot.language import N_, _
from bot.messages.channel import ChannelTarget
from bot.messages.dms import DmTarget
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.saved_ids import SavedIds
from bot.messages.synced import SyncedMessage
from bot.messages.target import EphemeralTarget
from bot.messages.tokens import Token
from bot.poker.hand.state import Holding, Player
from bot.poker.table.state import PublicTable
from bot.views.hand import panel
from bot.views.screen import Screen

DM_PATIENCE_SECONDS = 2
DMS_CLOSED = N_("I can't DM you, so your cards will appear here. **My cards** shows them at any time.")
DM_DELAYED = N_("Your DM is delayed, so here are your cards.")


class PlayerView(Struct, frozen=True):
    """All that one player can see."""

    table: PublicTable
    player: Player
    holding: Holding

    @property
    def playing(self) -> bool:
        return self.table.live is not None and not self.player.folded


class PlayerMessages:
    def __init__(self, outlets: Outlets, channel: ChannelTarget, saved: SavedIds, user: int) -> None:
        self.view: PlayerView | None = None
        self._channel, self._saved, self._user, self._preferences = channel, saved, user, outlets.preferences
        self._dms = DmTarget(outlets.rest, outlets.tasks, outlets.dms, saved, user, self._dm_settled)
        self._ephemeral = EphemeralTarget(outlets.rest, outlets.tasks, channel)
        self._dm, self._panel = SyncedMessage(self._dms), SyncedMessage(self._ephemeral)
        self._rendered = Screen([])
        self._dealt = False
        self._uses_panel = False  # Until they next use a DM.
        self._stands_in = False  # This hand's panel stands in for a late DM, so it goes without a picture.
        self._note: str | None = None
        self._told: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def has_cards(self) -> bool:
        return self._dm.is_current or self._panel.is_current

    def show(self, view: PlayerView, dealt_in: bool) -> None:
        before = self.view
        if not (before and before.holding is view.holding and before.playing == view.playing):
            self._rendered = panel(view.table, view.player, view.holding)
            # A mark made elsewhere is not worth one of the bot's own calls.
            worth_a_call = before and (before.player.drew != view.player.drew or self._dm.has_token or not self._dm.id)
            if before and self._dm.wanted and before.holding is not view.holding and worth_a_call:
                self._dm.show(self._screen(), Urgency.CARDS)
            if before and self._panel.wanted:
                self._show_panel()
        self.view = view
        if dealt_in and not self._dealt:
            self._deal(view)

    def _deal(self, view: PlayerView) -> None:
        """Send this hand's cards, unless that was done before a restart."""
        self._dealt, table, by_dm = True, view.table, self._preferences[self._user].dms
        # The same after a crash, so that a DM which went out unrecorded is not sent twice.
        nonce = hashlib.sha256(repr((table.id, table.number, view.holding.cards)).encode()).hexdigest()[:24]
        self._dm = self._dms.adopt(f"dm:{view.player.id}:{table.number}", nonce)
        if self._dm.id and not view.holding.fresh:  # A crash may have come between a draw and its edit.
            self._dm.assume(self._screen())
        elif self._dm.id or by_dm:
            self._dm.show(self._screen(), Urgency.CARDS)
        if self._dms.is_closed or self._uses_panel or not by_dm:
            self._show_panel()
        elif not self._dm.id:
            self._timer = asyncio.get_running_loop().call_later(DM_PATIENCE_SECONDS, self._dm_is_late)

    def clear(self) -> None:
        """Another hand has begun. The last one's DM stays, unless it has yet to go out."""
        if self._timer:
            self._timer.cancel()
        if not self._dm.exists:
            self._dm.show(None)
        self._saved.drop(self._dm.name, self._dm.id)
        self._panel.show(None)
        self._dm, self._panel = SyncedMessage(self._dms), SyncedMessage(self._ephemeral)
        self.view = self._note = None
        self._dealt = self._stands_in = False
        self._dms.try_again()

    def offer_token(self, token: Token) -> None:
        """They have been answered in the table's channel, so `token` can carry a panel to them."""
        self._ephemeral.offer_token(token)
        self._panel.wake()

    def open_panel(self, interaction: Interaction, note: str | None) -> None:
        self._note = note or (self._note if self._panel.id is None else None)
        self._panel, self._uses_panel, self._stands_in = self._panel.moved(), True, False
        self._show_panel()
        self._panel.answer(interaction, self.offer_token)

    def answer(self, interaction: Interaction) -> None:
        """Redraw the picker that they pressed. After a restart it may be one that we do not know."""
        assert interaction.message is not None
        pressed, self._uses_panel = interaction.message.id, interaction.guild_id is not None
        if self._uses_panel:
            self._panel, self._note = _adopt(self._panel, self._ephemeral, pressed), None
            self._show_panel()
            self._panel.answer(interaction, self.offer_token)
        else:
            self._dm = _adopt(self._dm, self._dms, pressed)
            self._dm.show(self._screen(), Urgency.CARDS)
            self._dm.answer(interaction)

    def _screen(self) -> Screen:
        return self._rendered if self._preferences[self._user].pictures else self._rendered.text_only

    def _show_panel(self) -> None:
        screen = self._screen()
        if self._note:
            self._told.add(self._note)
            screen = replace(screen, blocks=[*screen.blocks, f"-# {_(self._note)}"])
        self._panel.show(screen.text_only if self._stands_in or not self._channel.takes_pictures else screen)

    def _offer_panel(self, why: str) -> None:
        if self.view and not self._panel.wanted:
            self._note, self._stands_in = None if why in self._told else why, why == DM_DELAYED
            self._show_panel()

    def _dm_settled(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._dms.is_closed:
            self._offer_panel(DMS_CLOSED if self._dms.is_barred else DM_DELAYED)

    def _dm_is_late(self) -> None:
        self._offer_panel(DM_DELAYED)


def _adopt(message: SyncedMessage, target: DmTarget | EphemeralTarget, pressed: int) -> SyncedMessage:
    if message.id == pressed or (message.id is None and message.exists):
        return message
    message.show(None)
    return SyncedMessage(target, pressed, name=message.name)
