"""Calls through an interaction's token. They are free of the global rate limit, and any of them may fail."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import Any, TypeVar

import aiohttp
import discord
from discord import Interaction, Message

from bot.views.screen import Screen, message

log = logging.getLogger(__name__)

T = TypeVar("T")
FAILURES = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
)  # OSError covers timeouts.
LIFE_SECONDS = 14 * 60  # Discord allows 15.
PATIENCE_SECONDS = 5  # discord.py would go on retrying for 25. It also waits out a bucket that a call empties.


class TokenFailed(Exception):
    """The call may or may not have happened."""


class Token:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._expires = time.monotonic() + LIFE_SECONDS
        self._failed = False
        self.original: int | None = None  # The message that its first answer made or updated.

    @property
    def alive(self) -> bool:
        return not self._failed and time.monotonic() < self._expires

    @property
    def _response(self) -> discord.InteractionResponse[discord.Client]:
        """Not `interaction.response`, which ties a cycle that only a full garbage collection can free."""
        return discord.InteractionResponse(self._interaction)

    async def reply(self, screen: Screen, private: bool = True) -> int | None:
        """Answer with a new message, without its picture. After the first answer, it follows that."""
        if self._interaction.extras.get("failed"):
            raise TokenFailed
        if self._interaction.extras.get("answered"):
            return (await self.follow_up(message(screen), private)).id
        sent = await self._call(self._response.send_message(**message(screen), ephemeral=private))
        self.original = sent.message_id
        return self.original

    @property
    def pressed_files(self) -> list[discord.Attachment]:
        return self._interaction.message.attachments if self._interaction.message else []

    async def update(self, content: dict[str, Any] | None) -> None:
        """Answer a press by redrawing the pressed message, or with `None`, silently."""
        assert self._interaction.message is not None
        self.original = self._interaction.message.id
        await self._call(self._response.edit_message(**content) if content else self._response.defer())
        self._interaction.message = None  # Thousands of tokens are kept, and this is most of their weight.

    async def ask(self, box: discord.ui.Modal) -> None:
        await self._call(self._response.send_modal(box))

    async def follow_up(self, content: dict[str, Any], private: bool, patience: float = PATIENCE_SECONDS) -> Message:
        send: Awaitable[Message] = self._interaction.followup.send(**content, ephemeral=private, wait=True)
        return await self._call(send, "files" in content, patience)

    async def edit(self, target: int, content: dict[str, Any]) -> Message:
        uploading = any(isinstance(file, discord.File) for file in content.get("attachments", ()))
        if target == self.original:
            return await self._call(self._interaction.edit_original_response(**content), uploading)
        return await self._call(self._interaction.followup.edit_message(target, **content), uploading)

    async def delete(self, target: int) -> None:
        if target == self.original:
            await self._call(self._interaction.delete_original_response())
        else:
            await self._call(self._interaction.followup.delete_message(target))

    async def _call(self, call: Awaitable[T], uploading: bool = False, patience: float = PATIENCE_SECONDS) -> T:
        # Cancelling can at worst jam this one token. The bot's own calls share a gate that it would leave shut.
        try:
            async with asyncio.timeout(patience):
                result = await call
                self._interaction.extras["answered"] = True
                return result
        except FAILURES as error:
            log.info("A call through an interaction failed: %s", describe(error))
            self._failed = self._interaction.extras["failed"] = not uploading  # The picture may be to blame.
            raise TokenFailed from error


def code(error: BaseException | None) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: Any) -> str:
    """An error for the log. Its own text could hold a token or a card."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
