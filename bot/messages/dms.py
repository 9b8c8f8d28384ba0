"""Players' DMs: opening them sparingly, and as the target of a player's panel."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

import discord

from bot.messages import failures
from bot.messages.paced_rest import PacedRest, Urgency
from bot.messages.saved_ids import SavedIds
from bot.messages.synced import SyncedMessage
from bot.messages.target import Target
from bot.services.discord_ids import DiscordIds
from bot.services.tasks import Tasks
from bot.views.screen import Screen

log = logging.getLogger(__name__)

PAUSE_SECONDS = 600
REMEMBERED = 16
PANEL = "dm"  # How a panel's name begins. Other DMs' names begin with "dm-".


class Inbox:
    """Which of our messages stand in one person's DMs, shared by all of their tables."""

    def __init__(self) -> None:
        self._is_live_panel: dict[int, bool] = {}

    def add(self, message: int, is_live_panel: bool = False) -> None:
        self._is_live_panel[message] = is_live_panel
        if len(self._is_live_panel) > REMEMBERED:
            del self._is_live_panel[min(self._is_live_panel)]

    def remove(self, message: int) -> None:
        self._is_live_panel.pop(message, None)

    def is_buried(self, panel: int) -> bool:
        """One other table's panel may stay below it, or the two would take turns to move."""
        later = [live for message, live in self._is_live_panel.items() if message > panel]
        return len(later) > 1 or not all(later)


class DmChannels:
    """Each is opened only once ever, as opening many can get a bot blocked."""

    def __init__(self, rest: PacedRest, discord_ids: DiscordIds) -> None:
        self._rest, self._discord_ids = rest, discord_ids
        self._refusal: tuple[discord.HTTPException, float] | None = None  # And until when it stands.
        self._warned = False
        self._inboxes: WeakValueDictionary[int, Inbox] = WeakValueDictionary()

    def inbox(self, user: int) -> Inbox:
        return self._inboxes.setdefault(user, Inbox())

    async def channel(self, user: int) -> int:
        if channel := await self._discord_ids.dm_channel(user):
            return channel
        if self._refusal and time.monotonic() < self._refusal[1]:
            raise self._refusal[0].with_traceback(None)
        try:
            channel = await self._rest.open_dm(user)
        except discord.HTTPException as error:
            if error.code in (failures.OPENING_DMS_TOO_FAST, failures.QUARANTINED):
                self._refusal = error, time.monotonic() + PAUSE_SECONDS
            raise
        await self._discord_ids.keep_dm_channel(user, channel)
        await self._rest.wait_for_slot(Urgency.CARDS)  # That took the caller's slot.
        return channel

    async def open_ahead(self, user: int) -> None:
        """For a tournament's entrant, so that its start opens no burst of them. A failure is met again at the deal."""
        if not await self._discord_ids.dm_channel(user):
            await self._rest.wait_for_slot(Urgency.UPKEEP)
            with suppress(*failures.FAILURES):
                await self.channel(user)

    async def forget(self, user: int) -> None:
        await self._discord_ids.keep_dm_channel(user, None)

    def warn_of_quarantine(self) -> None:
        if not self._warned:
            self._warned = True
            log.warning(
                "Discord has quarantined this bot, so it cannot DM new people. They get their cards privately in "
                "the channel. Appeal at https://dis.gd/app-quarantine."
            )


class DmTarget(Target):
    def __init__(
        self, rest: PacedRest, tasks: Tasks, dms: DmChannels, saved: SavedIds, user: int, on_outcome: Callable[[], None]
    ) -> None:
        """`on_outcome` is called when a DM has been posted or refused."""
        super().__init__(rest, tasks)
        self.is_closed = False  # For now.
        self.is_barred = False  # For good: they can take no DMs from us.
        self._dms, self._saved, self._user, self._on_outcome = dms, saved, user, on_outcome
        self.inbox = dms.inbox(user)
        self._notified = False

    def try_again(self) -> None:
        self.is_closed = self.is_barred

    async def channel(self) -> int:
        self._channel = self._channel or await self._dms.channel(self._user)
        return self._channel

    def is_ready_for(self, message: SyncedMessage) -> bool:
        return not self.is_closed

    def notifies(self, screen: Screen) -> bool:
        """So does the first DM from a table."""
        return bool(screen.pings) or not self._notified

    def adopt(self, name: str, nonce: str = "") -> SyncedMessage:
        self._notified |= self._saved.get(name) is not None
        return SyncedMessage(self, self._saved.get(name), name=name, nonce=nonce)

    def take_up(self, name: str, message_id: int) -> SyncedMessage:
        """A panel of ours that they have pressed, and that we had lost track of."""
        self._saved.keep(name, message_id)
        self.is_closed = self.is_barred = False
        return self.adopt(name)

    @contextmanager
    def posting(self, message: SyncedMessage) -> Iterator[None]:
        yield
        if message.id:
            self._notified = True
            self._saved.keep(message.name, message.id)
            if message.name.startswith(f"{PANEL}:"):
                self.inbox.add(message.id, is_live_panel=True)
                self._on_outcome()
            elif message.name.startswith(f"{PANEL}-result"):  # Other pings are soon deleted.
                self.inbox.add(message.id)

    def removed(self, message: SyncedMessage, message_id: int) -> None:
        self.inbox.remove(message_id)
        self._saved.drop(message.name, message_id)

    def refused(self, code: int) -> None:
        self.is_closed, self.is_barred = True, code in (*failures.DMS_CLOSED, failures.QUARANTINED)
        if code == failures.QUARANTINED:
            self._dms.warn_of_quarantine()
        if code in failures.CHANNEL_LOST:  # The stored channel belongs to another bot's account.
            self._channel = 0
            self.tasks.start(self._dms.forget(self._user))
        self._on_outcome()
