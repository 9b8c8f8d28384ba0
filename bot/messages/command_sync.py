"""Sending the slash commands to Discord, when what it has is not what we have."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from msgspec import json

from bot.language import ENGLISH, _, closest, pgettext, speaking
from bot.messages.failures import describe
from bot.services.discord_ids import DiscordIds

log = logging.getLogger(__name__)

CHOICE = "a command's choice"  # Its context in the catalogues.


class Descriptions(app_commands.Translator):
    """Names stay as they are everywhere, so that the manual and a friend's advice work in any language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        english, language, where = string.message, closest(locale.value), context.location
        if language == ENGLISH or not (where is Where.choice_name or where.name.endswith("description")):
            return None
        with speaking(language):
            if where is Where.choice_name:
                word = pgettext(CHOICE, english)
                translated = english if word.casefold() == english.casefold() else f"{word} ({english})"
            else:
                translated = _(english)
        return None if translated == english else translated


async def sync_commands(
    tree: app_commands.CommandTree[Any], application: int, discord_ids: DiscordIds
) -> dict[str, int]:
    """Returns each command's id."""
    assert tree.translator is not None
    definitions = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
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
