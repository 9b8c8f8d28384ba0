"""What each button asks for, as a typed value, with the one encoder and decoder of `custom_id`s.

An id is the action's tag and then its fields, joined by colons. Messages outlive the process, so a tag is never
renamed, and a new field goes last, with a default.
"""

from typing import Literal

from msgspec import Struct, ValidationError, convert
from msgspec.structs import astuple

from bot.poker.hand.games import GameName
from bot.poker.refusal import Refusal
from bot.store.leaderboard import By, Period
from bot.store.preferences import Switch


class Action(Struct, frozen=True, array_like=True, gc=False):
    pass


class TableAction(Action, frozen=True):
    table: int


class Join(TableAction, frozen=True, tag="join"):
    pass


class Leave(TableAction, frozen=True, tag="leave"):
    pass


class SitOut(TableAction, frozen=True, tag="sitout"):
    pass


class AddComputer(TableAction, frozen=True, tag="computer"):
    pass


class Rebuy(TableAction, frozen=True, tag="rebuy"):
    user: int  # Whom it was offered to.


class OpenPanel(TableAction, frozen=True, tag="cards"):
    button: str  # Two buttons in one message may not share an id.


class ConfirmMove(TableAction, frozen=True, tag="confirm"):
    move: Literal["leave", "sitout", "stop", "close", "deal"]
    key: int


class HandAction(TableAction, frozen=True):
    """It does nothing once another hand has been dealt."""

    hand: int


class Deal(HandAction, frozen=True, tag="deal"):
    pass


class Show(HandAction, frozen=True, tag="show"):
    pass


class Mark(HandAction, frozen=True, tag="mark"):
    position: int
    on: bool
    draw: int = 0  # How many draws they had made.


class Draw(HandAction, frozen=True, tag="draw"):
    marks: str  # The marked positions, as digits.
    draw: int = 0


class CheckOrFold(HandAction, frozen=True, tag="queue"):
    on: bool
    round: int = 0
    acted: int = 0


class CallInTurn(HandAction, frozen=True, tag="will-call"):
    price: int
    round: int
    acted: int


class TurnAction(HandAction, frozen=True):
    """It does nothing once anyone has moved."""

    turn: int  # The length of the hand's log.


class Bet(TurnAction, frozen=True, tag="bet"):
    move: str  # "fold", "check", "call", or the amount to raise to.


class AskAmount(TurnAction, frozen=True, tag="ask"):
    pass


class TypedAmount(TurnAction, frozen=True, tag="amount"):
    pass


class Hint(TurnAction, frozen=True, tag="hint"):
    pass


class Cancel(Action, frozen=True, tag="cancel"):
    pass


class Help(Action, frozen=True, tag="help"):
    page: Literal["play", "rankings", "commands"]
    game: GameName = "high"


class Leaderboard(Action, frozen=True, tag="ranks"):
    owner: int  # The user who asked for it.
    by: By
    period: Period
    page: int


class ReplayAction(Action, frozen=True):
    """The season and the time tell this hand from one that took its number after a reset or a restore."""

    hand: int
    club: int
    at: int


class Replay(ReplayAction, frozen=True, tag="replay"):
    go_to: int  # A hand's number.
    page: int
    button: str


class Publish(ReplayAction, frozen=True, tag="publish"):
    pass


class Review(ReplayAction, frozen=True, tag="review"):
    pass


class ExportHands(Action, frozen=True, tag="export"):
    pass


class Prefer(Action, frozen=True, tag="prefer"):
    switch: Switch
    on: bool


class ChooseLanguage(Action, frozen=True, tag="language"):
    """A menu's. The choice comes with the interaction."""


class Erase(Action, frozen=True, tag="erase"):
    step: Literal["ask", "confirm"]


class Check(Action, frozen=True, tag="check"):
    run: int


class Reset(Action, frozen=True, tag="reset"):
    season: int


def _kinds(base: type[Action]) -> dict[str, type[Action]]:
    tag = base.__struct_config__.tag
    return {str(tag): base} if tag else {t: kind for sub in base.__subclasses__() for t, kind in _kinds(sub).items()}


KINDS = _kinds(Action)


def encode(action: Action) -> str:
    fields = [int(field) if field is True or field is False else field for field in astuple(action)]
    return ":".join(map(str, (action.__struct_config__.tag, *fields)))


def decode(custom_id: str) -> Action:
    parts = custom_id.split(":")
    try:
        return convert(parts, KINDS[parts[0]], strict=False)
    except (KeyError, ValidationError):
        raise Refusal("That button no longer works. Use its command again.") from None
