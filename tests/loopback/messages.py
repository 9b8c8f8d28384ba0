"""Messages with every version that they have had, and the interactions that people start."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tests.loopback.world import BOT, LONG_AGO, Channel, User, snowflake

EPHEMERAL, LOADING, SILENT, V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
BLANK = {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0}


def walk(components):
    """Every component, nested ones included."""
    for part in components:
        yield part
        yield from walk(part.get("components", ()))
        yield from walk(part[key] for key in ("accessory", "component") if key in part)


def embed_texts(embeds):
    for embed in embeds:
        for part in (embed.get("author", {}), embed, *embed.get("fields", ()), embed.get("footer", {})):
            yield from (part[key] for key in ("title", "description", "name", "value", "text") if key in part)


class Button(NamedTuple):
    label: str
    custom_id: str | None
    disabled: bool


@dataclass(eq=False)
class Version:
    """A message as it stood at one time. `files` has each attachment's bytes, by file name."""

    message: "Message" = field(repr=False)
    body: dict
    files: dict = field(repr=False)
    time: float = field(default_factory=time.monotonic)

    @cached_property
    def text(self):
        """All that can be read, apart from the buttons."""
        body = self.body
        parts = (part.get("content") for part in walk(body["components"]))
        alt_texts = (attachment.get("description") for attachment in body["attachments"])
        return "\n".join(filter(None, (body["content"], *embed_texts(body["embeds"]), *parts, *alt_texts)))

    @cached_property
    def buttons(self):
        return [
            Button(part.get("label") or "", part.get("custom_id"), part.get("disabled", False))
            for part in walk(self.body["components"])
            if part["type"] == 2
        ]

    def payload(self):
        message = self.message
        return self.body | {
            "id": str(message.id),
            "channel_id": str(message.channel.id),
            "author": message.author.payload(),
            "type": 0,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }


@dataclass(eq=False, repr=False)
class Message:
    channel: Channel
    author: User
    viewer: User | None = None  # Set if it is ephemeral.
    allowed_mentions: dict | None = None
    deleted: bool = False
    id: int = field(default_factory=snowflake)
    versions: list = field(default_factory=list)

    now = property(lambda self: self.versions[-1])
    text = property(lambda self: self.now.text)
    buttons = property(lambda self: self.now.buttons)
    labels = property(lambda self: [button.label for button in self.buttons])
    offered = property(lambda self: [button.label for button in self.buttons if not button.disabled])

    def __repr__(self):
        return f"<Message in {self.channel.name}: {self.text!r} {self.labels}>"

    @property
    def pinged(self):
        """The ids of the people whom posting it notified. An edit notifies nobody."""
        first, allowed = self.versions[0], self.allowed_mentions or {"parse": ["users"]}
        named = set() if first.body["flags"] & SILENT else set(map(int, re.findall(r"<@(\d+)>", first.text)))
        if "users" in allowed.get("parse", ()):
            return named
        return named & set(map(int, allowed.get("users", ())))

    def visible_to(self, user):
        return self.viewer in (None, user) and self.channel.recipient in (None, user)


@dataclass(eq=False)
class Interaction:
    """Await it to wait for the first response. Times are on `time.monotonic`."""

    type: int
    user: User
    channel: Channel
    data: dict
    pressed: Version | None = None
    id: int = field(default_factory=snowflake)
    dispatched: float = field(default_factory=time.monotonic)
    answered: float | None = None
    response: dict | None = None  # The callback's body: its `type` and `data`.
    original: Message | None = None  # What the response posted, or the pressed message if it was an update.
    followups: list = field(default_factory=list)
    age: float = 0  # Seconds added to the token's age.
    confused: bool = False  # Doubled or hit by a fault, so the bot cannot know whether it has answered.
    _done: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    token = property(lambda self: f"token-{self.id}")
    latency = property(lambda self: self.answered - self.dispatched)
    overdue = property(lambda self: not self.answered and time.monotonic() - self.dispatched > ANSWER_SECONDS)
    expired = property(lambda self: time.monotonic() - self.dispatched + self.age > TOKEN_SECONDS)

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        try:
            async with asyncio.timeout(ANSWER_SECONDS):  # `wait_for` can swallow a cancellation.
                await self._done.wait()
        except TimeoutError:
            raise TimeoutError(f"No answer to {self.user.name}'s {self.data}") from None
        return self

    def answer(self, response):
        self.answered, self.response = time.monotonic(), response
        self._done.set()

    def payload(self):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(BOT.id),
            "type": self.type,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "context": 0 if guild else 1,
            "locale": self.user.locale,
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": 10 << 20,
        }
        if self.pressed:
            payload["message"] = self.pressed.payload()
        if not guild:
            return payload | {"user": self.user.payload()}
        member = self.user.member() | {"permissions": str(self.user.permissions)}
        return payload | {"guild_id": str(guild.id), "member": member}
