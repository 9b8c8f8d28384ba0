"""The page learns of a change up to half a second late, and a person may press in that time."""

import re

import aiohttp
import pytest

from demo.club import open_club
from demo.screenshots import CUT, DEAL, stacked


def buttons(tree):
    if isinstance(tree, dict):
        yield from [tree] if "control_key" in tree else buttons(list(tree.values()))
    elif isinstance(tree, list):
        for part in tree:
            yield from buttons(part)


class Tab:
    """Speaks to the server as the page does, but looks only when told to."""

    def __init__(self, http):
        self.http, self.sequence = http, 0

    async def open(self):
        self.seen = await (await self.http.post("/api/pages", json={})).json()
        self.http.headers["X-Simcord-Context"] = self.seen["context"]["id"]

    async def look(self):
        self.seen = await (await self.http.get("/api/state")).json()

    async def press(self, label):
        """Whether the press reached the bot."""
        [key] = [b["control_key"] for b in buttons(self.seen["messages"]) if re.match(label, b["label"])]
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
            tab = Tab(http)
            await tab.open()
            await tab.press("Deal")
            await tab.look()
            yield tab


async def test_a_late_press_counts_if_its_button_is_still_there(tab):
    assert await tab.press("Call")
    assert await tab.press("8♣")


async def test_a_late_press_never_lands_on_the_button_that_took_its_place(tab):
    assert await tab.press("Call")
    assert not await tab.press("Fold")
