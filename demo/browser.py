"""The demo's page at a phone's width, in the headless Chromium on PATH."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page, async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PATIENCE_MS = 90_000
SETTLED = """revision => {
    const page = window.simcordPreview;
    return page?.ready && !page.pendingAction && page.publishedRevision >= revision;
}"""


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.messages = page.locator(".channel-message")
        self.table = self.messages.filter(has_text="Five Card Draw ·").last
        self.panel = self.messages.filter(has_text=re.compile(r"Hand #\d+ in")).last
        self.showdown = self.messages.filter(has=page.get_by_alt_text(re.compile(r"^Hand #\d+\."))).last

    def button(self, label: str) -> Locator:
        """The newest button whose label starts with this pattern."""
        return self.messages.get_by_role("button", name=re.compile(f"^(?:{label})")).last

    async def press(self, label: str) -> None:
        await self.button(label).click()
        await self.settle()

    async def settle(self, revision: int = 0) -> None:
        """Wait until the page has the answer to its last action, this revision or a later one, and its pictures."""
        await self.page.wait_for_function(SETTLED, arg=revision)


@asynccontextmanager
async def open_phone(url: str) -> AsyncIterator[Phone]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": 390, "height": 1400}, device_scale_factor=2)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        phone = Phone(page)
        await phone.settle()
        yield phone
        await browser.close()
