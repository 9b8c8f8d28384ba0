"""One Discord message, and its only writer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress
from typing import Protocol

import discord

from bot.delivery import uploads
from bot.delivery.tokens import FAILURES, PATIENCE_SECONDS, Token, TokenFailed, code, describe
from bot.delivery.wire import Wire
from bot.views.screen import Screen

log = logging.getLogger(__name__)

STUCK = {30046, 50083}  # The message is too old to edit, or is in an archived thread.
REPLACE = {10008, *STUCK}  # Or it was deleted.
REPOSTS = 3  # Of one screen. After that, something is deleting it on purpose.
BACKOFF = (0.2, 1, 2, 4, 8, 15, 30, 60, 60)  # Seconds. After the last, wait for the next change.


class Place(Protocol):
    """Where a message goes: a table's channel, someone's DMs, or their private view of the channel."""

    wire: Wire
    private: bool  # Only a token can reach an ephemeral message.
    silent: bool
    pictures: bool

    def poster(self) -> Token | None:
        """The token that may create a message here."""

    def ready_for(self, post: "Post") -> bool: ...

    async def channel(self) -> int: ...

    def posted(self, post: "Post") -> None: ...

    def abandoned(self, message: int) -> None:
        """It can no longer be edited, and another is taking its place."""

    def refused(self, code: int) -> None:
        """Discord will not take a write, however often we try."""


class Post:
    """Say what it should show, and it catches up: one write at a time, always of the newest screen.

    A write goes through a token if there is one, and otherwise through the bot's own.
    """

    def __init__(self, place: Place, message: int | None = None, nonce: str | None = None) -> None:
        self.message = message
        self.removed: int | None = None  # The id that it had before it was deleted.
        self.editor: Token | None = None
        self.wanted: Screen | None = None  # None means that there should be no message.
        self.shown: Screen | None = None  # None means that we cannot be sure.
        self.writing = False
        self._place, self._wire = place, place.wire
        self._nonce = nonce or secrets.token_hex(8)  # Discord makes one message of sends that share it.
        self._nonce_used = False
        self._failures = self._deletions = 0
        self._began = 0.0
        self._pictures, self._attached = True, uploads.Attachments()
        self._task: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        if self.message is None:
            return self.wanted is not None and self._place.ready_for(self)
        return self.wanted is None or self.wanted != self.shown

    @property
    def posting(self) -> bool:
        """It may exist without our knowing its id."""
        return self.message is None and (self.writing or self.behind)

    @property
    def lagging(self) -> bool:
        """Discord is failing us or hanging, and we have not yet given up."""
        hung = self.writing and asyncio.get_running_loop().time() - self._began > PATIENCE_SECONDS
        return self.behind and (hung or 0 < self._failures <= len(BACKOFF))

    def show(self, screen: Screen | None) -> None:
        if screen != self.wanted:
            self._deletions = 0
        self._want(screen)
        self._failures = 0
        self.wake()

    def _want(self, screen: Screen | None) -> None:
        if screen and screen.picture and not (self._pictures and self._place.pictures):
            screen = screen.text_only if screen.blocks else None
        self.wanted = screen

    def repaint(self) -> None:
        self.shown = None
        self.show(self.wanted)

    def deleted(self) -> None:
        self.message = self.editor = None
        self._deletions += 1
        if self._deletions <= REPOSTS:
            self.repaint()

    def wake(self) -> None:
        if self.writing:
            return
        waiting = self._task is not None and not self._task.done()
        if waiting and (not self.behind or self._token()):  # It has no more need of its place in the queue.
            self._stop_waiting()
        if self.behind and (self._task is None or self._task.done()):
            self._task = self._wire.tasks.start(self._catch_up())

    async def answer(self, press: Token) -> None:
        """Answer a press on this message with its newest screen: one call."""
        if self.writing:  # That write could land after this one, so stay silent and catch up afterwards.
            with suppress(TokenFailed):
                await press.update(None)
                self.editor = press if press.original == self.message else self.editor
            return self.wake()
        self._stop_waiting()
        await self._write(self._update(press))
        return self.wake()

    async def begin(self, token: Token) -> None:
        """Create this message as the answer to an interaction."""
        self._stop_waiting()
        await self._write(self._reply(token))
        self.wake()

    def _stop_waiting(self) -> None:
        if self._task:
            self._task.cancel()  # Safe, as it is not writing.
        self._task = None

    def _token(self) -> Token | None:
        token = self._place.poster() if self.message is None else self.editor
        return token if token and token.alive else None

    async def _catch_up(self) -> None:
        while self.behind and self._failures <= len(BACKOFF):
            if token := self._token():
                await self._write(self._through(token))
            elif self._place.private:
                return
            else:
                if self._failures:
                    await asyncio.sleep(BACKOFF[self._failures - 1])
                await self._wire.pace.acquire()
                await self._write(self._as_bot())

    async def _write(self, write: Awaitable[None]) -> None:
        self.writing, self._began, before = True, asyncio.get_running_loop().time(), self.message
        try:
            await write
        except TokenFailed as failure:
            self.shown = None
            self._blame_picture(failure.__cause__)
        except FAILURES as error:
            self.shown = None
            if not self._blame_picture(error):
                self._failed(error)
        finally:
            self.writing = self._attached.uploading = False
        if before and self.message is None:
            self.removed = before
        elif self.message != before:
            self._place.posted(self)

    def _blame_picture(self, error: BaseException | None) -> bool:
        """After a failed upload, go on in text. Says whether the picture was all that was wrong."""
        refused = self._attached.uploading and code(error) in uploads.REFUSED
        if refused:
            self._place.pictures = False
        if self._attached.uploading:
            self._pictures = False
            self._want(self.wanted)
        return refused

    def _failed(self, error: Exception) -> None:
        log.info("A call to Discord failed: %s", describe(error))
        self._failures += 1
        final = isinstance(error, discord.HTTPException) and 400 <= error.status < 429
        if code(error) in REPLACE or (final and self.wanted is None):
            if self.message and code(error) in STUCK and self.wanted:
                self._place.abandoned(self.message)
            self.message = None
            self._renew()
        elif final:
            self._failures = len(BACKOFF) + 1
            self._place.refused(code(error))

    def _renew(self) -> None:
        self.editor, self._nonce, self._nonce_used = None, secrets.token_hex(8), False

    async def _update(self, press: Token) -> None:
        screen, content = self._attached.keeping(self.wanted, press.pressed_files) if self.wanted else (None, None)
        await press.update(content)
        self.shown, self.editor = screen, press

    async def _reply(self, token: Token) -> None:
        if screen := self.wanted:
            self.message = await token.reply(screen, self._place.private)
            self.shown, self.editor = screen.text_only, token

    async def _through(self, token: Token) -> None:
        screen = self.wanted
        if screen and (message := self.message):
            self._wrote(await token.edit(message, await self._attached.complete(screen, new=False)))
        elif screen:
            self._wrote(await token.follow_up(await self._attached.complete(screen, new=True), self._place.private))
            self.editor = token
        elif self.message:
            await token.delete(self.message)
            self.message = None
        self.shown = screen

    async def _as_bot(self) -> None:
        channel = await self._place.channel()
        screen = self.wanted
        if screen and (message := self.message):
            self._wrote(await self._wire.edit(channel, message, await self._attached.complete(screen, new=False)))
        elif screen:
            retry, self._nonce_used = self._nonce_used, True
            content = await self._attached.complete(screen, new=True)
            self._wrote(await self._wire.send(channel, content, self._nonce, self._place.silent))
            self._renew()
            if retry:  # The nonce may have brought back an earlier attempt.
                screen = None
        elif self.message:
            await self._wire.delete(channel, self.message)
            self.message = None
        self.shown, self._failures = screen, 0

    def _wrote(self, message: discord.Message) -> None:
        self.message, self._attached.files = message.id, message.attachments
