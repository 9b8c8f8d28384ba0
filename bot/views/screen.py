"""A message as a plain value, so that two can be compared, and its translation for discord.py."""

import re
import zlib
from collections.abc import Callable
from typing import Any

from discord import AllowedMentions, ButtonStyle, Object, ui
from msgspec import Struct
from msgspec.structs import replace

Part = dict[str, Any]
ROW, BUTTON, TEXT, SEPARATOR, CONTAINER = 1, 2, 10, 14, 17  # Discord's component types.
SUIT = re.compile("(?<=[0-9JQKA])[♠♥♦♣]")


class Button(Struct, frozen=True, gc=False):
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


class Components(ui.LayoutView):
    """Components as Discord's JSON. discord.py's own items are slower, and each leaves a cycle for the collector."""

    def __init__(self, parts: list[Part], v2: bool) -> None:
        super().__init__(timeout=None)
        self._parts, self._v2 = parts, v2
        self.stop()  # Presses are routed by address, so discord.py need not remember the view.

    def to_components(self) -> list[Part]:
        return self._parts

    def has_components_v2(self) -> bool:
        return self._v2


def message(screen: Screen) -> dict[str, Any]:
    """The arguments for any of discord.py's ways to send or edit."""
    mentions = AllowedMentions.none()
    if screen.pings:
        mentions.users = [Object(user) for user in screen.pings]
    rows: list[Part] = [{"type": ROW, "components": list(map(_button, row))} for row in screen.rows if row]
    if screen.accent is None:
        content = _text("\n".join(screen.blocks))
        return {"content": content, "view": Components(rows, v2=False), "allowed_mentions": mentions}
    parts: list[Part] = []
    for block in filter(None, screen.blocks):
        parts += [{"type": SEPARATOR}, {"type": TEXT, "content": _text(block)}]
    card = {"type": CONTAINER, "accent_color": screen.accent, "components": parts[1:] + rows}
    return {"view": Components([card], v2=True), "allowed_mentions": mentions}


def _text(text: str) -> str:
    """Ask for suits in the text's own colour. As emoji, ♠ and ♣ vanish on the dark theme."""
    return SUIT.sub("\\g<0>\ufe0e", text)


def _button(button: Button) -> Part:
    part = {"type": BUTTON, "label": _text(button.label), "disabled": button.disabled}
    if button.url:
        return part | {"style": ButtonStyle.link.value, "url": button.url}
    return part | {"style": button.style.value, "custom_id": button.address}
