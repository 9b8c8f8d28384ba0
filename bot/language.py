"""Marking text for translation, and putting it into the language of whoever will read it.

Views call `_` and its relatives, which translate at once into the language in use. The rules know no
reader, so they keep a `Sentence` for a view to translate later. Placeholders are named, and an `int` is written as an
amount, with its thousands grouped.
"""

from collections.abc import Mapping
from gettext import NullTranslations

_catalogue = NullTranslations()


class Markup(str):
    """Text that we wrote ourselves, so that it is shown as it is and not escaped."""


class Sentence:
    """Whole words for a player, with their arguments, not yet in any language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return _(self.template, **self.values)


def _(template: str, /, **values: object) -> str:
    return _fill(_catalogue.gettext(template), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Text whose grammar depends on `count`, which is also a placeholder."""
    return _fill(_catalogue.ngettext(one, many, count), values | {"count": count})


def pgettext(context: str, template: str, /, **values: object) -> str:
    """Text that a translator cannot place without `context`."""
    return _fill(_catalogue.pgettext(context, template), values)


def N_(template: str) -> str:
    """Mark text in a constant, for `_` to translate when it is shown."""
    return template


def number(amount: int, signed: bool = False) -> str:
    return f"{amount:+,}" if signed else f"{amount:,}"


def _fill(template: str, values: Mapping[str, object]) -> str:
    if not values:
        return template
    return template.format_map({key: number(value) if type(value) is int else value for key, value in values.items()})
