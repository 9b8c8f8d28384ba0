"""Slash commands typed on one line, read and completed from the bot's own definitions."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command, Parameter

AnyCommand = Command[Any, ..., Any]
OPTION_NAME = re.compile(r"(?<!\S)([\w-]+):")


class Unreadable(Exception):
    """Tells the person what to type instead."""


class Suggestion(NamedTuple):
    label: str
    description: str
    line: str  # What the box holds once it is taken.


class CommandLine:
    def __init__(self, commands: Iterable[object], mentions: Mapping[Kind, Mapping[str, object]]) -> None:
        """`mentions` has the users, channels and roles that an option can name."""
        self._commands = {each.qualified_name: each for each in commands if isinstance(each, Command)}
        self._mentions = mentions

    def read(self, line: str) -> tuple[str, dict[str, object]]:
        """The command's name and its options. Values without a name come first, and fill the options in order."""
        command, rest = self._find(line)
        if command is None:
            raise Unreadable(f"{line.strip()} isn't a command. {self._advice(rest)}")
        options = {each.display_name: each for each in command.parameters}
        unnamed, texts = _split(command, rest)
        for name, option in options.items():
            if unnamed and name not in texts:
                texts[name], unnamed = self._take_value(option, unnamed)
            if option.required and name not in texts:
                raise Unreadable(f"/{command.qualified_name} needs {name}. {_usage(command)}")
        if unnamed:
            raise Unreadable(f"“{unnamed}” is more than /{command.qualified_name} takes. {_usage(command)}")
        return command.qualified_name, {name: self._value(options[name], text) for name, text in texts.items()}

    def suggest(self, line: str) -> list[Suggestion]:
        """Ways to go on from `line`: commands, then a command's options, then an option's choices."""
        command, rest = self._find(line)
        if command is None:
            typed = " ".join(line.removeprefix("/").lower().split())
            return [
                Suggestion(f"/{name}", each.description, f"/{name} ")
                for name, each in self._commands.items()
                if f" {typed}" in f" {name}"
            ]
        start, _, word = f"/{command.qualified_name} {rest}".rpartition(" ")
        word, given, found = word.lower(), OPTION_NAME.findall(start.lower()), []
        for option in command.parameters:
            name = f"{option.display_name}:"
            if option.display_name in given:
                continue
            if name.startswith(word) and not (word == name and self._choices(option)):
                found.append(Suggestion(name, option.description, f"{start} {name}"))
            elif word:
                found += [
                    Suggestion(name + choice, option.description, f"{start} {name}{choice} ")
                    for choice in self._choices(option)
                    if choice.lower().startswith(word.removeprefix(name))
                ]
        return found

    def _find(self, line: str) -> tuple[AnyCommand | None, str]:
        text = re.sub(r"\s+", " ", line.removeprefix("/")).lstrip()
        for name, command in self._commands.items():
            if f"{text.lower()} ".startswith(f"{name} "):
                return command, text[len(name) + 1 :]
        return None, text

    def _advice(self, text: str) -> str:
        by_last_word = {command.name: name for name, command in self._commands.items()}
        close = [match for word in text.lower().split() for match in get_close_matches(word, by_last_word, 1, 0.75)]
        return f"Did you mean /{by_last_word[close[0]]}?" if close else "Type / to see them all."

    def _choices(self, option: Parameter) -> Mapping[str, object]:
        if option.type is Kind.boolean:
            return {"true": True, "false": False}
        return self._mentions.get(option.type) or {choice.name: choice.value for choice in option.choices}

    def _take_value(self, option: Parameter, text: str) -> tuple[str, str]:
        """Free text takes all that is left, and a choice may be several words."""
        if _is_free_text(option):
            return text, ""
        sizes = [len(name) for name in self._choices(option) if f"{text} ".lower().startswith(f"{name} ".lower())]
        size = max(sizes, default=len(text.split()[0]))
        return text[:size], text[size:].strip()

    def _value(self, option: Parameter, text: str) -> object:
        name, least, most = option.display_name, option.min_value, option.max_value
        if not text:
            raise Unreadable(f"Put a value after {name}:, or leave it out.")
        if choices := self._choices(option):
            for choice, value in choices.items():
                if choice.lower() == text.lstrip("@#").lower():
                    return value
            raise Unreadable(f"{name} takes {' or '.join(choices)}, not “{text}”.")
        if option.type is not Kind.integer:
            return text
        if not re.fullmatch(r"-?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", text):
            raise Unreadable(f"{name} takes a whole number, not “{text}”.")
        number = int(text.replace(",", ""))
        if least is not None and number < least:
            raise Unreadable(f"{name} must be at least {least:,}.")
        if most is not None and number > most:
            raise Unreadable(f"{name} must be at most {most:,}.")
        return number


def _split(command: AnyCommand, text: str) -> tuple[str, dict[str, str]]:
    """What comes before the first option's name, and the text after each name."""
    names, named = [each.display_name for each in command.parameters], {}
    for match in reversed(list(OPTION_NAME.finditer(text))):
        name = match[1].lower()
        if name in named:
            raise Unreadable(f"Give {name} only once.")
        if name in names:
            text, named[name] = text[: match.start()], text[match.end() :].strip()
        elif not any(map(_is_free_text, command.parameters)):
            raise Unreadable(f"/{command.qualified_name} has no option called {name}. {_usage(command)}")
    return text.strip(), named


def _is_free_text(option: Parameter) -> bool:
    return option.type is Kind.string and not option.choices


def _usage(command: AnyCommand) -> str:
    names = ", ".join(each.display_name for each in command.parameters)
    return f"Its options: {names}." if names else "Type it alone."
