"""What training leaves for the expert."""

from functools import cache
from pathlib import Path

from msgspec import Struct, msgpack

FILE = Path(__file__).with_name("strategy.msgpack")
CERTAIN = 60_000


class Strategy(Struct, frozen=True):
    dealt: tuple[int, ...]  # How many hands are in each class.
    draws: tuple[tuple[tuple[int, ...], ...], ...]  # By [count][class][grade], out of `CERTAIN`.
    # Heads-up, by history: a row of weights for each class or grade, with a byte for each choice or count.
    mixes: dict[str, bytes]


@cache
def load() -> Strategy:
    return msgpack.decode(FILE.read_bytes(), type=Strategy)
