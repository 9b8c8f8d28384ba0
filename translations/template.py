"""Every text that needs translating: what the code marks, and the slash commands' descriptions."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from babel.messages import Catalog
from discord import app_commands

from bot.language import LANGUAGES
from bot.messages.command_sync import CHOICE
from bot.poker.typed.vocabulary import TYPED
from cogs import COGS

ROOT = Path(__file__).parent.parent
SOURCES = sorted(file for package in ("bot", "cogs") for file in (ROOT / package).rglob("*.py"))
MARKS = {"_", "N_", "Sentence", "Refusal", "Stale", "Ambiguous", "Unreadable", "typed", "ngettext", "pgettext", "words"}


def _marked(call: ast.Call) -> tuple[Any, str | None] | None:
    """The text that a call marks, and its context."""
    match ast.unparse(call.func), [part.value for part in call.args if isinstance(part, ast.Constant)]:
        case "ngettext", [str(one), str(many), *_]:
            return (one, many), None
        case "pgettext" | "words", [str(context), str(text)]:
            return text, context
        case mark, [str(text), *_] if mark in MARKS:
            return text, TYPED if mark == "typed" else None
    return None


def template() -> Catalog:
    catalog = Catalog(project="Stand Pat", fuzzy=False)
    for file in SOURCES:
        calls = [node for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
        for text, context in filter(None, map(_marked, sorted(calls, key=lambda call: (call.lineno, call.col_offset)))):
            catalog.add(text, locations=[(file.relative_to(ROOT).as_posix(), None)], context=context)  # type: ignore[list-item]
    for command in _commands():
        name, note = (
            [(f"/{command.qualified_name.replace(' ', '_')}", None)],
            ["In Discord's list: 100 characters at most."],
        )
        options = command.parameters if isinstance(command, app_commands.Command) else []
        for text in (command.description, *(option.description for option in options)):
            catalog.add(text, locations=name, auto_comments=note)  # type: ignore[arg-type]
        for choice in (choice for option in options for choice in option.choices if choice.value not in LANGUAGES):
            catalog.add(choice.name, locations=name, context=CHOICE)  # type: ignore[arg-type]
    return catalog


def _commands() -> Iterator[Any]:
    nothing: Any = Mock()
    for cog in (make(nothing) for make in COGS):
        yield from filter(None, [cog.app_command])
        yield from cog.app_command.walk_commands() if cog.app_command else cog.walk_app_commands()
