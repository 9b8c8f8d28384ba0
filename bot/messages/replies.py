"""Answers that are sent once and forgotten: refusals, receipts, help and reports."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import Interaction

from bot.messages import tokens
from bot.messages.failures import FAILURES, NAME_BLOCKED, code
from bot.messages.payloads import Payload, payload
from bot.messages.tokens import Token
from bot.views.screen import Screen

SILENT = {"silent": True}


async def send(interaction: Interaction, screen: Screen, private: bool = True) -> Token | None:
    """Answer with a new message, or after the first answer, follow it with one. Returns the token, if it works."""
    if tokens.can_answer(interaction):
        return await _try(lambda content: tokens.reply(interaction, content | SILENT, private), screen)
    if not interaction.response.is_done():
        return None
    token = Token(interaction)

    async def follow_up(content: Payload) -> Token:
        await token.follow_up(content | SILENT, private)
        return token

    return await _try(follow_up, screen)


async def redraw(interaction: Interaction, screen: Screen) -> None:
    """Answer a press by replacing the pressed message."""
    await _try(lambda content: tokens.update(interaction, content), screen)


async def ask(interaction: Interaction, box: discord.ui.Modal) -> None:
    with suppress(*FAILURES):
        await tokens.ask(interaction, box)


async def _try(call: Callable[[Payload], Awaitable[Token]], screen: Screen) -> Token | None:
    for names in (True, False):
        try:
            return await call(payload(screen, names))
        except FAILURES as error:
            if code(error) not in NAME_BLOCKED:
                break
    return None
