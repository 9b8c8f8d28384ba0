"""Launch the bot with the fault named by PATCH put into it: `python patched.py PORT`."""

import os
import runpy
from datetime import timedelta
from pathlib import Path

import discord

from bot.messages import player_messages
from bot.poker.hand import play
from bot.store import files, tables
from bot.views import table as views

CURSED_STAKES = 14


def curse(module, name, find_hand):
    """Make a function raise once a cursed table has seen a move, with an error that quotes cards."""
    sound = getattr(module, name)

    def cursed(*arguments, **named):
        hand = find_hand(*arguments)
        if (
            hand
            and hand.rules.stakes == CURSED_STAKES
            and not Path("cured").exists()
            and any(event.verb == "call" for event in hand.log)
        ):
            raise ValueError(" ".join(rank + "♠" for rank in "AKQ"))
        return sound(*arguments, **named)

    setattr(module, name, cursed)


def add_migration():
    scripts = [*files.migrations(), "CREATE TABLE upgraded (id INTEGER PRIMARY KEY);"]
    files.migrations = lambda: scripts


def shift_time_of_day():
    """The file `shift` holds how many seconds the machine's clock is out by."""
    true, shift = discord.utils.utcnow, Path("shift")
    discord.utils.utcnow = lambda: true() + timedelta(seconds=float((shift.exists() and shift.read_text()) or 0))


PATCHES = {
    "time": shift_time_of_day,
    "rules": lambda: curse(play, "act", lambda hand, *_: hand),
    "store": lambda: curse(tables, "statements", lambda change, *_: change.table.live),
    "table": lambda: curse(views, "board", lambda table, *_: table.live),
    "panel": lambda: curse(player_messages, "panel", lambda view, *_: view.table.live),
    "upgrade": add_migration,
}

if __name__ == "__main__":
    PATCHES[os.environ["PATCH"]]()
    runpy.run_path(Path(__file__).parents[1] / "loopback" / "launch.py", run_name="__main__")
