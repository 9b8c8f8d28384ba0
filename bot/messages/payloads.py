"""A `Screen` as the arguments that discord.py's ways to send and edit all take."""

import re
from functools import lru_cache
from typing import Any

from discord import AllowedMentions, File, Object, SelectOption, ui

from bot.poker.hand.cards import SYMBOLS
from bot.views import actions
from bot.views.screen import Button, Screen
from bot.views.text import with_names, without_names

Payload = dict[str, Any]

NO_PINGS = AllowedMentions.none()


def payload(screen: Screen, names: bool = True) -> Payload:
    blocks = [
        _suits_as_text(with_names(block) if names else without_names(block, screen.language)) for block in screen.blocks
    ]
    pings = NO_PINGS.merge(AllowedMentions(users=list(map(Object, screen.pings)))) if screen.pings else NO_PINGS
    if screen.role:
        roles = [Object(role) for role in re.findall(r"\d+", screen.role)]
        pings = NO_PINGS.merge(AllowedMentions(roles=roles, everyone=not roles))
    view: ui.View | ui.LayoutView
    if screen.accent is None:
        view, content = ui.View(timeout=None), {"content": "\n".join(blocks)}
        for number, row in enumerate(filter(None, screen.rows)):
            for button in row:
                view.add_item(_button(button, number))
        if menu := screen.menu:
            options = [
                SelectOption(label=label, value=value, default=value == menu.chosen)
                for value, label in menu.options.items()
            ]
            view.add_item(ui.Select(custom_id=actions.encode(menu.action), options=options))
    else:
        parts: list[ui.Item[ui.LayoutView]] = []
        for block in filter(None, blocks):
            parts += [ui.Separator(), ui.TextDisplay(block)] if parts else [ui.TextDisplay(block)]
        rows: list[ui.Item[ui.LayoutView]] = [ui.ActionRow(*map(_button, row)) for row in screen.rows if row]
        view, content = ui.LayoutView(timeout=None), {}
        view.add_item(ui.Container(*parts, *rows, accent_colour=screen.accent))
    view.stop()  # Presses are routed by their ids, so discord.py need not remember the view.
    return {**content, "view": view, "allowed_mentions": pings}


def take_apart(sent: Payload) -> None:
    """A view and its items refer to each other, and a file to itself. Collecting them all would stall a busy bot."""
    for file in sent.get("files") or sent.get("attachments", ()):
        if isinstance(file, File):
            file.fp.close()
    view = sent["view"]
    for holder in [view, *view.walk_children()] if isinstance(view, ui.LayoutView) else [view]:
        if isinstance(holder, ui.View | ui.LayoutView | ui.Container | ui.ActionRow):
            holder.clear_items()


def _suits_as_text(text: str) -> str:
    """Ask for suits in the text's own colour. As emoji, ♠ and ♣ vanish on the dark theme."""
    for suit in SYMBOLS.values():
        text = text.replace(suit, suit + "\ufe0e")
    return text


@lru_cache(maxsize=16_384)  # Most of a panel's buttons are the same from one rewrite to the next.
def _label_and_id(button: Button) -> tuple[str, str | None]:
    return _suits_as_text(button.label), actions.encode(button.action) if button.action else None


def _button(button: Button, row: int | None = None) -> ui.Button[Any]:
    label, custom_id = _label_and_id(button)
    return ui.Button(
        style=button.style, label=label, disabled=button.disabled, custom_id=custom_id, url=button.url, row=row
    )
