"""`make screenshots`: plays one hand from a stacked deck on the demo's page, and photographs it."""

import asyncio
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw
from playwright.async_api import Locator

from bot.poker.hand.cards import Card, Cards, Shuffle
from demo.browser import CHROMIUM, Tab, open_browser, open_tab
from demo.club import open_club

GAME = Path(__file__).parent.parent / "docs" / "images" / "game.png"
CUT = "As 9d 4c"  # The person deals.
DEAL = "9s 8h 7s 6c 5d  Qd Jd 9d 6d 2d  Ks Kh Kd 8c 4h  Ac Ah"  # Five each from the dealer's left, then the draw.
SCREEN, BACKDROP, GAP = "#323339", "#1e1f22", 32
AS_ON_DISCORD = """(message, background) => {
    message.querySelector(".message-time")?.remove();
    for (const button of message.querySelectorAll(".component-button"))
        button.style.cssText = "flex: none; min-height: 32px; padding-inline: 12px";
    message.style.cssText = "position: fixed; inset: 0 auto auto 0; z-index: 9; width: 440px; margin: 0; padding: 0";
    message.style.background = background;
}"""


def stacked(*tops: str) -> Shuffle:
    """Each shuffle puts the next of these on top. The other cards fall the same way in every run."""
    waiting, random = list(tops), Random(0)

    def shuffle(cards: Sequence[Card]) -> Cards:
        top = waiting.pop(0).split() if waiting else []
        return (*top, *(card for card in random.sample(cards, len(cards)) if card not in top))

    return shuffle


async def call_any_bets(tab: Tab) -> None:
    await tab.wait_for_turn()
    while await tab.button(r"Call \d+$").count():
        await tab.press("Call")
        await tab.wait_for_turn()


async def snap(message: Locator) -> Image.Image:
    """One message at a phone's width, without the page's own layout."""
    await message.evaluate(AS_ON_DISCORD, SCREEN)
    await message.page.mouse.move(0, 0)
    await message.page.evaluate("document.activeElement.blur()")
    picture = Image.open(io.BytesIO(await message.screenshot()))
    await message.evaluate("message => { message.style.cssText = ''; }")
    return picture


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].width, max(screen.height for screen in screens) + 2 * GAP
    picture = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), BACKDROP)
    for place, screen in enumerate(screens):
        left = GAP + place * (width + GAP)
        ImageDraw.Draw(picture).rounded_rectangle((left, GAP, left + width - 1, GAP + height), GAP, SCREEN)
        picture.paste(screen, (left, 2 * GAP))
    return picture


async def play(tab: Tab) -> list[Image.Image]:
    await tab.press("Deal")
    await tab.press("Raise")
    await call_any_bets(tab)
    await tab.press("8♣")
    await tab.press("4♥")
    picker = await snap(tab.panel)
    await tab.press("Draw 2")
    await tab.wait_for_turn()
    table = await snap(tab.table)
    await tab.press("Bet|Raise")
    await call_any_bets(tab)
    return [table, picker, await snap(tab.showdown)]


async def main() -> None:
    async with (
        open_club(stacked(CUT, DEAL), seed=0, clock=45) as window,
        open_browser() as browser,
        open_tab(browser, window, viewport={"width": 1000, "height": 900}, device_scale_factor=2) as tab,
    ):
        picture = side_by_side(await play(tab))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(GAME, optimize=True)
    print(f"Wrote {GAME}")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    asyncio.run(main())
