"""Reading what people type."""

import re
import unicodedata

from bot.poker.cards import RANKS, SUITS, Cards, label
from bot.poker.ranking import WORDS
from bot.poker.refusal import Refusal

SPELLING = str.maketrans("♠♥♦♣♤♡♢♧❤", SUITS * 2 + "h", "\ufe0e\ufe0f")
SUIT_WORD = re.compile(r"(?:of\s*)?:?(spade|heart|diamond|club)s?:?")
RANK_WORD = re.compile(rf"\b(?:{'|'.join(WORDS)})\b")  # Whole words, so "kings" is no spade.
CARD = re.compile(r"(10|[2-9tjqka])\s*([shdc])")
SEPARATOR = re.compile(r"(?<!st)and|[\W_]")  # The "and" of "stand" joins nothing.
NOTHING = {"none", "pat", "standpat", "stand", "nothing", "0"}


class Ambiguous(Refusal):
    """Bare numbers could be ranks, positions or a count."""


def read_discards(text: str, held: Cards) -> Cards:
    text = unicodedata.normalize("NFKC", text).casefold().translate(SPELLING)
    text = SUIT_WORD.sub(lambda word: word[1][0], text)
    text = RANK_WORD.sub(lambda word: RANKS[WORDS.index(word[0])].lower(), text)
    bare = SEPARATOR.sub("", text)
    if bare in NOTHING:
        return ()
    if bare == "all":
        return held
    if bare.isdigit():
        raise Ambiguous("Numbers alone could be ranks, positions or a count. Tap the cards instead.")
    cards = tuple(rank.replace("10", "t").upper() + suit for rank, suit in CARD.findall(text))
    if not cards or SEPARATOR.sub("", CARD.sub("", text)):
        raise Refusal("Name each card by rank and suit, like `7h 10d`. Or type `none` or `all`.")
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise Refusal(f"You named `{label(twice)}` twice. Name each card once.")
    return cards
