"""A player's running winnings over time."""

from datetime import UTC, datetime
from itertools import count

from babel.dates import format_date
from babel.numbers import format_compact_decimal
from PIL import Image

from bot.language import in_use, locale, number
from bot.views.art.canvas import BAND, CORAL, FINE, GOLD, MIST, RULE, WHITE, WIDTH, blank, png, sketch, solid, stamp
from bot.views.art.lettering import if_drawable, line, write

HEIGHT = 340
TOP, BOTTOM, RIGHT = 28, HEIGHT - 62, WIDTH - 28
LETTERS = 23
DOT = 7


def chart(points: tuple[tuple[int, int], ...]) -> bytes:
    """A line through one or more (Unix time, total) points, given in time order."""
    times, totals = [time for time, _ in points], [total for _, total in points]
    marks = ticks(min(totals), max(totals))
    left = 30 + max(line(short(mark), LETTERS).width for mark in marks)

    def level(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - marks[0]) / (marks[-1] - marks[0]))

    image = blank(WIDTH, HEIGHT, BAND)
    for mark in marks:
        y = level(mark)
        image.paste(solid(RULE if mark else MIST), (left, y - 1, RIGHT, y + 1))
        write(image, short(mark), LETTERS, left - 14, y + 8, MIST if mark else WHITE, BAND, align=1)
    first, last = day(times[0]), day(times[-1])
    labels = [(first, (left + RIGHT) // 2, 0.5)] if first == last else [(first, left, 0), (last, RIGHT, 1)]
    for text, x, align in labels:
        write(image, text, LETTERS, x, HEIGHT - 20, MIST, BAND, align)
    path = [(left + (RIGHT - left) * share, level(total)) for share, total in zip(shares(times), totals, strict=True)]
    stamp(image, stroke(path), 0, 0, CORAL if totals[-1] < 0 else GOLD, BAND)
    return png(image)


def ticks(low: int, high: int) -> range:
    """A few round numbers that take in `low`, `high` and zero."""
    low, high = min(low, 0), max(high, 0)
    if low == high:
        return range(-10, 11, 10)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 4 * step >= high - low)
    return range(low // step * step, high + step, step)


def short(amount: int) -> str:
    size = format_compact_decimal(abs(amount), locale=in_use.get(), fraction_digits=1)
    return ("–" if amount < 0 else "+" * bool(amount)) + if_drawable(size, if_drawable(number(abs(amount))))


def day(time: int) -> str:
    date = datetime.fromtimestamp(time, UTC).date()
    return if_drawable(format_date(date, locale=locale(in_use.get())), date.isoformat())


def shares(times: list[int]) -> list[float]:
    """How far across each point lies: by its time, or evenly if no time passed."""
    if span := times[-1] - times[0]:
        return [(time - times[0]) / span for time in times]
    return [place / (len(times) - 1) for place in range(len(times))] if len(times) > 1 else [0.5]


def stroke(path: list[tuple[float, int]]) -> Image.Image:
    """A mask of the line, with a dot at its end."""
    mask, pen = sketch(WIDTH, HEIGHT)
    fine = [(x * FINE, y * FINE) for x, y in path]
    pen.line(fine, 255, 4 * FINE)
    for point in fine:
        pen.circle(point, 2 * FINE - 1, 255)
    pen.circle(fine[-1], DOT * FINE, 255)
    return mask.reduce(FINE)
