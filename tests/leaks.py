"""Which cards a message may name, given who can see it."""

import re
from functools import cache

from bot.language import LANGUAGES, catalogue
from bot.poker.hand.cards import label

NAMED = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
CODED = re.compile(r"(?<![\w.'-])[2-9TJQKA][shdc](?![\w-])")


@cache
def in_any_language(*templates, number=""):
    """A pattern for those texts. It captures the placeholder named `number`."""
    texts = {re.escape(catalogue(language).gettext(template)) for language in LANGUAGES for template in templates}
    pattern = "|".join(sorted(texts)).replace(re.escape(f"{{{number}}}"), r"(\d+)")
    return re.compile(re.sub(r"\\{\w+\\}", ".*", pattern))


def cards_in(text):
    text = in_any_language("High card deals: {cards}").sub("", text)  # Those are face up, and from another shuffle.
    text = text.replace("`7h 10d`", "")
    coded = set(CODED.findall(text))
    return set(NAMED.findall(text)) | set(map(label, () if coded == {"As"} else coded))  # Alone, it is a Spanish word.


def hand_number(text):
    found = re.search(r"Hand #(\d+)", text) or in_any_language(
        "Hand #{hand}", "Hand #{hand} in {channel}", number="hand"
    ).search(text)
    return int(found[found.lastindex]) if found else None


def is_about_no_hand(text):
    """It shows examples, or repeats what the reader typed."""
    return in_any_language("Suits never break a tie.", "You don't hold `{missing}`. Your cards are `{held}`.").search(
        text
    )


def has_best_hands(text):
    return in_any_language("Best hand shown: {cards} {hand}", "{game}, best shown: {cards} {hand}").search(text)


def allowed(record, player):
    """What `player`, or with None the public, may be shown of a finished hand."""
    cards = [card for shown in record.shown for card in shown.cards]
    cards += [card for part in record.players if part.player == player for card in part.cards + part.thrown]
    return set(map(label, cards))
