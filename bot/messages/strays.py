"""Deleting stray messages: copies of a table, or pings, that nothing is keeping up to date.

A crash or a lost reply can leave one. Every message of ours that we come across goes to `check`, whether the gateway
echoed it, someone pressed it, or a search after a restart found it.
"""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakKeyDictionary

import discord

from bot.messages.failures import FAILURES
from bot.messages.paced_rest import PacedRest, Urgency
from bot.messages.synced import SyncedMessage
from bot.messages.target import Target
from bot.poker.refusal import Refusal
from bot.services.tasks import Tasks
from bot.views import actions

REMEMBERED = 5_000  # Messages that we have finished with, on which a late press may still arrive.
MOST_SEARCHED = 10_000


class Strays:
    def __init__(self, client: discord.Client, rest: PacedRest, tasks: Tasks) -> None:
        self._client, self._rest, self._tasks = client, rest, tasks
        self._claimed: set[int] = set()
        self._released: OrderedDict[int, None] = OrderedDict()
        self._posting: Counter[int] = Counter()  # By channel.
        self._suspects: defaultdict[int, set[int]] = defaultdict(set)
        self._deleting: WeakKeyDictionary[SyncedMessage, int] = WeakKeyDictionary()  # With its channel.

    def claim(self, message: int) -> None:
        self._claimed.add(message)

    def release(self, message: int) -> None:
        """It is being deleted, or has its last screen."""
        self._claimed.discard(message)
        self._released[message] = None
        if len(self._released) > REMEMBERED:
            self._released.popitem(last=False)

    @contextmanager
    def posting(self, channel: int) -> Iterator[None]:
        """A new message can be seen before we hear its id, so nothing there is judged meanwhile."""
        self._posting[channel] += 1
        try:
            yield
        finally:
            self._posting[channel] -= 1
            self._sweep(channel)

    def check(self, message: discord.Message) -> None:
        if not self._is_known(message.id) and message.guild and _needs_an_owner(message):
            self.suspect(message.channel.id, message.id)

    def suspect(self, channel: int, message: int) -> None:
        self._suspects[channel].add(message)
        self._sweep(channel)

    async def search(self, channel: int, since: int) -> None:
        """Check the channel's history from that message on, if we may read it, and wait until its strays are gone."""
        await self._search(channel, since)
        for message in [message for message, place in self._deleting.items() if place == channel]:
            await message.idle()

    async def _search(self, channel: int, since: int) -> None:
        place: Any = self._client.get_channel(channel)  # An archived thread is not cached.
        with suppress(discord.ClientException):  # A thread whose parent has gone.
            if place and (
                place.last_message_id == since or not place.permissions_for(place.guild.me).read_message_history
            ):
                return
        searched, until = 0, discord.utils.time_snowflake(discord.utils.utcnow(), high=True)
        with suppress(*FAILURES):
            async for message in self._rest.history(channel, since - 1):
                if message.author == self._client.user and _needs_an_owner(message):
                    self.suspect(channel, message.id)
                if (searched := searched + 1) >= MOST_SEARCHED or message.id > until:
                    return

    def _is_known(self, message: int) -> bool:
        return message in self._claimed or message in self._released

    def _sweep(self, channel: int) -> None:
        if not self._posting[channel]:
            del self._posting[channel]
            for message in self._suspects.pop(channel, ()):
                if not self._is_known(message):
                    self.release(message)
                    stray = SyncedMessage(Target(self._rest, self._tasks, channel), message)
                    stray.show(None, Urgency.TABLE)
                    self._deleting[stray] = channel


def _needs_an_owner(message: discord.Message) -> bool:
    """It is public, and has a table's buttons or calls for a player. Results and answers are meant to stay."""
    if message.flags.ephemeral:
        return False
    return bool(message.raw_mentions) or any(map(_is_table_button, _parts(message.components)))


def _parts(components: list[Any]) -> Iterator[Any]:
    for part in components:
        yield part
        yield from _parts(getattr(part, "children", []))


def _is_table_button(part: object) -> bool:
    with suppress(Refusal):
        return isinstance(part, discord.Button) and isinstance(
            actions.decode(part.custom_id or ""), actions.TableAction
        )
    return False
