"""Which cards a message may name, given who can see it."""

import re

from bot.poker.hand.cards import label

NAMED = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
CODED = re.compile(r"(?<![\w.'-])[2-9TJQKA][shdc](?![\w-])")


def cards_in(text):
    text = re.sub(r"(?m)^-# High card deals:.*$", "", text)  # Those are face up, and from another shuffle.
    text = text.replace("like `7h 10d`", "")
    return set(NAMED.findall(text)) | {label(card) for card in CODED.findall(text)}


def hand_number(text):
    found = re.search(r"Hand #(\d+)", text)
    return int(found[1]) if found else None


def allowed(record, player):
    """What `player`, or with None the public, may be shown of a finished hand."""
    cards = [card for shown in record.shown for card in shown.cards]
    cards += [card for part in record.players if part.player == player for card in part.cards + part.thrown]
    return set(map(label, cards))
