"""A message as a plain value, so that two can be compared, and its translation for discord.py."""

import re
import zlib
from collections.abc import Callable
from typing import Any

from discord import AllowedMentions, ButtonStyle, Object, ui
from msgspec import Struct
from msgspec.structs import replace

SUIT = re.compile("(?<=[0-9JQKA])[♠♥♦♣]")


class Button(Struct, frozen=True):
    label: str
    address: str | None = None  # The `custom_id`: the name of a route, then its arguments.
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    url: str | None = None


class Picture(Struct, frozen=True):
    """How to draw one. The drawing is left until it is uploaded."""

    draw: Callable[..., bytes]
    arguments: tuple[object, ...]
    alt: str

    @property
    def filename(self) -> str:
        """Tells whether a message already has this picture, even after a restart."""
        return f"{zlib.crc32(self.alt.encode()):08x}.png"


class Screen(Struct, frozen=True):
    blocks: list[str]
    rows: list[list[Button]] = []
    accent: int | None = None  # With an accent it is a Components V2 card; without, a classic message.
    pings: tuple[int, ...] = ()  # The only users whom it may notify.
    picture: Picture | None = None  # Only on a classic message. The text is always enough without it.

    @property
    def text_only(self) -> "Screen":
        return replace(self, picture=None) if self.picture else self


def address(route: str, *arguments: object) -> str:
    return ":".join(map(str, (route, *arguments)))


def message(screen: Screen) -> dict[str, Any]:
    """The arguments for any of discord.py's ways to send or edit."""
    mentions = AllowedMentions.none()
    if screen.pings:
        mentions.users = [Object(user) for user in screen.pings]
    view: ui.View | ui.LayoutView
    if screen.accent is None:
        view = ui.View(timeout=None)
        for number, row in enumerate(screen.rows):
            for button in row:
                view.add_item(_button(button, number))
        content = {"content": _text("\n".join(screen.blocks))}
    else:
        card: ui.Container[ui.LayoutView] = ui.Container(accent_colour=screen.accent)
        for place, block in enumerate(filter(None, screen.blocks)):
            if place:
                card.add_item(ui.Separator())
            card.add_item(ui.TextDisplay(_text(block)))
        for row in filter(None, screen.rows):
            card.add_item(ui.ActionRow(*map(_button, row)))
        view, content = ui.LayoutView(timeout=None).add_item(card), {}
    view.stop()  # Presses are routed by address, so discord.py need not remember the view.
    return {**content, "view": view, "allowed_mentions": mentions}


def _text(text: str) -> str:
    """Ask for suits in the text's own colour. As emoji, ♠ and ♣ vanish on the dark theme."""
    return SUIT.sub("\\g<0>\ufe0e", text)


def _button(button: Button, row: int | None = None) -> ui.Button[Any]:
    return ui.Button(
        label=_text(button.label),
        custom_id=button.address,
        style=button.style,
        disabled=button.disabled,
        url=button.url,
        row=row,
    )
