"""Finding a spot's row in compiled code."""

from bot.computer.spots import LEVELS
from training.compiled import Array, inlined

WIDEST = 8  # Choices.
SLOTS = 1 << 18  # In a hash table of [spot, its row].
EMPTY = -1
Described = tuple[int, int, int, int]


@inlined
def slot_of(table: Array, spot: int) -> int:
    """Where a spot is in the table, or would go."""
    slot = (spot * 0x2545F4914F6CDD1D >> 40) & (SLOTS - 1)
    while table[slot, 0] != spot and table[slot, 0] != EMPTY:
        slot = (slot + 1) & (SLOTS - 1)
    return slot


@inlined
def row_of(table: Array, described: Described) -> tuple[int, int]:
    """The finest level that has a row, and that row."""
    for level in range(LEVELS - 1, -1, -1):
        row = table[slot_of(table, described[level]), 1]
        if row != EMPTY:
            return level, row
    return EMPTY, EMPTY
