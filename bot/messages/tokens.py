"""Calls through an interaction: its one first answer, and then its token. Any of them may fail.

They are free of Discord's global rate limit, so they are used wherever they can be.
"""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

import discord
from discord import Interaction, Message

from bot.messages.failures import FAILURES, NAME_BLOCKED, code, note
from bot.messages.payloads import Payload

T = TypeVar("T")
LIFE_SECONDS = 14 * 60  # Discord allows 15.
PATIENCE_SECONDS = 5  # discord.py would go on retrying for 25, and waits out a 429 however long it is.


class Token:
    """For 15 minutes after an interaction is answered, it can post, and edit what it has posted or was pressed on."""

    def __init__(self, interaction: Interaction, message: int | None = None) -> None:
        self.message = message  # The one that the first answer made or updated.
        self._webhook = interaction.followup  # Thousands of tokens are kept, and a whole interaction is heavy.
        self._expires = time.monotonic() + LIFE_SECONDS

    @property
    def alive(self) -> bool:
        return time.monotonic() < self._expires

    def drop(self) -> None:
        """Each failed call counts toward a ban, so a token that has failed is not tried again."""
        self._expires = 0

    async def follow_up(self, payload: Payload, private: bool, patience: float = PATIENCE_SECONDS) -> Message:
        send: Awaitable[Message] = self._webhook.send(**payload, ephemeral=private, wait=True)
        return await _call(send, patience)

    async def edit(self, message: int, payload: Payload) -> Message:
        return await _call(self._webhook.edit_message(message, **payload))

    async def delete(self, message: int) -> None:
        await _call(self._webhook.delete_message(message))


def can_answer(interaction: Interaction) -> bool:
    return not interaction.response.is_done() and "failed" not in interaction.extras


async def reply(interaction: Interaction, payload: Payload, private: bool) -> Token:
    """Answer with a new message."""
    sent = await _answer(interaction, interaction.response.send_message(**payload, ephemeral=private))
    return Token(interaction, sent.message_id)


async def update(interaction: Interaction, payload: Payload | None) -> Token:
    """Answer a press by redrawing the pressed message, or with `None`, silently."""
    assert interaction.message is not None
    response, pressed = interaction.response, interaction.message.id
    await _answer(interaction, response.edit_message(**payload) if payload else response.defer())
    interaction.message = None  # An interaction waits for the garbage collector, and this is most of its weight.
    return Token(interaction, pressed)


async def ask(interaction: Interaction, box: discord.ui.Modal) -> None:
    await _answer(interaction, interaction.response.send_modal(box))


async def _answer(interaction: Interaction, call: Awaitable[T]) -> T:
    try:
        return await _call(call)
    except FAILURES as error:
        if code(error) not in NAME_BLOCKED:  # That one can be tried again, without the names.
            interaction.extras["failed"] = True
        raise


async def _call(call: Awaitable[T], patience: float = PATIENCE_SECONDS) -> T:
    """Cancelling can at worst jam this one token. The bot's own calls share a gate that it would leave shut."""
    try:
        async with asyncio.timeout(patience):
            return await call
    except FAILURES as error:
        note(error, "A call through an interaction")
        raise
