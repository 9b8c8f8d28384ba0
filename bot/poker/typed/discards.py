"""Reading discards as people type them."""

import re
import unicodedata

from bot.poker.hand.cards import RANKS, SUITS, Cards, label
from bot.poker.hand.draw import not_held
from bot.poker.hand.games import HIGH, Game
from bot.poker.refusal import Refusal

WORDS = "two three four five six seven eight nine ten jack queen king ace".split()
SPELLING = str.maketrans("♠♥♦♣♤♡♢♧❤", SUITS * 2 + "h", "\ufe0e\ufe0f")
SUIT_WORD = re.compile(r"(?:of\s*)?:?(spade|heart|diamond|club)s?:?")
RANK_WORD = re.compile(rf"\b(?:{'|'.join(WORDS)})\b")  # Whole words, so "kings" is no spade.
CARD = re.compile(r"(10|[2-9tjqka])\s*([shdc])")
SEPARATOR = re.compile(r"(?<!st)and|[\W_]")  # The "and" of "stand" joins nothing.
KEEP = re.compile(r"\W*(?:keep|hold|(?:throw |discard )?all (?:but|except))")
THROW = re.compile(r"\W*(?:throw(?: away)?|discard)")
PICK = "pick"  # Asks for the picker.
PAT = {"pat", "standpat", "stand"}
NOTHING = {"none", "nothing", "0", *PAT}


class Ambiguous(Refusal):
    """Bare numbers could be ranks, positions or a count."""


def read_discards(text: str, held: Cards, game: Game = HIGH) -> Cards:
    """The cards to throw away, whether they name those or, after `keep`, the others."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(SPELLING)
    if keep := KEEP.match(text):
        named = text[keep.end() :]
        kept = held if SEPARATOR.sub("", named) in PAT else _read_cards(named, held)
        if missing := [card for card in kept if card not in held]:
            raise not_held(missing, held, game)
        return tuple(card for card in held if card not in kept)
    throw = THROW.match(text)
    return _read_cards(text[throw.end() :] if throw else text, held)


def _read_cards(text: str, held: Cards) -> Cards:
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
        raise Refusal("You named `{card}` twice. Name each card once.", card=label(twice))
    return cards
