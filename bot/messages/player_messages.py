"""One player's panel, in their DM and privately in the channel, and the pings in their DM."""

import asyncio
import hashlib

from discord import Interaction
from msgspec.structs import replace

from bot.language import N_, _, in_use, speaking
from bot.messages import rewrites
from bot.messages.channel import ChannelTarget
from bot.messages.dms import PANEL, DmTarget
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.pings import Pings
from bot.messages.saved_ids import SavedIds
from bot.messages.synced import SyncedMessage
from bot.messages.target import EphemeralTarget
from bot.messages.tokens import Token
from bot.poker.hand.state import Hand
from bot.poker.people import Person
from bot.views import actions
from bot.views.notices import Notices
from bot.views.panel import PlayerView, panel
from bot.views.screen import Screen
from bot.views.text import small

DM_PATIENCE_SECONDS = 2
DMS_CLOSED = N_("I can't DM you, so your cards will appear here. **My cards** shows them at any time.")
DM_DELAYED = N_("Your DM is delayed, so here are your cards.")


class PlayerMessages:
    def __init__(self, outlets: Outlets, channel: ChannelTarget, saved: SavedIds, person: Person) -> None:
        self.view: PlayerView | None = None
        self.plays_by_dm = False  # Their last press was in their DM.
        self.bets_by_panel: bool | None = None  # Their last bet was in a panel, and not at the table.
        self._outlets, self._user, self._saved = outlets, person.user, saved
        self._dms = DmTarget(outlets.rest, outlets.tasks, outlets.dms, saved, person.user, self._dm_settled)
        self._in_channel = EphemeralTarget(outlets.rest, outlets.tasks, channel)
        self._dm, self._ephemeral = self._dms.adopt(f"{PANEL}:{person.id}"), SyncedMessage(self._in_channel)
        self._ping_prefix, self._ping_suffix = f"{PANEL}-", f"@{person.id}"
        before_restart = [name for name in saved.names(self._ping_prefix) if name.endswith(self._ping_suffix)]
        self._pings = Pings(self._dms, before_restart)
        self._screen: Screen | None = None
        self._drawn: PlayerView | None = None  # What `_screen` was made from, unless it has a note.
        self._key: object = None
        self._hint: tuple[Hand, str] | None = None  # It stays until someone moves.
        self._new_actions: set[actions.Action] = set()  # The costly buttons that the last rewrite brought.
        self._wants_ephemeral = False  # From when they use one, until they next use their DM.
        self._stand_in: str | None = None  # Why this hand has one though they did not ask.
        self._told: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def language(self) -> str:
        return self._outlets.preferences.language(self._user)

    @property
    def _watched(self) -> list[SyncedMessage]:
        """Where they may be looking."""
        return [self._dm] if self.plays_by_dm else [each for each in (self._dm, self._ephemeral) if each.wanted]

    @property
    def is_reachable(self) -> bool:
        """They have been shown this turn privately, or are just about to be."""
        return not all(message.is_late for message in self._watched)

    @property
    def is_late(self) -> bool:
        """Their turn has not been shown privately, or was shown noticeably late."""
        return not self.is_reachable or min(message.claim_delay() for message in self._watched) > 0

    @property
    def takes_dm_pings(self) -> bool:
        return self.plays_by_dm and not self._dms.is_closed and self.is_reachable

    def show(self, view: PlayerView) -> None:
        """Rewrite the panel if something that concerns them has changed, which is not at every move."""
        with speaking(self.language):
            self._show(view)

    def _show(self, view: PlayerView) -> None:
        before, key = self.view, (rewrites.reasons(view, self._follows_the_price), in_use.get())
        if key == self._key:
            self.view = view
            return
        screen = panel(view, self._hint_for(view))
        self.view, self._drawn, self._key = view, view, key
        if before is None or before.hand.number != view.hand.number:
            self._new_hand(view)
        self._rewrite(screen, self._urgency(before, view))
        if view.has_turn and not (before and before.has_turn and before.hand.log == view.hand.log):
            for message in (self._dm, self._ephemeral):
                message.start_timing()

    def keep_hint(self, hint: str) -> None:
        assert self.view is not None
        self._hint, self._drawn = (self.view.hand, hint), None

    def _hint_for(self, view: PlayerView) -> str | None:
        return self._hint[1] if self._hint and self._hint[0] == view.hand and view.has_turn else None

    def _urgency(self, before: PlayerView | None, view: PlayerView) -> Urgency:
        """Of their DM. Taking down a turn goes before putting one up, as bet buttons stand where the draw's would."""
        if self._wants_ephemeral:
            return Urgency.SPARE
        if before is None or before.holding.cards != view.holding.cards:
            return Urgency.CARDS
        if before.has_turn and view.may_mark and not self._dm.is_queued:
            return Urgency.TURN
        if self.bets_by_panel is False:
            return Urgency.SPARE
        return Urgency.TURN if view.has_turn and self.plays_by_dm else Urgency.TABLE

    @property
    def _follows_the_price(self) -> bool:
        """It is worth keeping `Call in turn` current for someone who bets in a panel that is free to edit."""
        return self.bets_by_panel is not False and (self._dm.has_token if self.plays_by_dm else self._wants_ephemeral)

    def _new_hand(self, view: PlayerView) -> None:
        self._dms.try_again()
        self._stand_in = None
        if self._dm.id and self._dms.inbox.is_buried(self._dm.id):
            self._dm = self._dm.repost()
        elif not self._dm.exists and self._takes_dms:
            # The same after a crash, so that a DM which went out unrecorded is not sent twice.
            nonce = hashlib.sha256(repr((view.table.id, view.hand.number, view.player.id)).encode()).hexdigest()[:24]
            self._dm.show(None)
            self._dm = self._dms.adopt(self._dm.name, nonce)
        if self._dms.is_closed:
            self._stand_in = DMS_CLOSED
        elif self._takes_dms:
            self._cancel_timer()
            self._timer = asyncio.get_running_loop().call_later(DM_PATIENCE_SECONDS, self._dm_is_due)
            self._outlets.tasks.start(self._stop_timer_once_shown())

    @property
    def _takes_dms(self) -> bool:
        return self._outlets.preferences[self._user].dms

    def _rewrite(self, screen: Screen, urgency: Urgency) -> None:
        if not self._outlets.preferences[self._user].pictures:
            screen = screen.text_only
        if screen != self._screen:
            self._new_actions, self._screen = rewrites.new_costly_buttons(self._screen, screen), screen
        if self._takes_dms or self.plays_by_dm:
            self._dm.show(screen, urgency)
        elif self._dm.exists:
            self._dm.show(None)
        self._show_ephemeral()

    def _show_ephemeral(self) -> None:
        screen = self._screen
        if not (self._wants_ephemeral or self._stand_in or not self._takes_dms):
            screen = None
        elif screen and self._stand_in and self._stand_in not in self._told:
            with speaking(screen.language):
                screen = replace(screen, blocks=[*screen.blocks, small(_(self._stand_in))])
        self._ephemeral.show(screen.text_only if screen and self._stand_in == DM_DELAYED else screen)

    def move_under(self, channel: ChannelTarget) -> None:
        """They have a seat at the table that shows there. A panel in another channel is left with its link to it."""
        if (target := self._in_channel.move_under(channel)) is not self._in_channel:
            self._in_channel, self._ephemeral = target, SyncedMessage(target)

    def tell(self, screen: Screen) -> None:
        """Send a DM that is not kept up."""
        if self._takes_dms:
            SyncedMessage(self._dms).show(screen, Urgency.UPKEEP)

    def follow_table(self) -> None:
        """The table has moved down the channel, and their panel there belongs below it."""
        if self._ephemeral.exists:
            self._ephemeral = self._ephemeral.repost()

    def repaint(self) -> None:
        for message in self._watched:
            message.repaint(Urgency.TURN)

    def show_pings(self, due: Notices) -> None:
        self._pings.show({f"{self._ping_prefix}{name}{self._ping_suffix}": screen for name, screen in due.items()})

    def finish(self) -> None:
        """Their sitting is over, and their panel has its last screen."""
        self._cancel_timer()
        self._pings.show({})
        self._saved.drop(self._dm.name, self._dm.id)
        if self._dm.id:
            self._dms.inbox.add(self._dm.id)

    def offer_token(self, token: Token) -> None:
        """They have been answered in the table's channel, so `token` can carry a panel to them."""
        self._in_channel.offer_token(token)
        self._ephemeral.wake()

    def note_press(self, in_dm: bool) -> None:
        self.plays_by_dm = in_dm

    def note_bet(self, by_panel: bool) -> None:
        self.bets_by_panel = by_panel

    def is_too_soon(self, interaction: Interaction, action: actions.Action) -> bool:
        """The button had only just appeared, so the tap was meant for whatever was there before."""
        message = self._ephemeral if interaction.guild_id else self._dm
        return action in self._new_actions and message.age < self._outlets.glance_seconds

    def answer(self, interaction: Interaction, on_panel: bool, note: str | None = None) -> None:
        """Answer with their panel as it stands: in place if that is what they pressed, or else as a new message."""
        assert self.view is not None
        pressed = interaction.message.id if interaction.message and on_panel else None
        self._wants_ephemeral = interaction.guild_id is not None
        if self._stand_in and self._ephemeral.id:
            self._told.add(self._stand_in)
        if self._wants_ephemeral:
            message = self._ephemeral = self._ephemeral_for(pressed)
            self._stand_in = self._stand_in if self._stand_in == DMS_CLOSED else None
        else:
            message, self._stand_in = self._dm_for(pressed or 0), None
            self._dm = message
        if note or self._drawn is not self.view:
            self._drawn = None if note else self.view
            self._rewrite(
                panel(self.view, note or self._hint_for(self.view)),
                Urgency.SPARE if self._wants_ephemeral else Urgency.TABLE,
            )
        else:
            self._show_ephemeral()
        if message.wanted is None:
            message.show(self._screen)
        message.answer(interaction, self.offer_token if self._wants_ephemeral else None)

    def _ephemeral_for(self, pressed: int | None) -> SyncedMessage:
        current = self._ephemeral
        if pressed is None:
            return current.repost()
        if pressed == current.id or (current.id is None and current.exists):
            return current
        current.show(None)
        return SyncedMessage(self._in_channel, pressed)

    def _dm_for(self, pressed: int) -> SyncedMessage:
        current = self._dm
        if current.id is None and current.exists:  # They saw it before we heard its id.
            return current
        if current.id is None or pressed > current.id:
            current.show(None)
            return self._dms.take_up(current.name, pressed)
        if pressed == current.id and not self._dms.inbox.is_buried(pressed):
            return current
        if pressed != current.id:
            SyncedMessage(self._dms, pressed).show(None, Urgency.UPKEEP)
        return current.repost()

    def _dm_settled(self) -> None:
        self._cancel_timer()
        if self._dms.is_closed:
            self._stand_in_for_dm(DMS_CLOSED if self._dms.is_barred else DM_DELAYED)

    def _dm_is_due(self) -> None:
        self._timer = None
        if not self._dm.is_current:
            self._stand_in_for_dm(DM_DELAYED)

    def _stand_in_for_dm(self, why: str) -> None:
        if not self._ephemeral.wanted:
            self._stand_in = why
            self._show_ephemeral()
            if self.view and self.view.has_turn:
                self._ephemeral.start_timing()

    async def _stop_timer_once_shown(self) -> None:
        await self._dm.idle()
        if self._dm.is_current:
            self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
