"""Words that every screen shares, and making people's own text harmless."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.poker.cards import Card, spell
from bot.poker.refusal import Refusal
from bot.views.screen import Screen

GAP = "\u200b"  # Takes no room, but stops Discord from reading a mention, a link or an emoji.
JOINERS = "\u200c\u200d"  # Needed to spell some languages and to build emoji.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
LONGEST = 48  # Once escaped, so that eight of them always fit in a message.
MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=\d)\.(?= )")
LIVE = re.compile(r"[@<:]|\.(?=\w)")


@lru_cache(maxsize=16_384)
def plain(text: str) -> str:
    """A nickname as it can be shown: no pings, links or formatting."""
    kept, marks = [], 0
    for character in " ".join(text.split()):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0  # Towers of accents would cover other lines.
        if marks <= 3 and character not in BLANKS and (category not in ("Cc", "Cf", "Cs") or character in JOINERS):
            kept.append(character)
    text = _escape("".join(kept).strip(" " + JOINERS) or "Player")
    while len(text) > LONGEST:
        kept.pop()
        text = _escape("".join(kept).strip(" " + JOINERS)) + "…"
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u200e\u2068{text}\u2069"  # A right-to-left name must not turn its line around.
    return text


def _escape(text: str) -> str:
    return LIVE.sub(rf"\g<0>{GAP}", MARKDOWN.sub(r"\\\g<0>", text))


def cards(held: Iterable[Card]) -> str:
    """In a code span, where Discord does not swap the suits for its own emoji."""
    return f"`{spell(held)}`"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def outcome(net: int) -> str:
    return f"{'lost' if net < 0 else 'won'} {abs(net):,}" if net else "even"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def relative(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def duration(seconds: float) -> str:
    if seconds >= 2 * 3600:
        return count(int(seconds // 3600), "hour")
    return count(int(seconds // 60), "minute") if seconds >= 300 else count(max(1, round(seconds)), "second")


def refusal(error: Refusal) -> Screen:
    return Screen([error.text.format(*map(plain, error.quoted))])
