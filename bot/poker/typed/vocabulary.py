"""Putting what someone types in their own language into the English words that the readers here know."""

import re
import unicodedata
from collections.abc import Mapping

from bot.language import words

TYPED = "typed: every way to write it, with commas between"


def tidy(text: str) -> str:
    """In lower case, with single spaces, and with full-width letters and digits as plain ones."""
    narrow = [
        unicodedata.normalize("NFKC", each) if unicodedata.east_asian_width(each) in "FH" else each for each in text
    ]
    return " ".join(unicodedata.normalize("NFC", "".join(narrow)).casefold().split())


def bare(text: str) -> str:
    """Also without accents, which people often leave out."""
    letters = unicodedata.normalize("NFD", tidy(text).replace("ı", "i").replace("’", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each))


def typed(english: str) -> list[str]:
    """The words for it in the language in use."""
    return [bare(word) for word in words(TYPED, english)]


def in_english(text: str, meanings: Mapping[str, list[str]]) -> str:
    """Replace each whole word by its meaning. `meanings` has the words for each."""
    meaning_of = {word: meaning for meaning, listed in meanings.items() for word in listed if word}
    pattern = "|".join(map(_whole, sorted(meaning_of, key=len, reverse=True)))
    return " ".join(re.sub(pattern, lambda word: f" {meaning_of[word[0]]} ", bare(text)).split())


def _whole(word: str) -> str:
    """Japanese has no spaces to tell where a word ends."""
    if unicodedata.east_asian_width(word[0]) == "W":
        return re.escape(word)
    return rf"(?<![a-zа-я]){re.escape(word)}(?![a-zа-я])"
