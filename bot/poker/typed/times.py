"""Reading when a tournament starts, as people type it. Discord tells a bot nobody's time zone."""

import re
from contextlib import suppress
from datetime import datetime

from bot.language import ENGLISH, Sentence, in_use
from bot.poker.refusal import Refusal
from bot.poker.typed.vocabulary import in_english, tidy, typed

MOST_DAYS = 14
STAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>")
UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60}
PART = re.compile(r"(\d+(?:[.,]\d{1,2})?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])")
IN_WORDS = {"half an hour": "30m", "an hour": "1h", "a day": "1d", "a week": "7d", "two weeks": "14d"}
HOW = Sentence("Type `in 2 hours`, or type `@time` and let Discord pick the time in your own zone.")


def read_start(text: str, now: float) -> float:
    text = tidy(text).strip(".!。 ")
    starts = int(stamp[1]) if (stamp := STAMP.fullmatch(text)) else _dated(text) or now + _wait(text)
    if starts <= now:
        raise Refusal("That time has already passed.", HOW)
    if starts > now + MOST_DAYS * UNITS["d"]:
        raise Refusal("A tournament can start at most {days} days ahead.", days=MOST_DAYS)
    return starts


def _dated(text: str) -> float | None:
    """A date and a time that name their zone."""
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(re.sub(r" ?(utc|gmt)$", "Z", text).upper())).tzinfo:
            return moment.timestamp()
    return None


def _wait(text: str) -> float:
    if re.fullmatch(r"\d\d?h\d\d", text):
        raise Refusal("I can't tell which time zone that is in.", HOW)
    if in_use.get() != ENGLISH:
        units = {"1": typed("one"), "w": typed("weeks"), "d": typed("days"), "h": typed("hours"), "m": typed("minutes")}
        local = in_english(text, units | {"in": typed("in,from now"), "": typed("of,the,and")})
        if (
            re.fullmatch(r"\d\d? ?h ?(\d\d)?", local) and "時間" not in text
        ):  # In many languages, even 20h is a time of day.
            raise Refusal("I can't tell which time zone that is in.", HOW)
        text = text if text.removeprefix("in ") in IN_WORDS else local
    span = re.sub(r"^in |^\+| (from now|in)$", "", text)
    span = re.sub(r"(?<=h) ?(\d\d)$", r"\1m", IN_WORDS.get(span, span))  # As in "2h30".
    parts = PART.findall(span)
    if parts and not re.sub(r"and|[ ,]", "", PART.sub("", span)):
        return sum(float(amount.replace(",", ".")) * UNITS[unit[0]] for amount, unit in parts)
    if re.search(r"\d[:.]\d\d|\d ?([ap]\.?m\b|uhr|時)", text):
        raise Refusal("I can't tell which time zone that is in.", HOW)
    raise Refusal("I can't read that as a time.", HOW)
