"""How calls to Discord fail, and what its error codes mean to us."""

import logging
import time
from bisect import bisect_left
from collections import deque

import aiohttp
import discord

log = logging.getLogger(__name__)
_failed_at: deque[float] = deque(maxlen=10_000)

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # OSError covers timeouts.

MESSAGE_GONE = 10008
THREAD_ARCHIVED = 50083
CANNOT_EDIT = {30046, THREAD_ARCHIVED}  # The message is too old, or its thread is archived.
CHANNEL_LOST = {10003, 10004, 50001, 50013, 160005}  # It or its server is gone, or we may not see or write there.
TOKEN_VOID = {10015, 10062, 40060, 50027}  # An interaction's: unknown, too late, answered already, or expired.
DMS_CLOSED = {50007, 50278}
OPENING_DMS_TOO_FAST, QUARANTINED = 40003, 20026
NAME_BLOCKED = {200000, 200001, 240000}  # By AutoMod, in a message or a thread's name, or by the filter for links.
UPLOAD_REFUSED = {40005, 400001, 50013, 50035}  # Too big, restricted in this server, not permitted, or not understood.


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_final(error: BaseException) -> bool:
    """Trying the same call again would fail the same way."""
    return isinstance(error, discord.HTTPException) and 400 <= error.status < 429


def describe(error: BaseException) -> str:
    """An error for the log. Its own text could hold a token or a card."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def note(error: BaseException, call: str) -> None:
    """Log a failed call, and count it."""
    log.info("%s failed: %s", call, describe(error))
    _failed_at.append(time.monotonic())


def count_recent() -> int:
    """In the last hour."""
    return len(_failed_at) - bisect_left(_failed_at, time.monotonic() - 3_600)
