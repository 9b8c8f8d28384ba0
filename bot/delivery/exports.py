"""Sending long reports as private files."""

import io
from collections.abc import AsyncIterator
from contextlib import suppress

import discord
from discord import Interaction

from bot.delivery.tokens import Token, TokenFailed
from bot.language import _, ngettext
from bot.poker.refusal import Refusal
from bot.views.screen import Screen

AT_ONCE = 3  # In the whole bot; each holds up to one file in memory.
MOST_BYTES = 8 * 2**20
UPLOAD_SECONDS = 120


class Exports:
    def __init__(self) -> None:
        self._running: set[int] = set()

    async def send(self, interaction: Interaction, filename: str, header: str, chunks: AsyncIterator[str]) -> None:
        """StoredHand the upload limit it is split between chunks, and each file starts with `header`."""
        user, token = interaction.user.id, Token(interaction)
        if user in self._running or len(self._running) >= AT_ONCE:
            raise Refusal("I'm busy with another export. Try again when it is done.")
        self._running.add(user)
        try:
            await token.reply(Screen([_("Your export is on its way. It is whole only once this message says so.")]))
            number = 0
            async for part in _parts(header.encode(), chunks, min(interaction.filesize_limit, MOST_BYTES)):
                number += 1
                file = discord.File(io.BytesIO(part), filename.replace(".", f"-{number}.") if number > 1 else filename)
                await token.follow_up({"files": [file]}, private=True, patience=UPLOAD_SECONDS)
            done = ngettext(
                "Done. That file is the whole export.", "Done. Those {count} files are the whole export.", number
            )
            await token.edit(token.original or 0, {"content": done})
        except TokenFailed:
            with suppress(TokenFailed):
                await token.follow_up(
                    {"content": _("Discord refused a part, so this export is incomplete.")}, private=True
                )
        finally:
            self._running.discard(user)


async def _parts(header: bytes, chunks: AsyncIterator[str], limit: int) -> AsyncIterator[bytearray]:
    part = bytearray(header)
    async for text in chunks:
        chunk = text.encode()
        if len(part) + len(chunk) > limit and len(part) > len(header):
            yield part
            part = bytearray(header)
        part += chunk
    yield part
