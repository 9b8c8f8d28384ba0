"""What would make a translation fail, or mislead, once it is in use."""

import re
from collections.abc import Iterator
from string import Formatter

from babel.messages import Catalog, Message

from bot.poker.typed.vocabulary import TYPED

LONGEST_DESCRIPTION = 100
KEPT = re.compile(
    r"(?<![\w/*}>])/(?:poker(?:-admin)? [a-z]+|[a-z]+)|\*\*|<#|\]\(<|`(?:[a-z]+_[a-z]+|by:[a-z ]+)`", re.ASCII
)
NAMED_BUTTON = re.compile(r"(?:\*\*|[Pp]ress )(Join|Deal|Leave|My cards)\b")


def problems(catalog: Catalog) -> list[str]:
    return [
        f"{problem}: {_forms(message.id)[0]!r}"
        for message in catalog
        if message.id
        for problem in dict.fromkeys(_problems(message, catalog))
    ]


def _forms(text: object) -> list[str]:
    return [*map(str, text)] if isinstance(text, tuple | list) else [str(text or "")]


def _placeholders(text: str) -> set[str] | None:
    """None if it could not be filled in."""
    try:
        return {f"{name}{spec}{how or ''}" for _, name, spec, how in Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def _problems(message: Message, catalog: Catalog) -> Iterator[str]:
    english, forms = _forms(message.id)[-1], _forms(message.string)
    if not all(forms) or message.fuzzy:
        yield "is missing, or is marked fuzzy"
        return
    wanted = _placeholders(english) or set()
    for text in forms:
        found = _placeholders(text)
        if found != wanted and not (
            message.pluralizable and found is not None and found | {"count"} == wanted | {"count"}
        ):
            yield f"must have just the placeholders {sorted(wanted)}"
        if not message.context and any(text.count(part) < english.count(part) for part in KEPT.findall(english)):
            yield f"must keep {KEPT.findall(english)}"
        if message.auto_comments and len(text) > LONGEST_DESCRIPTION:
            yield f"is over {LONGEST_DESCRIPTION} characters"
        if message.context not in (None, TYPED) and english.count(",") > 1 and text.count(",") != english.count(","):
            yield f"must have {english.count(',') + 1} words, with plain commas between"
        for label in NAMED_BUTTON.findall(english):
            if (button := catalog.get(label)) and str(button.string).casefold() not in text.casefold():
                yield f"must call the button {button.string}"
