"""Reading discards as people type them."""

import re
import unicodedata
from contextlib import suppress

from bot.language import ENGLISH, in_use, words
from bot.poker.hand.cards import RANKS, SUITS, Cards, label
from bot.poker.hand.draw import not_held
from bot.poker.hand.games import HIGH, Game
from bot.poker.refusal import Refusal
from bot.poker.typed.vocabulary import bare, in_english, typed

WORDS = "two three four five six seven eight nine ten jack queen king ace".split()
SPELLING = str.maketrans("♠♥♦♣♤♡♢♧❤", SUITS * 2 + "h", "\ufe0e\ufe0f")
SUIT_WORD = re.compile(r"(?:of\s*)?:?(spade|heart|diamond|club)s?:?")
RANK_WORD = re.compile(rf"\b(?:{'|'.join(WORDS)})\b")  # Whole words, so "kings" is no spade.
CARD = re.compile(r"(10|[2-9tjqka])\s*([shdc])")
LETTERED = re.compile(r"(?<![a-z])(10|[2-9tjqka])\s*([shdc])(?![a-z])")
EITHER_ORDER = re.compile(r"\b(10|[2-9jqka])\W*?([♠♥♦♣])|([♠♥♦♣])\W*?(10|[2-9jqka])\b")
SEPARATOR = re.compile(r"(?<!st)and|[\W_]")  # The "and" of "stand" joins nothing.
KEEP = re.compile(r"\W*(?:keep|hold|(?:throw |discard )?all (?:but|except))")
THROW = re.compile(r"\W*(?:throw(?: away)?|discard)")
PICK = "pick"  # Asks for the picker.
PAT = {"pat", "standpat", "stand"}
NOTHING = {"none", "nothing", "0", *PAT}


class Ambiguous(Refusal):
    """It could mean several draws, so they are given the picker."""


class Unreadable(Refusal):
    """It names no cards."""


def read_discards(text: str, held: Cards, game: Game = HIGH) -> Cards:
    """The cards to throw away, whether they name those or, after `keep`, the others. English is tried first."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if in_use.get() != ENGLISH:
        _expect_clear_suits(text, held)
        with suppress(Unreadable):
            return _read(text.translate(SPELLING), held, game)
        with suppress(Unreadable):  # Their word for a rank may be an English card, as "as" is.
            return _read(_in_english(text, {}).translate(SPELLING), held, game)
        text = _in_english(text, _rank_words() | _suit_words())
    return _read(text.translate(SPELLING), held, game)


def _read(text: str, held: Cards, game: Game) -> Cards:
    if keep := KEEP.match(text):
        named = text[keep.end() :]
        kept = held if SEPARATOR.sub("", named) in PAT else _read_cards(named, held)
        if missing := [card for card in kept if card not in held]:
            raise not_held(missing, held, game)
        return tuple(card for card in held if card not in kept)
    throw = THROW.match(text)
    return _read_cards(text[throw.end() :] if throw else text, held)


def _suit_words() -> dict[str, list[str]]:
    return {"♠": typed("spades"), "♥": typed("hearts"), "♦": typed("diamonds"), "♣": typed("clubs")}


def _expect_clear_suits(text: str, held: Cards) -> None:
    """A letter that is English for one suit may begin their word for another, as c does for corazones."""
    only_as = LETTERED.findall(text) == [("a", "s")] and not {*"♠♥♦♣"} & {*in_english(text, _suit_words())}
    if only_as and "as" in typed("ace") and any(card[0] == "A" and card != "As" for card in held):
        raise Ambiguous("That could mean any ace, or the ace of spades. Tap the cards instead.")
    for rank, letter in LETTERED.findall(text):
        theirs = [suit.translate(SPELLING) for suit, names in _suit_words().items() if names[0].startswith(letter)]
        if len({rank.replace("10", "t").upper() + suit for suit in (letter, *theirs)} & {*held}) > 1:
            raise Ambiguous("That letter could stand for two of your suits. Tap the cards instead.")


def _rank_words() -> dict[str, list[str]]:
    numbers = words("typed: one word each", "two,three,four,five,six,seven,eight,nine,ten")
    faces = {"j": typed("jack"), "q": typed("queen"), "k": typed("king"), "a": typed("ace")}
    return faces | {str(value): [bare(word)] for value, word in enumerate(numbers, start=2)}


def _in_english(text: str, card_words: dict[str, list[str]]) -> str:
    """In many languages the suit comes before the rank, and in some the verb comes last."""
    verbs = {"keep": typed("keep"), "throw": typed("throw away"), "none": typed("none"), "all": typed("all")}
    text = in_english(text, card_words | verbs | {"": typed("of,the,and")})
    text = EITHER_ORDER.sub(lambda card: f" {card[1] or card[4]}{card[2] or card[3]} ", text)
    if {"keep", "none"} <= {*re.findall(r"\w+", text)}:  # Their word for none may also be "no", or "stand pat".
        raise Ambiguous("That could mean keeping all five cards or none. Tap the cards instead.")
    return re.sub(r"^(.*) (keep|throw)\W*$", r"\2 \1", text)


def _read_cards(text: str, held: Cards) -> Cards:
    text = SUIT_WORD.sub(lambda word: word[1][0], text)
    text = RANK_WORD.sub(lambda word: RANKS[WORDS.index(word[0])].lower(), text)
    letters = SEPARATOR.sub("", text)
    if letters in NOTHING:
        return ()
    if letters == "all":
        return held
    if letters.isdigit():
        raise Ambiguous("Numbers alone could be ranks, positions or a count. Tap the cards instead.")
    cards = tuple(rank.replace("10", "t").upper() + suit for rank, suit in CARD.findall(text))
    if not cards or SEPARATOR.sub("", CARD.sub("", text)):
        raise Unreadable("Name each card by rank and suit, like `7h 10d`. Or type `none` or `all`.")
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise Refusal("You named `{card}` twice. Name each card once.", card=label(twice))
    return cards
