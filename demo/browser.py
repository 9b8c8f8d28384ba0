"""The demo's page in the headless Chromium on PATH. The bot's clock stands still, except where this moves it."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Locator, Page, async_playwright

from bot.poker.people import is_computer
from demo.club import LIMITS
from demo.simulator import Window

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PATIENCE_MS = 60_000
SETTLED = """revision => {
    const page = window.simcordPreview;
    return page?.ready && page.publishedRevision >= revision;
}"""


class Tab:
    def __init__(self, page: Page, window: Window, touch: bool) -> None:
        self.page, self.window, self._touch = page, window, touch
        self.messages = page.locator(".channel-message:visible")
        self.table, self.panel, self.move = (page.locator(f".is-{place}") for place in ("table", "panel", "move"))
        self.showdown = self.messages.filter(has=page.get_by_alt_text(re.compile(r"^Hand #\d+\."))).last
        self.box = page.get_by_role("combobox", name="Message")

    def button(self, label: str) -> Locator:
        """The first button that is on, in the message with the person's move, whose label starts with this pattern."""
        return self.move.get_by_role("button", name=re.compile(f"^(?:{label})"), disabled=False).first

    async def tap(self, target: Locator) -> None:
        await (target.tap() if self._touch else target.click())
        await self.settle()

    async def press(self, label: str) -> None:
        """Take long enough over it that the bot knows it was meant."""
        await self.window.wait(LIMITS.glance_seconds + 0.01)
        await self.settle()
        await self.tap(self.button(label))

    async def enter(self, *lines: str) -> None:
        for line in lines:
            await self.box.fill(line)
            await self.box.press("Enter")
        await self.page.locator("#box[aria-busy=false]").wait_for()
        await self.settle()

    async def wait_for_turn(self) -> None:
        """Let the computers play until it is the person's turn, or the hand is over."""
        while (table := self.window.table) and table.live and is_computer(table.live.actor.id):
            await self.window.wait(0.5)
        await self.settle()

    async def settle(self) -> None:
        """Wait until the page has the answer to its last action, all that the bot has shown, and its pictures."""
        await self.page.wait_for_function(SETTLED, arg=self.window.revision)


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_tab(browser: Browser, window: Window, **device: Any) -> AsyncIterator[Tab]:
    async with await browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        tab = Tab(await context.new_page(), window, device.get("has_touch", False))
        await tab.page.goto(window.url)
        await tab.settle()
        yield tab
