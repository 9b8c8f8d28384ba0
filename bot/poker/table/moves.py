"""What can happen at a table, besides play. Buttons, commands and the clock all make these same values."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.poker.hand.moves import Move
from bot.poker.people import Person, Skill, Tip


class BuyInFunds(Struct, frozen=True):
    """Who is buying in, and the chips that they can do it with."""

    person: Person
    wallet: int
    top_up: int = 0  # Granted only if they do buy in.
    tips: tuple[Tip, ...] = ()
    daily: int = 0  # What /daily would still give them today.
    fingerprint: str = ""  # Stands for their Discord id where it must outlast an erasure.


class Ending(StrEnum):
    """Why a table or a tournament closed."""

    WON = "won"  # One player has all of a tournament's chips.
    ONLY_COMPUTERS = "only computers"
    EVERYONE_LEFT = "everyone left"
    STOPPED = "stopped"
    IDLE = "idle"
    PAUSE_RAN_OUT = "pause ran out"
    ADMIN = "admin"
    CHANNEL_LOST = "channel lost"
    BUG = "bug"
    BROKEN = "broken"  # Its players have gone to a tournament's other tables.
    TOO_FEW = "too few"  # At a tournament's start time.
    NO_THREAD = "no thread"


class Show(Move, frozen=True):
    """Turn over a hand that won without a showdown."""


class Join(Move, frozen=True):
    funds: BuyInFunds
    chips: int | None = None


class Rebuy(Move, frozen=True):
    funds: BuyInFunds
    chips: int | None = None


class Leave(Move, frozen=True):
    pass


class SitOut(Move, frozen=True):
    or_come_back: bool = True  # The command toggles. A button must not, or a second tap would undo the first.


class Deal(Move, frozen=True):
    moderator: bool = False


class SeatComputers(Move, frozen=True):
    computers: tuple[Person, ...]  # To choose from.
    count: int | None  # None seats one for a host who is alone, so that a repeated press seats no more.


class RemoveComputers(Move, frozen=True):
    skill: Skill | None = None
    count: int | None = None


class Stop(Move, frozen=True):
    moderator: bool = False


class Pause(Move, frozen=True):
    moderator: bool = False


class Kick(Move, frozen=True):
    user: int
    name: str
    bars: frozenset[str]  # Their fingerprint, unless something else already keeps them out.
    moderator: bool = False


class ChangeRules(Move, frozen=True):
    changes: dict[str, Any]  # Fields of `Rules`. The others stay as they are.


class Tick(Move, frozen=True):
    """Do whatever the clock says is due."""

    time_out: bool = True  # May it end a turn?


class Close(Move, frozen=True):
    """End the table now. A hand in progress is void."""

    reason: Ending


class Forget(Move, frozen=True):
    """Take an erased player's name out of the last hand."""

    player: int


class Void(Move, frozen=True):
    """Call off any hand in progress, and pause the table."""


Hosting = SeatComputers | RemoveComputers | ChangeRules | Stop | Pause | Kick
