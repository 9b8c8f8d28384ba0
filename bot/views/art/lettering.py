"""Text in the one font that ships, and which names it can spell."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.views.art.canvas import stamp

FONT = Path(__file__).with_name("NotoSans-Bold.ttf")  # Only scripts that need no shaping and run left to right.
FILLERS = "\u115f\u1160"  # Letters by category, but blank.


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def line(text: str, size: int) -> Image.Image:
    """A mask of `text`, with its baseline `size` from the top."""
    left, _, right, _ = font(size).getbbox(text)
    mask = Image.new("L", (int(right - left), size * 4 // 3))
    ImageDraw.Draw(mask).text((-left, size), text, 255, font(size), "ls")
    return mask


def write(image: Image.Image, text: str, size: int, x: int, y: int, ink: str, ground: str, align: float = 0) -> int:
    """Write on the baseline `y` and return the width. `align` is 0 to start at `x`, 1 to end there, 0.5 to centre."""
    mask = line(text, size)
    stamp(image, mask, x - round(mask.width * align), y - size, ink, ground)
    return mask.width


def fit(text: str, size: int, width: int) -> tuple[str, int]:
    """Make text fit, with a somewhat smaller size if that is enough and by cutting its end if not."""
    smallest = size * 4 // 5
    while size > smallest and font(size).getlength(text) > width:
        size -= 1
    kept = text
    while kept and font(size).getlength(text) > width:
        kept = kept[:-1].rstrip()
        text = kept + "…"
    return text, size


@lru_cache(maxsize=2048)
def drawable(character: str) -> bool:
    return bytes(font(16).getmask(character)) != bytes(font(16).getmask("\uffff"))


def if_drawable(words: str, otherwise: str = "") -> str:
    """Our own words, unless the font lacks any of their letters."""
    words = " ".join(words.split())  # Some languages group digits with spaces that it lacks.
    return words if all(map(drawable, words)) else otherwise


def legible(name: str) -> str:
    """A nickname without its decoration, or nothing if the font lacks any of its letters."""
    kept = []
    for character in unicodedata.normalize("NFKC", name):
        category = unicodedata.category(character)
        if category[0] == "M" or category == "Cf" or character in FILLERS:
            continue
        if category[0] != "C" and drawable(character):
            kept.append(character)
        elif character.isalnum():
            return ""
        else:
            kept.append(" ")
    return " ".join("".join(kept).split()) if any(map(str.isalnum, kept)) else ""
