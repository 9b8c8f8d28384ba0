"""Marking text for translation, and putting it into the language of whoever will read it.

Views call `_` and its relatives, which translate at once into the language in use. The rules know no
reader, so they keep a `Sentence` for a view to translate later. Placeholders are named, and an `int` is written as an
amount, with its thousands grouped.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import NullTranslations, translation
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

FOLDER, DOMAIN = Path(__file__).with_name("locales"), "standpat"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(file.parts[-3] for file in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")))

in_use = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = in_use.set(language)
    try:
        yield
    finally:
        in_use.reset(before)


@cache
def closest(discord_locale: str) -> str:
    """A regional variant falls back to its language, and anything else to English."""
    wanted = discord_locale.replace("-", "_")
    alike = [language for language in LANGUAGES if language.split("_")[0] == wanted.split("_")[0]]
    return wanted if wanted in alike else next(iter(alike), ENGLISH)


@cache
def catalogue(language: str) -> NullTranslations:
    return translation(DOMAIN, FOLDER, [language], fallback=True)


@cache
def locale(language: str) -> Locale:
    """Its ways with numbers, dates and lists."""
    return Locale.parse("en_GB" if language == ENGLISH else language)


def own_name(language: str) -> str:
    """From its catalogue, as Babel would load a megabyte of data for each language to say it."""
    with speaking(language):
        return pgettext("this language's own name", "English")


class Markup(str):
    """Text that we wrote ourselves, so that it is shown as it is and not escaped."""


class Sentence:
    """Whole words for a player, with their arguments, not yet in any language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return _(self.template, **self.values)


def _(template: str, /, **values: object) -> str:
    return _fill(catalogue(in_use.get()).gettext(template), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Text whose grammar depends on `count`, which is also a placeholder."""
    return _fill(catalogue(in_use.get()).ngettext(one, many, count), values | {"count": count})


def pgettext(context: str, template: str, /, **values: object) -> str:
    """Text that a translator cannot place without `context`."""
    return _fill(catalogue(in_use.get()).pgettext(context, template), values)


def N_(template: str) -> str:
    """Mark text in a constant, for `_` to translate when it is shown."""
    return template


def words(context: str, listing: str, /) -> list[str]:
    """Words that a translator gives with commas between."""
    return [word.strip() for word in pgettext(context, listing).split(",")]


def number(amount: int, signed: bool = False) -> str:
    return "+" * (signed and amount >= 0) + _grouped(amount, in_use.get())


@lru_cache(maxsize=16_384)
def _grouped(amount: int, language: str) -> str:
    return format_decimal(amount, locale=locale(language))


def listed(items: Sequence[str]) -> str:
    return format_list(items, locale=locale(in_use.get())) if len(items) > 1 else items[0]


def capitalised(text: str) -> str:
    dotted_i = text.startswith("i") and in_use.get() in ("tr", "az")
    return ("İ" if dotted_i else text[:1].upper()) + text[1:]


def _fill(template: str, values: Mapping[str, object]) -> str:
    if not values:
        return template
    return template.format_map({key: number(value) if type(value) is int else value for key, value in values.items()})
