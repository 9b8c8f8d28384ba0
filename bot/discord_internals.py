"""The one use of a private part of discord.py. Its version is capped, and a test fails if this stops working."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.services.tasks import log_bug


def survive_unreadable_events(client: discord.Client) -> None:
    """discord.py ends the process on any gateway event that it cannot parse, and has no public hook for that."""
    parsers = client._connection.parsers
    parsers.update({event: partial(_parse, event, parser) for event, parser in parsers.items()})


def _parse(event: str, parser: Callable[[Any], None], data: Any) -> None:
    try:
        parser(data)
    except Exception as error:
        log_bug(f"Ignoring a {event} event that discord.py could not read", error)
