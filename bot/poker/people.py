"""Who sits at a table."""

from typing import Literal

from msgspec import Struct

Skill = Literal["easy", "normal", "expert"]
Tip = Literal["bet", "draw"]


def is_computer(player: int) -> bool:
    """The one test for a computer player: its id is negative."""
    return player < 0


class Person(Struct, frozen=True):
    id: int  # Ours, not Discord's: history never names a Discord account.
    user: int  # Discord's.
    name: str
    skill: Skill | None = None  # How well a computer plays.
