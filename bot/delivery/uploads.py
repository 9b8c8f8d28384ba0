"""A message's picture. It is drawn in a thread, and never while a press waits for its answer."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.views.screen import Screen, message

EASEL = ThreadPoolExecutor(1)  # More threads would only take turns, each with its own heap.
REFUSED = {40005, 400001, 50013, 50035}  # Too big, restricted in this server, not permitted, or not understood.


class Attachments:
    """What one message has attached. A write must list whatever is to stay."""

    def __init__(self) -> None:
        self.files: list[discord.Attachment] | None = None  # None until we have written to it.
        self.uploading = False

    def keeping(self, screen: Screen, pressed: list[discord.Attachment]) -> tuple[Screen, dict[str, Any]]:
        """As much of `screen` as can be shown with no upload, and the arguments for that."""
        if screen.accent is not None:
            return screen, message(screen)
        known = pressed if self.files is None else self.files  # A press may show the message as it was a moment ago.
        self.files = [file for file in known if screen.picture and file.filename == screen.picture.filename]
        return screen if self.files else screen.text_only, message(screen) | {"attachments": self.files}

    async def complete(self, screen: Screen, new: bool) -> dict[str, Any]:
        """The arguments that send all of `screen`, or edit it in."""
        content = message(screen) if new else self.keeping(screen, [])[1]
        if (picture := screen.picture) and not content.get("attachments"):
            self.uploading = True
            png = await asyncio.get_running_loop().run_in_executor(EASEL, picture.draw, *picture.arguments)
            upload = discord.File(io.BytesIO(png), picture.filename, description=picture.alt)
            content["files" if new else "attachments"] = [upload]
        return content
