"""Everything that can happen at a table. Buttons, commands and the clock all make these same values."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bot.poker.cards import Cards

Level = Literal["easy", "normal", "expert"]


def is_computer(player: int) -> bool:
    return player < 0


class Person(Struct, frozen=True):
    id: int  # Ours, not Discord's: history never names a Discord account.
    user: int
    name: str
    level: Level | None = None  # For a computer.


class Purse(Struct, frozen=True):
    """What someone brings to the table."""

    person: Person
    wallet: int
    top_up: int = 0  # Granted only if they do buy in.
    novice: bool = False
    daily: int = 0  # What /daily would still give them today.
    fingerprint: str = ""  # Stands for their Discord id where it must outlast an erasure.


class Ending(StrEnum):
    """Why a table closed."""

    WON = "won"  # One player has all of a tournament's chips.
    ONLY_COMPUTERS = "only computers"
    EVERYONE_LEFT = "everyone left"
    STOPPED = "stopped"
    IDLE = "idle"
    PAUSE_RAN_OUT = "pause ran out"
    ADMIN = "admin"
    CHANNEL_LOST = "channel lost"
    BUG = "bug"


class Move(Struct, frozen=True):
    pass


class Fold(Move, frozen=True):
    pass


class Check(Move, frozen=True):
    pass


class Call(Move, frozen=True):
    pass


class Raise(Move, frozen=True):
    """A bet or a raise. In fixed limit `to` may be left out."""

    to: int | None = None


class AllIn(Move, frozen=True):
    pass


class Mark(Move, frozen=True):
    position: int
    on: bool


class Confirm(Move, frozen=True):
    """Draw to the marks, provided that they are still the ones that the player saw."""

    marks: tuple[int, ...]


class Draw(Move, frozen=True):
    discards: Cards


class CheckOrFold(Move, frozen=True):
    """Queue it for the player's next turn in one betting round, or take it back."""

    on: bool
    round: int


class Show(Move, frozen=True):
    """Turn over a hand that won without a showdown."""


class Join(Move, frozen=True):
    purse: Purse
    chips: int | None = None


class Rebuy(Move, frozen=True):
    purse: Purse
    chips: int | None = None


class Leave(Move, frozen=True):
    pass


class SitOut(Move, frozen=True):
    pass


class Deal(Move, frozen=True):
    moderator: bool = False


class SeatComputers(Move, frozen=True):
    computers: tuple[Person, ...]  # To choose from.
    count: int | None  # None seats one for a host who is alone, so that a repeated press seats no more.


class RemoveComputers(Move, frozen=True):
    level: Level | None = None
    count: int | None = None


class Stop(Move, frozen=True):
    moderator: bool = False


class Pause(Move, frozen=True):
    moderator: bool = False


class Kick(Move, frozen=True):
    user: int
    fingerprint: str
    moderator: bool = False


class Tick(Move, frozen=True):
    """Do whatever the clock says is due."""

    time_out: bool = True  # May it end a turn?


class Close(Move, frozen=True):
    """End the table now. A hand in progress is void."""

    reason: Ending


class Void(Move, frozen=True):
    """Call off any hand in progress, and pause the table."""


Bet = Fold | Check | Call | Raise | AllIn
Pick = Mark | Confirm | Draw
Play = Bet | Pick | CheckOrFold
Hosting = SeatComputers | RemoveComputers | Stop | Pause | Kick
