"""Smooth masks for the suits, the wild cards' star, the robot and rounded boxes."""

from cmath import pi, rect
from functools import cache

from PIL import Image

from bot.views.art.canvas import FINE, sketch

# The right half of each outline, as a chain of cubic Bézier curves in a square from -50 to 50. Points are x + yj.
STEM = (5j, 3 + 30j, 6 + 42j, 19 + 50j, 12 + 50j, 6 + 50j, 50j)
OUTLINES: dict[str, list[tuple[complex, ...]]] = {
    "s": [(-50j, 14 - 28j, 46 - 14j, 46 + 11j, 46 + 37j, 12 + 41j, 16j), STEM],
    "h": [(-24j, 8 - 54j, 49 - 53j, 49 - 18j, 49 + 8j, 16 + 24j, 49j)],
    "d": [(-50j, 12 - 31j, 26 - 14j, 42, 26 + 14j, 12 + 31j, 50j)],
    "c": [
        (-50j, 21 - 50j, 31 - 26j, 15 - 10j, 32 - 18j, 49 - 7j, 49 + 11j, 49 + 37j, 14 + 42j, 15j),
        STEM,
    ],
}


def trace(chain: tuple[complex, ...]) -> list[complex]:
    curves = (chain[start : start + 4] for start in range(0, len(chain) - 1, 3))
    return [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
        for a, b, c, d in curves
        for t in (step / 24 for step in range(25))
    ]


@cache
def pip(suit: str, size: int) -> Image.Image:
    mask, pen = sketch(size, size)
    scale = (mask.width - 1) / 100
    for half in map(trace, OUTLINES[suit]):
        whole = half + [-point.conjugate() for point in reversed(half)]
        pen.polygon([((point.real + 50) * scale, (point.imag + 50) * scale) for point in whole], 255)
    return mask.reduce(FINE)


@cache
def star(size: int) -> Image.Image:
    mask, pen = sketch(size, size)
    middle = mask.width * (0.5 + 0.55j)
    points = [middle - 1j * rect(mask.width * (0.22 if corner % 2 else 0.52), corner * pi / 5) for corner in range(10)]
    pen.polygon([(point.real, point.imag) for point in points], 255)
    return mask.reduce(FINE)


@cache
def robot(size: int) -> Image.Image:
    mask, pen = sketch(size, size)
    unit = mask.width / 16
    solid = [(2, 5, 14, 16, 2.5), (0, 8.5, 16, 12.5, 1), (7.3, 2, 8.7, 6, 0), (6.3, 0, 9.7, 3.4, 1.6)]
    hollow = [(4.2, 7.6, 7, 10.6, 1.3), (9, 7.6, 11.8, 10.6, 1.3), (5, 12.5, 11, 13.9, 0.5)]
    for boxes, fill in (solid, 255), (hollow, 0):
        for *corners, radius in boxes:
            pen.rounded_rectangle([round(corner * unit) for corner in corners], round(radius * unit), fill)
    return mask.reduce(FINE)


@cache
def box(width: int, height: int, radius: int) -> Image.Image:
    mask, pen = sketch(width, height)
    pen.rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * FINE, 255)
    return mask.reduce(FINE)
