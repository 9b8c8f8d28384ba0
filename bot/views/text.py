"""Words that every screen shares, and making people's own text harmless."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from bot.language import Sentence, _, ngettext, speaking
from bot.poker.hand.cards import Card
from bot.poker.hand.games import Game
from bot.poker.refusal import Refusal
from bot.views.screen import Screen

GAP = "\u200b"  # Takes no room, but stops Discord from reading a mention, a link or an emoji.
JOINERS = "\u200c\u200d"  # Needed to spell some languages and to build emoji.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
LONGEST = 48  # Once escaped, so that eight of them always fit in a message.
MOST_CHARACTERS, MOST_BYTES = 2_800, 7_500  # A whole card takes 4,000 characters, and about 10,000 bytes.
MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=\d)\.(?= )")
MARKED_NAME = re.compile("\x02(.*?)\x1f(\\d*)\x03")
LIVE = re.compile(r"[@<:]|\.(?=\w)")


def visible(text: str) -> str:
    """On one line, without characters that are blank or that steer other text."""
    kept, marks = [], 0
    for character in " ".join(text.split()):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0  # Towers of accents would cover other lines.
        if marks <= 3 and character not in BLANKS and (category not in ("Cc", "Cf", "Cs") or character in JOINERS):
            kept.append(character)
    return "".join(kept).strip(" " + JOINERS)


@lru_cache(maxsize=16_384)
def plain(text: str, longest: int = LONGEST) -> str:
    """A nickname as it can be shown: no pings, links or formatting."""
    kept = visible(text)
    text = _escape(kept)
    while len(text) > longest:
        kept = kept[:-1].strip(" " + JOINERS)
        text = _escape(kept) + "…"
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u200e\u2068{text}\u2069"  # A right-to-left name must not turn its line around.
    return text


def player_name(name: str, seat: int = 0) -> str:
    """A name made harmless, between marks that `with_names` or `without_names` takes off when it is sent."""
    shown = plain(name) or _("Player")
    return f"\x02{shown}\x1f{seat}\x03" if name else _("Deleted player")


def game_name(name: str) -> str:
    """Likewise, the name that a tournament was given."""
    return f"\x02{plain(name, 4 * LONGEST)}\x1f\x03"


def with_names(text: str) -> str:
    return MARKED_NAME.sub(itemgetter(1), text) if "\x02" in text else text


def without_names(text: str, language: str) -> str:
    """For a server whose AutoMod objects to a name."""
    with speaking(language):
        others = {"": _("Tournament"), "0": _("Player")}
        return MARKED_NAME.sub(lambda name: others.get(name[2]) or _("Seat {seat}", seat=name[2]), text)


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


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def fits(text: str) -> bool:
    """It leaves room in a card for a heading and a footer."""
    return len(shown := with_names(text)) <= MOST_CHARACTERS and len(shown.encode()) <= MOST_BYTES


def fitted(rows: Sequence[str], most: int | None = None) -> str:
    """As many of the first rows as fit, up to `most`, and a count of the rest."""
    shown = list(rows[:most])
    while not fits(lines(*shown)):
        shown.pop()
    return lines(*shown, small(_("and {count} more", count=len(rows) - len(shown))) if len(shown) < len(rows) else None)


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
