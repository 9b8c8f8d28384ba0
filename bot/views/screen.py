"""A message as a plain value, so that two can be compared."""

import zlib
from collections.abc import Callable

from discord import ButtonStyle
from msgspec import Struct, field
from msgspec.structs import replace

from bot.language import in_use, speaking
from bot.views.actions import Action


class Button(Struct, frozen=True, gc=False):
    label: str
    action: Action | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    url: str | None = None


class Menu(Struct, frozen=True):
    action: Action
    options: dict[str, str]  # Labels, by value.
    chosen: str


class Picture(Struct, frozen=True):
    """How to draw one. The drawing is left until it is uploaded."""

    draw: Callable[..., bytes]
    arguments: tuple[object, ...]
    alt: str
    language: str = field(default_factory=in_use.get)

    def png(self) -> bytes:
        with speaking(self.language):
            return self.draw(*self.arguments)

    @property
    def filename(self) -> str:
        """Tells whether a message already has this picture, even after a restart."""
        return f"{zlib.crc32(self.alt.encode()):08x}.png"


class Screen(Struct, frozen=True):
    blocks: list[str]
    rows: list[list[Button]] = []
    accent: int | None = None  # With an accent it is a Components V2 card; without, a classic message.
    pings: tuple[int, ...] = ()  # The only users whom it may notify.
    role: str = ""  # The mention of the one role that it may notify.
    picture: Picture | None = None  # Only on a classic message. The text is always enough without it.
    menu: Menu | None = None  # Likewise. It goes below the buttons.
    language: str = field(default_factory=in_use.get)

    @property
    def text_only(self) -> "Screen":
        return replace(self, picture=None) if self.picture else self
