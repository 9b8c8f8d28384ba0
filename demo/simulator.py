"""simcord, made to run in real time. Every use of its private names is here."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

TICK_SECONDS = 0.1
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class Discord(simcord.Env):
    """The bot's timers fire only through `advance_time`. Otherwise a press would wait for the computers' moves."""

    def _schedule_timer(self, *_: Any) -> None:
        pass


class Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{Path(__file__).with_name(name).read_text()}"
        return response


class Window(Preview):
    """One person's view of a channel, served on loopback. It keeps up with what the bot does by itself."""

    _PAGE_LEASE_SECONDS = 86_400.0  # A browser may freeze a tab in the background.

    def __init__(self, env: Discord, channel: simcord.ChannelHandle, person: simcord.MemberActor) -> None:
        super().__init__(
            env,
            channel,
            (person,),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = Server(self)
        self._turn = asyncio.Lock()  # simcord refuses to do two things at once.
        self._shown: deque[tuple[str, int, Any]] = deque(maxlen=64)  # A page's id, a revision and its messages.

    async def wait(self, seconds: float) -> None:
        """Let the bot's time pass, and show what came of it."""
        async with self._turn:
            await self.env.advance_time(seconds)
            if self.env.http_requests:
                self.env.http_requests.clear()
                await self.refresh()

    async def publish(self) -> int:
        """Show the channel as it stands, and return the revision that the newest page will then reach."""
        async with self._turn:
            await self.refresh()
            return [*self._pages.values()][-1].revision

    async def keep_time(self) -> None:
        """Keep the bot's clock in step with the real one, until cancelled."""
        last = time.monotonic()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            before, last = last, time.monotonic()
            await self.wait(min(last - before, 1))  # Time spent suspended is lost, so that nobody misses a turn.

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to focus on, a page opens at the bottom of the channel and stays there."""

    def _publish(self, page: _Page, **why: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **why)
        self._shown.append((page.id, page.revision, page.snapshot["messages"]))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord drops whatever is done on a page that is behind, as it often is while computers move."""
        async with self._turn:
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and self._means_the_same(page, body):
                body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    def _means_the_same(self, page: _Page, action: Mapping[str, Any]) -> bool:
        """A press names a place in a message, and another button may have taken that place."""
        if action.get("kind") != "click":
            return True
        place, moment = action.get("control_key"), (page.id, action.get("published_revision"))
        seen = next((shown[2] for shown in self._shown if shown[:2] == moment), None)
        return _button(seen, place) == _button(page.snapshot["messages"], place)


def _button(tree: Any, place: object) -> object:
    if isinstance(tree, dict):
        return tree if tree.get("control_key") == place else _button(list(tree.values()), place)
    return next(filter(None, (_button(part, place) for part in tree)), None) if isinstance(tree, list) else None
