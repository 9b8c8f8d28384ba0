"""Pictures as attachments. They are drawn in a thread, and never while a press waits for its answer."""

import asyncio
import io
from typing import Any

import discord

from bot.views.screen import Screen, message

REFUSED = {40005, 400001, 50013, 50035}  # Too big, restricted in this server, not permitted, or not understood.


def uploads(screen: Screen, shown: Screen | None) -> bool:
    return screen.picture is not None and (shown is None or shown.picture != screen.picture)


async def to_send(screen: Screen) -> dict[str, Any]:
    return message(screen) | ({"files": await _files(screen)} if screen.picture else {})


async def to_edit(screen: Screen, shown: Screen | None) -> dict[str, Any]:
    """An edit that says nothing of attachments keeps them."""
    kept = screen.accent is not None or (shown is not None and shown.picture == screen.picture)
    return message(screen) | ({} if kept else {"attachments": await _files(screen)})


async def _files(screen: Screen) -> list[discord.File]:
    if (picture := screen.picture) is None:
        return []
    png = await asyncio.to_thread(picture.draw, *picture.arguments)
    return [discord.File(io.BytesIO(png), picture.filename, description=picture.alt)]
