"""One Discord message, and its only writer."""

import asyncio
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import Interaction

from bot.messages import attachments, failures, tokens
from bot.messages.failures import FAILURES, code
from bot.messages.paced_rest import Urgency
from bot.messages.payloads import Payload, payload
from bot.messages.target import Target
from bot.messages.tokens import Token
from bot.services.tasks import log_bug
from bot.views.screen import Screen

BACKOFF = (0.2, 1, 2, 4, 8, 15, 30, 60, 60)  # Seconds. After the last, it waits for the next change.
REPOSTS = 3  # Of one screen. After that, something is deleting it on purpose.
NOTICEABLE_SECONDS = 2
PRIVATE_PATIENCE_SECONDS = 90  # A private follow-up has no other way in, so it waits out a 429.

OnToken = Callable[[Token], None]


class SyncedMessage:
    """Say what it should show, and it catches up: one write at a time, always of the newest screen.

    A write is the answer to an interaction if one is waiting, or else goes through a token, or else through the bot's.
    """

    def __init__(self, target: Target, message_id: int | None = None, *, name: str = "", nonce: str = "") -> None:
        self.id, self.name = message_id, name  # With a name, its id is saved for a restart.
        self.wanted: Screen | None = None  # None means that there should be no message.
        self._target = target
        self._shown: Screen | None = None  # None means that we cannot be sure.
        self._files: list[discord.Attachment] | None = None  # None until we have written to it.
        self._editor: Token | None = None
        self._interaction: tuple[Interaction, OnToken | None] | None = None
        self._predecessor: SyncedMessage | None = None  # It is deleted once this one is posted.
        self._task: asyncio.Task[None] | None = None
        self._urgency = Urgency.UPKEEP
        self._nonce, self._nonce_used = nonce, False  # Discord makes one message of sends that share a nonce.
        self._queued = self._writing = self._uploading = self._superseded = self._upload_failed = False
        self._failures = self._deletions = 0
        self._behind_since: float | None = None
        self._delay = 0.0

    # What its owner asks.

    @property
    def exists(self) -> bool:
        """It has been posted, or is being posted now."""
        return self.id is not None or self._writing

    @property
    def has_token(self) -> bool:
        return self._token() is not None

    @property
    def is_current(self) -> bool:
        """Its text is on the screen."""
        return bool(self.id and self._shown and self.wanted and self._shown.text_only == self.wanted.text_only)

    def take_delay(self) -> float:
        """How long it was noticeably out of date since the last call, which is infinite if we are still trying."""
        delay, self._delay = self._delay, 0
        return math.inf if self._behind_since is not None else delay

    async def idle(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    # What its owner tells it.

    def show(self, screen: Screen | None, urgency: Urgency = Urgency.TABLE) -> None:
        before = self.wanted
        self._want(screen)
        if self.wanted != before:
            self._deletions = 0
        if screen is None:
            self._superseded = False
            self._delete_predecessor()
        self._failures = 0
        self.wake(urgency)

    def assume(self, screen: Screen) -> None:
        """It showed this before a restart, so it needs no write."""
        self._want(screen)
        self._shown = self.wanted

    def answer(self, interaction: Interaction, then: OnToken | None = None) -> None:
        """Make the next write the answer to a press on this message, or if it is not posted yet, to anything."""
        if self._writing or self._interaction:  # That write could land after this one, so catch up afterwards.
            self._target.tasks.start(self._acknowledge(interaction, then))
        else:
            self._interaction = interaction, then
            self.wake()

    def moved(self) -> "SyncedMessage":
        """A copy at the bottom of the channel. This one answers any press first, and goes once that is posted."""
        copy = SyncedMessage(self._target, name=self.name)
        copy._predecessor, self._superseded = self, True
        copy.show(self.wanted, min(self._urgency, Urgency.TABLE))
        return copy

    def repaint(self, urgency: Urgency = Urgency.TABLE, *, as_bot: bool = False) -> None:
        self._shown = None
        if as_bot:
            self._editor = None
        self.show(self.wanted, urgency)

    def deleted(self) -> None:
        """Someone else has deleted it."""
        self._forget_id()
        self._deletions += 1
        if self._deletions <= REPOSTS:
            self.repaint()

    def wake(self, urgency: Urgency = Urgency.UPKEEP) -> None:
        """Start writing if there is anything to write. Call it when a token or a place has become ready."""
        sooner, self._urgency = urgency < self._urgency, min(urgency, self._urgency)
        if self._writing:
            return
        if self._task and self._queued and (sooner or self._interaction or self._token() or not self._is_behind()):
            self._task.cancel()  # It is only waiting, and has no more need of its place in the queue.
            self._task, self._queued = None, False
        if not (self._interaction or self._is_behind()):
            self._caught_up()
        elif self._task is None:
            self._behind_since = self._behind_since or time.monotonic()
            self._task = self._target.tasks.start(self._catch_up())

    # Writing.

    def _want(self, screen: Screen | None) -> None:
        if screen and screen.picture and (self._upload_failed or not self._target.takes_pictures):
            screen = screen.text_only if screen.blocks else None
        self.wanted = screen

    def _is_behind(self) -> bool:
        if self._superseded or self._failures > len(BACKOFF):
            return False
        if self.id is None:
            return self.wanted is not None and self._target.is_ready_for(self)
        return self.wanted is None or self.wanted != self._shown

    def _token(self) -> Token | None:
        token = self._target.token() if self.id is None else self._editor
        return token if token and token.alive else None

    async def _catch_up(self) -> None:
        if self._predecessor and self._predecessor._interaction and not self._interaction:
            self._queued = True
            await self._predecessor.idle()
        while self._interaction or self._is_behind():
            if self._interaction:
                await self._write(self._answer(*self._interaction))
            elif token := self._token():
                await self._write(self._through(token), token)
            elif self._target.ephemeral:
                break
            else:
                self._queued = True
                if self._failures:
                    await asyncio.sleep(BACKOFF[self._failures - 1])
                await self._target.rest.turn(self._urgency)
                await self._write(self._as_bot(), as_bot=True)
        self._task, self._queued = None, False
        self._caught_up()

    def _caught_up(self) -> None:
        if self._behind_since and (delay := time.monotonic() - self._behind_since) > NOTICEABLE_SECONDS:
            self._delay += delay if self.is_current else 0
        self._behind_since, self._urgency = None, Urgency.UPKEEP

    async def _write(self, write: Awaitable[None], token: Token | None = None, as_bot: bool = False) -> None:
        self._queued, self._writing, answering = False, True, self._interaction
        try:
            if self.id is not None:
                await write
            else:
                with self._target.posting(self):
                    await write
                self._delete_predecessor()
        except FAILURES as error:
            self._shown = None
            self._failed(error, token, as_bot)
        except Exception as error:  # Most likely in drawing the picture.
            log_bug("A message could not be made", error)
            self._failures += not self._uploading and len(BACKOFF) + 1
            self._upload_failed, answering = True, None
            self._interaction = None
            self._want(self.wanted)
        finally:
            self._writing = self._uploading = False
        if answering and not tokens.can_answer(answering[0]):
            self._interaction = None

    def _failed(self, error: Exception, token: Token | None, as_bot: bool) -> None:
        hung = isinstance(error, TimeoutError) and not self._interaction
        if code(error) in failures.NAME_BLOCKED and self._target.takes_names:
            self._target.drop_names()
            self._want(self.wanted)
        elif self._uploading and not hung and (not as_bot or code(error) in failures.UPLOAD_REFUSED):
            if code(error) in failures.UPLOAD_REFUSED:
                self._target.drop_pictures()
            self._upload_failed = True  # The picture may be to blame, so this message goes on in text.
            self._want(self.wanted)
        elif self._interaction:
            self._interaction = None
        elif hung and self.id and self.wanted:
            self._replace()  # The edit may yet land, on top of a newer one.
        elif token and hung and self.id is None and not self._target.ephemeral:
            self._target.follow_up_hung()  # The token is kept, as it may be the only way to someone's panel.
        elif token:
            token.drop()
        else:
            self._bot_call_failed(error)

    def _bot_call_failed(self, error: Exception) -> None:
        self._failures += 1
        if code(error) in failures.CANNOT_EDIT and self.id and self.wanted:
            self._replace()
        elif code(error) == failures.THREAD_ARCHIVED:
            pass  # It can be deleted once a new message has reopened the thread.
        elif code(error) == failures.MESSAGE_GONE or (failures.is_final(error) and self.wanted is None):
            self._forget_id()
        elif failures.is_final(error):
            self._failures = len(BACKOFF) + 1
            self._target.refused(code(error))

    def _replace(self) -> None:
        old = SyncedMessage(self._target, self.id)
        old._predecessor, old._superseded = self._predecessor, True
        self._forget_id()
        self._predecessor = old

    def _forget_id(self) -> None:
        if self.id:
            self._target.removed(self, self.id)
        self.id = self._editor = self._files = None
        self._nonce, self._nonce_used = "", False

    def _delete_predecessor(self) -> None:
        if old := self._predecessor:
            self._predecessor = None
            old.show(None)

    async def _acknowledge(self, interaction: Interaction, then: OnToken | None) -> None:
        with suppress(*FAILURES):
            token = await tokens.update(interaction, None)
            if token.message == self.id:
                self._editor = token
            self.wake()
            if then:
                then(token)

    async def _answer(self, interaction: Interaction, then: OnToken | None) -> None:
        """It never waits for a picture, which follows as an edit."""
        screen = self.wanted
        if screen is None:
            token, self._shown = await tokens.update(interaction, None), None
        elif self.id is None:
            token = await tokens.reply(interaction, payload(screen, self._target.takes_names), self._target.ephemeral)
            self.id, self._shown, self._files = token.message, screen.text_only, []
        else:
            if self._files is None and interaction.message:  # Once we have written, a press may be out of date.
                self._files = interaction.message.attachments
            content = self._edit_payload(screen)
            token = await tokens.update(interaction, content)
            self._shown = screen if content.get("attachments") else screen.text_only
        self._editor = token
        if then:
            then(token)

    async def _through(self, token: Token) -> None:
        screen, private = self.wanted, self._target.ephemeral
        if screen and self.id:
            self._wrote(await token.edit(self.id, await self._whole_payload(screen)), screen)
        elif screen:
            patience = PRIVATE_PATIENCE_SECONDS if private else tokens.PATIENCE_SECONDS
            self._wrote(await token.follow_up(await self._whole_payload(screen), private, patience), screen)
            self._editor = token
        elif self.id:
            await token.delete(self.id)
            self._forget_id()

    async def _as_bot(self) -> None:
        rest, channel = self._target.rest, await self._target.channel()
        screen = self.wanted
        if screen and self.id:
            self._wrote(await rest.edit(channel, self.id, await self._whole_payload(screen)), screen)
        elif screen:
            retry, self._nonce_used, self._nonce = self._nonce_used, True, self._nonce or secrets.token_hex(8)
            sent = await rest.send(channel, await self._whole_payload(screen), self._nonce, self._target.is_silent())
            self._wrote(sent, None if retry else screen)  # The nonce may have brought back an earlier attempt.
        elif self.id:
            await rest.delete(channel, self.id)
            self._forget_id()
        self._failures = 0

    def _edit_payload(self, screen: Screen) -> Payload:
        content = payload(screen, self._target.takes_names)
        if screen.accent is None:
            content["attachments"] = self._files = attachments.kept(self._files or [], screen.picture)
        return content

    async def _whole_payload(self, screen: Screen) -> Payload:
        content = self._edit_payload(screen) if self.id else payload(screen, self._target.takes_names)
        if screen.picture and not content.get("attachments"):
            self._uploading = True
            content["attachments" if self.id else "files"] = [await attachments.upload(screen.picture)]
        return content

    def _wrote(self, message: discord.Message, screen: Screen | None) -> None:
        self.id, self._files, self._shown = message.id, message.attachments, screen
