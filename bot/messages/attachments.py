"""A message's picture. It is drawn in a thread, and never while a press waits for its answer."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import discord

from bot.views.screen import Picture

DRAWING = ThreadPoolExecutor(1)  # More threads would only take turns, each with its own heap.


def kept(files: list[discord.Attachment], picture: Picture | None) -> list[discord.Attachment]:
    """Those of a message's files that are still wanted. An edit drops any that it does not list."""
    return [file for file in files if picture and file.filename == picture.filename]


async def upload(picture: Picture) -> discord.File:
    png = await asyncio.get_running_loop().run_in_executor(DRAWING, picture.png)
    return discord.File(io.BytesIO(png), picture.filename, description=picture.alt)
