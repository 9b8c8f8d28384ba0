"""What beats what."""

from functools import lru_cache

from bot.poker.hand.cards import Cards
from bot.poker.hand.games import Game
from bot.views.art.canvas import BAND, FELT, GOLD, WHITE, WIDTH, blank, png, solid
from bot.views.art.deck import SMALL, spread
from bot.views.art.lettering import fit, if_drawable, write

HEIGHT = 84


@lru_cache(maxsize=8)
def rankings(rows: tuple[tuple[str, Cards], ...], game: Game, palette: bytes) -> bytes:
    """Each ranking's name and example, numbered from the best."""
    image = blank(WIDTH, HEIGHT * len(rows))
    for place, (name, cards) in enumerate(rows):
        top, ground = place * HEIGHT, BAND if place % 2 else FELT
        image.paste(solid(ground), (0, top, WIDTH, top + HEIGHT))
        write(image, str(place + 1), 32, 34, top + 54, GOLD, ground, align=0.5)
        if name := if_drawable(name):
            write(image, *fit(name, 32, WIDTH - 96 - SMALL.span), 66, top + 54, WHITE, ground)
        spread(image, game, cards, game.making(cards), SMALL, WIDTH - 20 - SMALL.span, top + 6, ground)
    return png(image, palette)
