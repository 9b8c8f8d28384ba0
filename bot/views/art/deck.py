"""The four-colour deck, in two sizes, and a row of five cards from it."""

from functools import cache, partial
from itertools import product

from msgspec import Struct
from PIL import Image

from bot.poker.hand.cards import DECK, Card, Cards, label
from bot.poker.hand.games import GAMES, Game
from bot.views.art.canvas import BAND, FELT, INKS, PAPER, SHADED, WILD, blank, stamp
from bot.views.art.lettering import line
from bot.views.art.shapes import box, pip, star


class Size(Struct, frozen=True):
    width: int
    height: int
    step: int  # From one card in a row to the next.
    lift: int  # How far a card that stands out is raised.

    @property
    def span(self) -> int:
        return 4 * self.step + self.width


LARGE = Size(width=112, height=148, step=120, lift=12)
SMALL = Size(width=50, height=68, step=54, lift=6)


@cache
def index(text: str, size: int) -> Image.Image:
    """A rank with no margin. The wide 10 and the tails of J and Q are squeezed to leave room for the pips."""
    mask = line(text, size)
    mask = mask.crop(mask.getbbox())
    return mask.resize((min(mask.width, size * 15 // 16), min(mask.height, size * 4 // 5)))


@cache
def sprite(card: Card, size: Size, paper: str, ground: str, wild: bool) -> Image.Image:
    """A wild card is on gold paper, and has a star for its large pip."""
    suit, text = card[1], label(card)[:-1]
    emblem, paper = (star, WILD if paper == PAPER else paper) if wild else (partial(pip, suit), paper)
    if size == LARGE:
        marks = [(index(text, 62), 11, 11), (pip(suit, 25), 11, 67), (emblem(60), 43, 79)]
    else:
        letter = index(text, 36)
        marks = [(letter, (size.width - letter.width) // 2, 6), (emblem(26), 12, 38)]
    image = blank(size.width, size.height, ground)
    stamp(image, box(size.width, size.height, size.width // 10 + 1), 0, 0, paper, ground)
    for mask, x, y in marks:
        stamp(image, mask, x, y, INKS[suit], paper)
    return image


def spread(
    image: Image.Image, game: Game, cards: Cards, bright: Cards, size: Size, x: int, y: int, ground: str
) -> None:
    """Lay out a hand with the `bright` cards raised and the others in shade."""
    for place, card in enumerate(cards):
        paper, drop = (PAPER, 0) if card in bright else (SHADED, size.lift)
        image.paste(sprite(card, size, paper, ground, game.is_wild(card)), (x + place * size.step, y + drop))


def prepare() -> None:
    """Draw every sprite now, so that no player waits for one."""
    for card, size, paper, ground in product(DECK, (LARGE, SMALL), (PAPER, SHADED), (FELT, BAND)):
        for wild in {game.is_wild(card) for game in GAMES.values()}:
            sprite(card, size, paper, ground, wild)
