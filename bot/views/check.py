"""`/poker-admin check`. Its report names no server, channel or person, so it can go into a bug report."""

from collections.abc import Mapping
from typing import Literal

from discord import ButtonStyle
from msgspec import Struct

from bot import __version__
from bot.language import N_, _
from bot.poker.hand.games import HIGH
from bot.views import actions
from bot.views.art import hand as art
from bot.views.art.canvas import GREEN_FELT
from bot.views.screen import Button, Picture, Screen
from bot.views.table import GREEN, GREY
from bot.views.text import dotted, lines, small

Step = Literal["token", "bot", "picture", "panel", "dm", "thread", "probe", "press", "policy"]
Cause = Literal["permission", "unreachable", "token", "dms", "quarantine", "automod", "no threads", "silence", "unset"]

# What each step tries, and what the bot does without it.
STEPS: dict[Step, tuple[str, str]] = {
    "token": (N_("A table, through a command's token"), N_("Tables use my own token, so fewer fit at once.")),
    "bot": (N_("A table, through my own token"), N_("Without it, no table can stay open here.")),
    "picture": (N_("A picture"), N_("Hands are shown as text.")),
    "panel": (N_("A private panel"), N_("Cards come only by DM.")),
    "dm": (N_("A DM to you"), N_("Cards come privately in the channel.")),
    "thread": (N_("A thread"), N_("Only tournaments of one table and no start time work here.")),
    "probe": (N_("The gateway's echo"), N_("Turns wait for it for a few minutes, and then time out without it.")),
    "press": (N_("A press"), N_("People can play with the slash commands.")),
    "policy": (N_("A link to a privacy policy"), N_("/help names the host instead.")),
}
REMEDIES: dict[Cause, str] = {
    "permission": N_(
        "Give me View Channel, Send Messages, Attach Files, Create Public Threads and Send Messages in Threads here."
    ),
    "unreachable": N_("Run this again. If it stays, check the host's network and discordstatus.com."),
    "token": N_("Check that no second copy of the bot is using its token."),
    "dms": N_("Allow DMs from this server in its Privacy Settings."),
    "quarantine": N_("Discord has stopped me from opening DMs. Wait, or the host can appeal at dis.gd/app-quarantine."),
    "automod": N_("Exempt me from this server's AutoMod rules."),
    "no threads": N_("Use a text channel for the others."),
    "silence": N_("Press the button below. If you have, check the host's network."),
    "unset": N_("The host adds it in the developer portal, and restarts me."),
}


class Result(Struct, frozen=True):
    seconds: float | None = None
    cause: Cause | None = None  # None if it works.
    error: str = ""


def report(run: int, results: Mapping[Step, Result]) -> Screen:
    """Steps that have no result are still going on."""
    failed = sum(result.cause not in (None, "no threads") for result in results.values())
    if len(results) < len(STEPS):
        verdict = _("**Checking…**") if "press" in results else _("**Checking…** Press the button to test a press.")
    else:
        verdict = (
            _("**Not working: {failed} of {steps}.**", failed=failed, steps=len(STEPS))
            if failed
            else _("**Everything works.**")
        )
    rows = [_row(step, results.get(step)) for step in STEPS]
    button = Button(_("Test a press"), actions.Check(run), ButtonStyle.primary)
    done = len(results) == len(STEPS) and results["press"].cause is None
    return Screen(
        [lines(small(f"Stand Pat {__version__}"), verdict), lines(*rows)],
        [[button] * (not done)],
        GREY if failed else GREEN,
    )


def _row(step: Step, result: Result | None) -> str:
    name, fallback = map(_, STEPS[step])
    if result is None:
        return f"⏳ {name}"
    time = result.seconds is not None and _("{milliseconds} ms", milliseconds=round(result.seconds * 1000))
    if result.cause is None:
        return dotted(f"✅ {name}", time)
    mark = "➖" if result.cause == "no threads" else "❌"  # That is the channel's nature, and no fault.
    return lines(dotted(f"{mark} {name}", time, result.error), small(f"{fallback} {_(REMEDIES[result.cause])}"))


def specimen(run: int, edited: bool, as_card: bool = False, picture: bool = False) -> Screen:
    """It has a table's button, so that it is cleared away as a stray if we lose track of it."""
    text = (
        _("This test message has been edited, and will go in a moment.")
        if edited
        else _("This is a test message, and will go in a moment.")
    )
    drawn = (
        Picture(art.hand, (("As", "Ks", "Qs", "Js", "Ts"), (), HIGH, GREEN_FELT), _("A sample hand."))
        if picture
        else None
    )
    return Screen(
        [text], [[Button(_("Join"), actions.Join(run), disabled=True)]], GREY if as_card else None, picture=drawn
    )
