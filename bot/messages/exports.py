"""Sending long reports as private files."""

import io
from collections.abc import AsyncIterator, Callable

import discord
from discord import Interaction

from bot.language import _, ngettext
from bot.messages import replies
from bot.messages.failures import FAILURES
from bot.messages.tokens import Token
from bot.poker.refusal import Refusal
from bot.views.screen import Screen

AT_ONCE = 3  # In the whole bot; each holds up to one file in memory.
MOST_BYTES = 8 * 2**20
UPLOAD_SECONDS = 120


class Exports:
    def __init__(self) -> None:
        self._running: set[int] = set()

    async def send(
        self,
        interaction: Interaction,
        filename: str,
        header: str,
        chunks: AsyncIterator[str],
        remark: Callable[[], str] = str,
    ) -> None:
        """Past the upload limit it is split between chunks, and each file starts with `header`.

        `remark` is asked at the end for anything more to say.
        """
        user = interaction.user.id
        if user in self._running or len(self._running) >= AT_ONCE:
            raise Refusal("I'm busy with another export. Try again when it is done.")
        self._running.add(user)
        try:
            notice = _("Your export is on its way. It is whole only once this message says so.")
            if token := await replies.send(interaction, Screen([notice])):
                parts = _parts(header.encode(), chunks, min(interaction.filesize_limit, MOST_BYTES))
                done = _done(await _upload(token, filename, parts))
                await token.edit(token.message or 0, {"content": f"{done} {remark()}".strip()})
        except FAILURES:
            await replies.send(interaction, Screen([_("Discord refused a part, so this export is incomplete.")]))
        finally:
            self._running.discard(user)


async def _upload(token: Token, filename: str, parts: AsyncIterator[bytearray]) -> int:
    number = 0
    async for part in parts:
        number += 1
        file = discord.File(io.BytesIO(part), filename.replace(".", f"-{number}.") if number > 1 else filename)
        await token.follow_up({"files": [file]}, private=True, patience=UPLOAD_SECONDS)
    return number


def _done(files: int) -> str:
    if not files:
        return _("There was nothing to put in a file.")
    return ngettext("Done. That file is the whole export.", "Done. Those {count} files are the whole export.", files)


async def _parts(header: bytes, chunks: AsyncIterator[str], limit: int) -> AsyncIterator[bytearray]:
    part = bytearray(header)
    async for text in chunks:
        chunk = text.encode()
        if len(part) + len(chunk) > limit and len(part) > len(header):
            yield part
            part = bytearray(header)
        part += chunk
    if part:
        yield part
