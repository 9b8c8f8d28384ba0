"""simcord, made to run in real time. Every use of its private names is here."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from discord import AppCommandOptionType as Kind
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.client import StandPat
from bot.poker.table.state import Table
from demo.commands import CommandLine, Unreadable
from demo.layout import buttons, layout

TICK_SECONDS = 0.1
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
EDITS = [  # To simcord's scripts: the file, what it says, and what it says instead.
    # Tell page.js what has been drawn, and leave the scrolling to it.
    (
        "/app.js",
        "reconcileLightbox();",
        'reconcileLightbox(); dispatchEvent(new CustomEvent("drawn", {detail: snapshot}));',
    ),
    ("/timeline.js", "const intent = state.scrollIntent;", "const intent = null;"),
    # A form opens with the focus in its field, and not on its close button.
    ("/components.js", 'dialog.querySelector("input, textarea, button")', 'dialog.querySelector("input, textarea")'),
    # The bot's guard against a hasty press runs from its edit, so the page must show that promptly.
    ("/session.js", "interval = 500", "interval = 150"),
    ("/presentation.js", "configured.timezone ||", "Intl.DateTimeFormat().resolvedOptions().timeZone ||"),
    # Fetch a font when it is needed, and not 30 MB of them at the start.
    ("/presentation.js", "FONT_REQUIREMENTS.map(", "FONT_REQUIREMENTS.slice(0, 1).map("),
]


class Discord(simcord.Env):
    """The bot's timers fire only through `advance_time`. Otherwise a press would wait for the computers' moves."""

    def __init__(self, bot: StandPat) -> None:
        super().__init__(bot, settle_timeout=60)
        self.backend.clock._epoch = datetime.now(UTC)

    def _schedule_timer(self, *_: Any) -> None:
        pass


class Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for path, old, new in EDITS:
            if path == request.path:
                assert response.text and response.text.count(old) == 1, f"simcord's {path} has changed"
                response.text = response.text.replace(old, new)
        if name := ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{Path(__file__).with_name(name).read_text()}"
        return response


class Window(Preview):
    """One person's view of a channel, served on loopback. It keeps up with what the bot does by itself."""

    _PAGE_LEASE_SECONDS = 86_400.0  # A browser may freeze a tab in the background.

    def __init__(
        self, env: Discord, bot: StandPat, channel: simcord.ChannelHandle, person: simcord.MemberActor
    ) -> None:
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
        self._tables, self._person = bot.app.tables, person
        self.commands = CommandLine(
            bot.tree.walk_commands(),
            {
                Kind.user: {person.name: person},
                Kind.channel: {str(channel.name): channel},
                Kind.role: {"everyone": person.guild.default_role},
            },
        )
        self._turn = asyncio.Lock()  # simcord refuses to do two things at once.
        self._shown: deque[tuple[str, int, Any]] = deque(maxlen=64)  # A page's id, a revision and its messages.

    @property
    def table(self) -> Table | None:
        return self._tables.in_channel(self.channel.id)

    @property
    def revision(self) -> int:
        """What the newest page reaches once it has caught up."""
        return [*self._pages.values()][-1].revision

    async def wait(self, seconds: float) -> None:
        """Let the bot's time pass, and show what came of it."""
        async with self._turn:
            await self.env.advance_time(seconds)
            if self.env.http_requests:
                self.env.http_requests.clear()
                await self.refresh()

    async def keep_time(self) -> None:
        """Keep the bot's clock in step with the real one, until cancelled."""
        last = time.monotonic()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            before, last = last, time.monotonic()
            await self.wait(min(last - before, 1))  # Time spent suspended is lost, so that nobody misses a turn.

    async def enter(self, line: str) -> str | None:
        """Run a command or post a message as the person. Returns what was wrong with it, if anything."""
        async with self._turn:
            try:
                if line.startswith("/"):
                    name, options = self.commands.read(line)
                    await self._person.slash(self.channel, name, **options)
                else:
                    await self._person.send(self.channel, line)
            except (Unreadable, simcord.SetupError) as problem:
                return str(problem)
            await self.refresh()
        return None

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to focus on, a page opens at the bottom of the channel and stays there."""

    def _publish(self, page: _Page, **why: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **why)
        messages = page.snapshot["messages"]
        page.snapshot["places"] = layout(messages, self.table, self._person.id)
        self._shown.append((page.id, page.revision, messages))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        match body:  # These two come from page.js.
            case {"kind": "suggest", "line": str(line)}:
                return {"suggestions": [each._asdict() for each in self.commands.suggest(line)]}
            case {"kind": "enter", "line": str(line)}:
                return {"problem": await self.enter(line)}
        async with self._turn:
            page = self._get_page(context_id)
            # simcord drops whatever is done on a page that is behind, as it often is while computers move.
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


def _button(messages: object, place: object) -> object:
    return next((button for button in buttons(messages) if button["control_key"] == place), None)
