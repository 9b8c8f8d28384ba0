import asyncio
import logging

import pytest
from playwright.async_api import expect

from demo.browser import CHROMIUM, PATIENCE_MS, open_phone
from demo.club import open_club
from demo.screenshots import CUT, DEAL, stacked

pytestmark = [pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH"), pytest.mark.timeout(600)]
expect.set_options(timeout=PATIENCE_MS)


async def test_a_newcomer_plays_a_whole_hand_and_is_dealt_the_next(caplog):
    async with open_club(stacked(CUT, DEAL), seed=0) as window, open_phone(window.url) as phone:
        page, clock = phone.page, asyncio.create_task(window.keep_time())
        hosts = set()
        page.on("request", lambda request: hosts.add(request.url.removeprefix("blob:").split(":")[1]))
        try:
            await phone.press("Deal")
            await expect(phone.panel).to_contain_text("three of a kind, kings")
            for label in ("8♣", "4♥", "Draw 2"):
                await phone.press(label)
            while True:
                await phone.showdown.or_(phone.button("Call|Check$")).first.wait_for()
                if await phone.showdown.count():
                    break
                await phone.press("Call|Check$")
            await expect(phone.showdown.locator("img[alt*='Sam wins']")).not_to_have_js_property("naturalWidth", 0)

            await expect(phone.panel).to_contain_text("Hand #2")
            await expect(phone.table).to_contain_text("Hand #2")
            await expect(phone.panel.get_by_alt_text("Your hand")).to_be_in_viewport()

            await page.locator("#channel-composer-input").fill("/balance")
            await page.get_by_role("option", name="/balance").click()
            await page.keyboard.press("Enter")
            await expect(phone.messages.filter(has_text="You have")).to_be_visible()
            assert not clock.done()
        finally:
            clock.cancel()
            await asyncio.wait([clock])
    assert hosts == {"//127.0.0.1"}
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
