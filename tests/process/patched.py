"""Launch the bot with the fault named by PATCH put into it: `python patched.py PORT`."""

import os
import runpy
from pathlib import Path

from bot.delivery import guest
from bot.poker import play
from bot.store import files, tables
from bot.views import table as views

CURSED_STAKES = 14


def curse(module, name, find_hand):
    """Make a function raise once a cursed table has seen a move, with an error that quotes cards."""
    sound = getattr(module, name)

    def cursed(*arguments, **named):
        hand = find_hand(*arguments)
        if hand and hand.rules.stakes == CURSED_STAKES and any(event.verb == "call" for event in hand.log):
            raise ValueError(" ".join(rank + "♠" for rank in "AKQ"))
        return sound(*arguments, **named)

    setattr(module, name, cursed)


def add_migration():
    scripts = [*files.migrations(), "CREATE TABLE upgraded (id INTEGER PRIMARY KEY);"]
    files.migrations = lambda: scripts


PATCHES = {
    "rules": lambda: curse(play, "act", lambda hand, *_: hand),
    "store": lambda: curse(tables, "commit", lambda db, change, now: change.table.live),
    "table": lambda: curse(views, "board", lambda table: table.live),
    "panel": lambda: curse(guest, "panel", lambda table, *_: table.live),
    "upgrade": add_migration,
}

if __name__ == "__main__":
    PATCHES[os.environ["PATCH"]]()
    runpy.run_path(Path(__file__).parents[1] / "loopback" / "launch.py", run_name="__main__")
