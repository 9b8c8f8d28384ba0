"""The page learns of a change a moment late, and a person may press in that time."""

import asyncio
import re

import aiohttp
import pytest

from demo.club import open_club
from demo.layout import buttons
from demo.screenshots import CUT, DEAL, stacked


class Tab:
    """Speaks to the server as the page does, but looks only when told to."""

    def __init__(self, http, window):
        self.http, self.window, self.sequence = http, window, 0

    async def open(self):
        self.seen = await (await self.http.post("/api/pages", json={})).json()
        self.http.headers["X-Simcord-Context"] = self.seen["context"]["id"]

    async def look(self):
        self.seen = await (await self.http.get("/api/state")).json()

    async def press(self, label):
        """Whether the press reached the bot."""
        message = self.seen["messages"][self.seen["places"]["is-move"]]
        [key] = [button["control_key"] for button in buttons(message) if re.match(label, button["label"])]
        action = {
            "protocol_version": 3,
            "kind": "click",
            "control_key": key,
            "target_id": key.split(":")[1],
            "sequence": self.sequence + 1,
            "request_id": f"{self.sequence}{label}",
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
        }
        receipt = await (await self.http.post("/api/action", json=action)).json()
        self.sequence = receipt["expectedSequence"]
        return receipt["dispatched"]


@pytest.fixture
async def tab():
    """On the person's first turn."""
    async with open_club(stacked(CUT, DEAL), seed=0) as window:
        origin, secret = window.url.split("/#")
        async with aiohttp.ClientSession(origin, headers={"X-Simcord-Capability": secret}) as http:
            tab = Tab(http, window)
            await tab.open()
            await tab.press("Deal")
            await tab.look()
            await window.wait(1)
            yield tab


async def test_a_late_press_counts_if_its_button_is_still_there(tab):
    assert await tab.press("Call")
    assert await tab.press("8♣")


async def test_a_late_press_never_lands_on_the_button_that_took_its_place(tab):
    assert await tab.press("Call")
    assert not await tab.press("Fold")


async def test_the_page_learns_of_what_the_computers_do_in_real_time(tab):
    await tab.press("Call")
    await tab.window.wait(1.5)  # The second computer is still thinking.
    clock = asyncio.create_task(tab.window.keep_time())
    while "raises to 30" not in str(tab.seen["messages"]) and not clock.done():
        await asyncio.sleep(0.1)
        await tab.look()
    assert clock.cancel()
    await asyncio.wait([clock])
