"""Words that every screen shares, and making people's own text harmless."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from bot.language import Sentence, _, ngettext
from bot.poker.hand.cards import Card
from bot.poker.hand.games import Game
from bot.poker.refusal import Refusal
from bot.views.screen import Screen

GAP = "\u200b"  # Takes no room, but stops Discord from reading a mention, a link or an emoji.
JOINERS = "\u200c\u200d"  # Needed to spell some languages and to build emoji.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
LONGEST = 48  # Once escaped, so that eight of them always fit in a message.
MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=\d)\.(?= )")
MARKED_NAME = re.compile("\x02(.*?)\x1f(\\d+)\x03")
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


def player_name(name: str, seat: int = 0) -> str:
    """A name made harmless, between marks that `with_names` or `without_names` takes off when it is sent."""
    return f"\x02{plain(name)}\x1f{seat}\x03" if name else _("Deleted player")


def with_names(text: str) -> str:
    return MARKED_NAME.sub(itemgetter(1), text) if "\x02" in text else text


def without_names(text: str) -> str:
    """For a server whose AutoMod objects to a name."""
    return MARKED_NAME.sub(lambda name: _("Seat {seat}", seat=name[2]) if name[2] != "0" else _("Player"), text)


def _escape(text: str) -> str:
    return LIVE.sub(rf"\g<0>{GAP}", MARKDOWN.sub(r"\\\g<0>", text))


def cards(held: Iterable[Card], game: Game) -> str:
    """In a code span, where Discord does not swap the suits for its own emoji."""
    return f"`{game.spell(held)}`"


def chips(amount: int) -> str:
    return ngettext("{count} chip", "{count} chips", amount)


def hand_number(number: int) -> str:
    return _("Hand #{hand}", hand=str(number))


def hand_in(number: int, channel: int) -> str:
    return _("Hand #{hand} in {channel}", hand=str(number), channel=f"<#{channel}>")


def dealer(name: str, has_button: bool) -> str:
    return _("{name} (dealer)", name=name) if has_button else name


def outcome(net: int) -> str:
    return _("won {chips}", chips=net) if net > 0 else _("lost {chips}", chips=-net) if net else _("even")


def listed(items: Sequence[str]) -> str:
    return _("{others} and {last}", others=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else items[0]


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def small(text: str) -> str:
    return text and f"-# {text}"


def duration(seconds: int) -> str:
    if seconds % 3600 == 0:
        return ngettext("{count} hour", "{count} hours", seconds // 3600)
    if seconds % 60 == 0:
        return ngettext("{count} minute", "{count} minutes", seconds // 60)
    return ngettext("{count} second", "{count} seconds", seconds)


def relative(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def say(sentences: Iterable[Sentence]) -> str:
    """Translate the rules' sentences, and make harmless any text in them that people wrote."""
    return " ".join(
        _(each.template, **{key: _safe(key, value) for key, value in each.values.items()}) for each in sentences
    )


def _safe(key: str, value: object) -> object:
    if type(value) is not str:
        return value
    return player_name(value) if key == "name" else plain(value)


def refusal(error: Refusal) -> Screen:
    return Screen([say(error.sentences)])


def bold(text: str) -> str:
    return f"**{text}**"
