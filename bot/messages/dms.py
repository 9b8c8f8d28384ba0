"""Players' DMs: opening them sparingly, and as the target of a player's panel."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import discord

from bot.messages import failures
from bot.messages.paced_rest import PacedRest, Urgency
from bot.messages.saved_ids import SavedIds
from bot.messages.synced import SyncedMessage
from bot.messages.target import Target
from bot.services.addresses import Addresses
from bot.services.tasks import Tasks

log = logging.getLogger(__name__)

PAUSE_SECONDS = 600


class DmChannels:
    """Each is opened only once ever, as opening many can get a bot blocked."""

    def __init__(self, rest: PacedRest, addresses: Addresses) -> None:
        self._rest, self._addresses = rest, addresses
        self._refusal: tuple[discord.HTTPException, float] | None = None  # And until when it stands.
        self._warned = False

    async def channel(self, user: int) -> int:
        if channel := await self._addresses.dm_channel(user):
            return channel
        if self._refusal and time.monotonic() < self._refusal[1]:
            raise self._refusal[0].with_traceback(None)
        try:
            channel = await self._rest.open_dm(user)
        except discord.HTTPException as error:
            if error.code in (failures.OPENING_DMS_TOO_FAST, failures.QUARANTINED):
                self._refusal = error, time.monotonic() + PAUSE_SECONDS
            raise
        await self._addresses.keep_dm_channel(user, channel)
        await self._rest.turn(Urgency.CARDS)  # That took the caller's turn.
        return channel

    async def forget(self, user: int) -> None:
        await self._addresses.keep_dm_channel(user, None)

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
        self._notified = False

    def try_again(self) -> None:
        self.is_closed = self.is_barred

    async def channel(self) -> int:
        self._channel = self._channel or await self._dms.channel(self._user)
        return self._channel

    def is_ready_for(self, message: SyncedMessage) -> bool:
        return not self.is_closed

    def is_silent(self) -> bool:
        """Only the first DM from a table notifies."""
        return self._notified

    def adopt(self, name: str, nonce: str) -> SyncedMessage:
        """The DM that had this name before a restart, or else a new one."""
        self._notified |= self._saved.get(name) is not None
        return SyncedMessage(self, self._saved.get(name), name=name, nonce=nonce)

    @contextmanager
    def posting(self, message: SyncedMessage) -> Iterator[None]:
        yield
        if message.id:
            self._notified = True
            self._saved.keep(message.name, message.id)
            self._on_outcome()

    def refused(self, code: int) -> None:
        self.is_closed, self.is_barred = True, code in (*failures.DMS_CLOSED, failures.QUARANTINED)
        if code == failures.QUARANTINED:
            self._dms.warn_of_quarantine()
        if code in failures.CHANNEL_LOST:  # The stored channel belongs to another bot's account.
            self._channel = 0
            self.tasks.start(self._dms.forget(self._user))
        self._on_outcome()
