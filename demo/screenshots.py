"""`make screenshots`: plays one hand from a stacked deck on the demo's page, and photographs it."""

import asyncio
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import Locator

from bot.poker.hand.cards import Card, Cards, Shuffle
from demo.browser import CHROMIUM, Phone, open_phone
from demo.club import open_club
from demo.simulator import Window

GAME = Path(__file__).parent.parent / "docs" / "images" / "game.png"
CUT = "As 9d 4c"  # The person deals.
DEAL = "9s 8h 7s 6c 5d  Qd Jd 9d 6d 2d  Ks Kh Kd 8c 4h  Ac Ah"  # Five each from the dealer's left, then the draw.
SCREEN, BACKDROP, GAP = "#323339", "#1e1f22", 32


def stacked(*tops: str) -> Shuffle:
    """Each shuffle puts the next of these on top."""
    waiting = list(tops)

    def shuffle(cards: Sequence[Card]) -> Cards:
        top = waiting.pop(0).split() if waiting else []
        return (*top, *(card for card in cards if card not in top))

    return shuffle


async def call_until(window: Window, phone: Phone, label: str) -> None:
    """Call any bets until a button appears. The bot's clock stands still except here, so each run is the same."""
    for _ in range(30):
        await phone.settle(await window.publish())
        if await phone.button(label).count():
            return
        await (phone.press("Call") if await phone.button("Call").count() else window.wait(1))
    sys.exit(f"No button like {label!r} appeared. Stack the deck so that the computers play to a showdown.")


async def snap(message: Locator) -> Image.Image:
    await message.page.mouse.move(0, 0)
    await message.page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(await message.screenshot()))


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].width, max(screen.height for screen in screens) + 2 * GAP
    picture = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), BACKDROP)
    for place, screen in enumerate(screens):
        left = GAP + place * (width + GAP)
        ImageDraw.Draw(picture).rounded_rectangle((left, GAP, left + width - 1, GAP + height), GAP, SCREEN)
        picture.paste(screen, (left, 2 * GAP))
    return picture


async def play(window: Window, phone: Phone) -> list[Image.Image]:
    await phone.press("Deal")
    await phone.press("Raise")
    await call_until(window, phone, "Pick discards")
    await phone.press("8♣")
    await phone.press("4♥")
    picker = await snap(phone.panel)
    await phone.press("Draw 2")
    await call_until(window, phone, "Call|Check$")
    table = await snap(phone.table)
    await phone.press("Call|Check$")
    await call_until(window, phone, "Deal")
    return [table, picker, await snap(phone.showdown)]


async def main() -> None:
    async with open_club(stacked(CUT, DEAL), seed=0, clock=45) as window, open_phone(window.url) as phone:
        picture = side_by_side(await play(window, phone))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(GAME, optimize=True)
    print(f"Wrote {GAME}")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    asyncio.run(main())
