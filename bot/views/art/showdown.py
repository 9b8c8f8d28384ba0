"""The hands shown at the end, and who won."""

from msgspec import Struct
from PIL import Image

from bot.language import capitalised
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import Game
from bot.views.art.canvas import BAND, FELT, GOLD, MIST, RULE, WHITE, WIDTH, blank, png, solid, stamp
from bot.views.art.deck import LARGE, SMALL, Size, spread
from bot.views.art.lettering import fit, if_drawable, legible, write
from bot.views.art.shapes import robot

COMPUTER = "🤖"
MARGIN = 24


class Row(Struct, frozen=True):
    name: str
    cards: Cards
    title: str
    won: str  # What they take, in words. Empty for a loser.


def showdown(rows: tuple[Row, ...], game: Game, palette: bytes) -> bytes:
    """Large cards under each name, or small ones beside it where Discord would shrink so tall a picture."""
    size, height = (LARGE, 264) if len(rows) <= 3 else (SMALL, 92)
    image = blank(WIDTH, height * len(rows))
    beaten = {row.title for row in rows if not row.won}
    for place, row in enumerate(rows):
        top = place * height
        ground = BAND if row.won else FELT
        if row.won:
            image.paste(solid(BAND), (0, top, WIDTH, top + height))
            image.paste(solid(GOLD), (0, top, 10, top + height))
        if place:
            image.paste(solid(RULE), (0, top, WIDTH, top + 2))
        # Between hands of the same name it was the kickers that won.
        bright = () if not row.won else row.cards if row.title in beaten else game.making(row.cards)
        x, y = corner(size, top + height)
        spread(image, game, game.arrange(row.cards), bright, size, x, y, ground)
        caption(image, row, top, WIDTH - MARGIN if size == LARGE else x - 10, 4 if size == LARGE else 0)
    return png(image, palette)


def corner(size: Size, bottom: int) -> tuple[int, int]:
    right, below = (MARGIN, 14) if size == LARGE else (14, 9)
    return WIDTH - right - size.span, bottom - below - size.height - size.lift


def caption(image: Image.Image, row: Row, top: int, right: int, extra: int) -> None:
    """The name and the winnings over the hand's title, in letters `extra` larger than the smallest."""
    ink, ground = (GOLD, BAND) if row.won else (WHITE, FELT)
    left, baseline = MARGIN, top + 40
    title, size = fit(if_drawable(capitalised(row.title)), 23 + extra // 2, right - left)
    name = legible(row.name)
    if title:
        write(image, title, size, left, baseline + (30 if name or row.won else 15), WHITE if row.won else MIST, ground)
    if row.won:
        right -= 12 + write(image, row.won, 24 + extra, right, baseline, ink, ground, align=1)
    if name and row.name.startswith(COMPUTER):
        stamp(image, robot(28), left, baseline - 27, ink, ground)
        left += 36
    if name:
        write(image, *fit(name, 28 + extra, right - left), left, baseline, ink, ground)
