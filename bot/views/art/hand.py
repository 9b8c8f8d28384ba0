"""A player's own five cards."""

from functools import cache

from PIL import Image

from bot.language import pgettext
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import Game
from bot.views.art.canvas import BLACK, FELT, GOLD, PAPER, WIDTH, blank, png, stamp
from bot.views.art.deck import LARGE, sprite
from bot.views.art.lettering import fit, if_drawable, write
from bot.views.art.shapes import box

MARGIN = 16
TAG = 28
RISE = TAG + 4


@cache
def tag(word: str) -> Image.Image:
    image = blank(LARGE.width, TAG)
    stamp(image, box(LARGE.width, TAG, 10), 0, 0, GOLD, FELT)
    write(image, *fit(word, 23, LARGE.width - 8), LARGE.width // 2, 22, BLACK, GOLD, align=0.5)
    return image


def hand(cards: Cards, fresh: Cards, game: Game, palette: bytes) -> bytes:
    """The cards in the order given, with each `fresh` one raised over a tag."""
    image = blank(WIDTH, LARGE.height + 2 * MARGIN + (RISE if fresh else 0))
    for place, card in enumerate(cards):
        x = (WIDTH - LARGE.span) // 2 + place * LARGE.step
        y = image.height - MARGIN - LARGE.height
        if card in fresh:
            y -= RISE
            image.paste(
                tag(if_drawable(pgettext("under a card just drawn; 7 letters at most", "NEW"), "+")),
                (x, y + LARGE.height + RISE - TAG),
            )
        image.paste(sprite(card, LARGE, PAPER, FELT, game.is_wild(card)), (x, y))
    return png(image, palette)
