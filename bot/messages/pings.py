"""The pings that are showing in one place."""

from typing import Protocol

from bot.messages.paced_rest import Urgency
from bot.messages.synced import SyncedMessage
from bot.views.notices import Notices


class Place(Protocol):
    def adopt(self, name: str) -> SyncedMessage:
        """The message that had this name before a restart, or else a new one."""


class Pings:
    def __init__(self, place: Place, before_restart: list[str]) -> None:
        self._place = place
        self._messages = {name: place.adopt(name) for name in before_restart}
        self._going: list[SyncedMessage] = []  # A press may still arrive from these.

    def show(self, due: Notices) -> None:
        if gone := self._messages.keys() - due.keys():
            self._going = [self._messages.pop(name) for name in gone]
            for message in self._going:
                message.show(None)
        for name, screen in due.items():
            if name not in self._messages:
                self._messages[name] = self._place.adopt(name)
            self._messages[name].show(screen, Urgency.TURN)

    @property
    def messages(self) -> list[SyncedMessage]:
        return [*self._messages.values(), *self._going]
