"""Sending the slash commands to Discord, when what it has is not what we have."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from msgspec import json

from bot.messages.failures import describe
from bot.services.discord_ids import DiscordIds

log = logging.getLogger(__name__)


async def sync_commands(
    tree: app_commands.CommandTree[Any], application: int, discord_ids: DiscordIds
) -> dict[str, int]:
    """Returns each command's id."""
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.encode(definitions)).hexdigest()
    present = await tree.fetch_commands()
    same = _outline(command.to_dict() for command in present) == _outline(definitions)
    if not same or digest != await discord_ids.commands_digest(application):
        try:
            present = await tree.sync()
        except discord.HTTPException as error:
            if all(command.name != "poker" for command in present):
                raise
            log.warning("Could not update the slash commands (%s). The old ones stay for now.", describe(error))
        else:
            await discord_ids.keep_commands_digest(application, digest)
            log.info("Sent the slash commands to Discord")
    return {command.name: command.id for command in present}


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """What a person sees of some commands. Discord adds fields of its own, and leaves out defaults."""
    return {each["name"]: (each.get("description"), _outline(each.get("options") or ())) for each in commands}
