"""Asking before something that cannot be taken back."""

from typing import Literal

from discord import ButtonStyle

from bot.language import _
from bot.poker.table.confirmation import Unconfirmed
from bot.poker.table.moves import Close, Deal, Leave, SitOut
from bot.views import actions
from bot.views.screen import Button, Screen
from bot.views.text import say


def confirmation(text: str, label: str, action: actions.Action) -> Screen:
    """`Cancel` comes first, as that is where a second tap is likeliest to land."""
    return Screen([text], [[Button(_("Cancel"), actions.Cancel()), Button(label, action, ButtonStyle.danger)]])


def confirm_move(question: Unconfirmed) -> Screen:
    move: Literal["leave", "sitout", "stop", "close", "deal"]
    match question.move:
        case Leave():
            label, move = _("Leave anyway"), "leave"
        case SitOut():
            label, move = _("Sit out anyway"), "sitout"
        case Close():
            label, move = _("Close it now"), "close"
        case Deal():
            label, move = _("Start it now"), "deal"
        case _:
            label, move = _("Stop the tournament"), "stop"
    return confirmation(say(question.warning), label, actions.ConfirmMove(question.table, move, question.key))


def cancelled() -> Screen:
    return Screen([_("Cancelled. Nothing has changed.")])
