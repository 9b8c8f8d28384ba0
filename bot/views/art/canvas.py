"""Drawing straight in palette indices, which makes a PNG small and quick to encode."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

WIDTH = 640
FINE = 4  # Shapes are drawn this many times too large, then reduced to smooth their edges.
SHADES = 8

FELT, BAND, RULE = "#14503c", "#0e3d2e", "#3d7560"
WHITE, MIST, GOLD, BLACK, CORAL = "#ffffff", "#bfdccf", "#ffcf4d", "#17191f", "#ff9c8f"
PAPER, SHADED, WILD = "#fffdf8", "#b4c6bc", "#ffe9a3"
INKS = {"s": BLACK, "h": "#cc1428", "d": "#1457cc", "c": "#0b7530"}

# Each ink that is ever put on each ground. The palette holds the shades between the two, and has room for 32 pairs.
PAIRS = [
    *((ink, FELT) for ink in (WHITE, MIST, GOLD, RULE, PAPER, SHADED, WILD)),
    *((ink, BAND) for ink in (WHITE, MIST, GOLD, CORAL, PAPER, SHADED, WILD)),
    *((ink, ground) for ink in INKS.values() for ground in (PAPER, SHADED, WILD)),
    (BLACK, GOLD),
]


def _palette(swaps: dict[str, str]) -> bytes:
    return bytes(
        round(under + (over - under) * shade / (SHADES - 1))
        for pair in PAIRS
        for shade in range(SHADES)
        for over, under in zip(*(ImageColor.getrgb(swaps.get(colour, colour)) for colour in pair), strict=True)
    )


GREEN_FELT = _palette({})
BLUE_FELT = _palette({FELT: "#1d3f78", BAND: "#152e59", RULE: "#46659c", MIST: "#c5d4f0", SHADED: "#b7c1d4"})


@cache
def shades(ink: str, ground: str) -> bytes:
    """The palette index for each of the 256 degrees to which `ink` can cover `ground`."""
    first = PAIRS.index((ink, ground)) * SHADES
    return bytes(first + round(cover * (SHADES - 1) / 255) for cover in range(256))


@cache
def solid(colour: str) -> int:
    ink, ground = next(pair for pair in PAIRS if colour in pair)
    return shades(ink, ground)[255 if colour == ink else 0]


def blank(width: int, height: int, colour: str = FELT) -> Image.Image:
    return Image.new("L", (width, height), solid(colour))


def stamp(image: Image.Image, mask: Image.Image, x: int, y: int, ink: str, ground: str) -> None:
    """Put `ink` wherever `mask` covers, blending its edges into `ground`."""
    indices = Image.frombytes("L", mask.size, (cover := mask.tobytes()).translate(shades(ink, ground)))
    image.paste(indices, (x, y), Image.frombytes("1", mask.size, cover, "raw", "1;8"))


def sketch(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """An empty mask to be reduced by `FINE`, and a pen for it."""
    mask = Image.new("L", (width * FINE, height * FINE))
    return mask, ImageDraw.Draw(mask)


def png(image: Image.Image, palette: bytes = GREEN_FELT) -> bytes:
    """Encode a finished picture, which cannot be drawn on afterwards."""
    image.putpalette(palette)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
