"""One Discord message, and its only writer."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress

from discord import Interaction

from bot.messages import failures, tokens
from bot.messages.failures import FAILURES, code
from bot.messages.paced_rest import Urgency
from bot.messages.target import Target
from bot.messages.tokens import Token
from bot.messages.writes import Writes
from bot.services.tasks import log_bug
from bot.views.screen import Screen

BACKOFF = (0.2, 1, 2, 4, 8, 15, 30, 60)  # Seconds. The last repeats, except for a deletion, which is then given up.
REPOSTS = 3  # Of one screen. After that, something is deleting it on purpose.
NOTICEABLE_SECONDS = 2

OnToken = Callable[[Token], None]


class SyncedMessage:
    """Say what it should show, and it catches up: one write at a time, always of the newest screen.

    A write is the answer to an interaction if one is waiting, or else goes through a token, or else through the bot's.
    """

    def __init__(self, target: Target, message_id: int | None = None, *, name: str = "", nonce: str = "") -> None:
        self.name = name  # With a name, its id is saved for a restart.
        self.wanted: Screen | None = None  # None means that there should be no message.
        self._target, self._writes = target, Writes(target, message_id, nonce)
        self._shown: Screen | None = None  # None means that we cannot be sure.
        self._doubts = 0  # Counts the times that `_shown` was thrown away, so that a write in flight cannot restore it.
        self._shown_at = -math.inf  # When its text last changed.
        self._interaction: tuple[Interaction, OnToken | None] | None = None
        self._predecessor: SyncedMessage | None = None  # It is deleted once this one is posted.
        self._task: asyncio.Task[None] | None = None
        self._urgency = Urgency.UNWATCHED
        self._queued = False  # Its task is only waiting, so it may be cancelled.
        self._writing = False
        self._resting = False  # It was refused, or has a successor, so it writes nothing until it is shown again.
        self._text_only = False
        self._failures = self._deletions = 0
        self._awaited_since: float | None = None
        self._delay = 0.0

    @property
    def id(self) -> int | None:
        return self._writes.id

    @property
    def exists(self) -> bool:
        """It has been posted, or is being posted now."""
        return self.id is not None or self._writing or self._interaction is not None

    @property
    def has_token(self) -> bool:
        return self._token() is not None

    @property
    def is_queued(self) -> bool:
        """Its newest screen has yet to be sent."""
        return self._queued

    @property
    def is_current(self) -> bool:
        """Its text is on the screen."""
        return bool(self.id and self._shown and self.wanted and self._shown.text_only == self.wanted.text_only)

    @property
    def age(self) -> float:
        """For how many seconds its text has been on the screen."""
        return time.monotonic() - self._shown_at if self.is_current else 0

    def start_timing(self) -> None:
        """Someone now waits for the screen that it has just been given."""
        self._awaited_since, self._delay = None if self.is_current else time.monotonic(), 0

    @property
    def is_late(self) -> bool:
        """They have waited noticeably long, or nothing is on its way."""
        since = self._awaited_since
        return since is not None and (self._task is None or time.monotonic() - since > NOTICEABLE_SECONDS)

    def claim_delay(self) -> float:
        """How long they waited, if that was noticeable. It is given once, and is infinite while we are still trying."""
        delay, self._delay = self._delay, 0
        return math.inf if self.is_late and self._task else delay

    async def idle(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    def show(self, screen: Screen | None, urgency: Urgency = Urgency.TABLE) -> None:
        before = self.wanted
        self._want(screen)
        if self.wanted != before:
            self._deletions = 0
        if screen is None:
            self._delete_predecessor()
        self._resting, self._failures = False, 0
        self.wake(urgency)

    def answer(self, interaction: Interaction, then: OnToken | None = None) -> None:
        """Answer by editing this message, or by posting it if it is new. `then` gets the token, if that works."""
        if self._writing or self._interaction:  # That write could land after this one, so defer and edit afterwards.
            self._target.tasks.start(self._acknowledge(interaction, then))
        else:
            self._interaction = interaction, then
            self.wake()

    def repost(self) -> "SyncedMessage":
        """A copy at the bottom of the channel. This one answers any press first, and goes once that is posted."""
        copy = SyncedMessage(self._target, name=self.name)
        copy._predecessor, copy._awaited_since = self, self._awaited_since
        copy.show(self.wanted, min(self._urgency, Urgency.TABLE))
        self._resting = True
        return copy

    def repaint(self, urgency: Urgency = Urgency.TABLE, *, as_bot: bool = False) -> None:
        self._shown, self._doubts = None, self._doubts + 1
        if as_bot and self._writes.editor:
            self._writes.editor.drop()
        self.show(self.wanted, urgency)

    def on_deleted(self) -> None:
        """Someone else has deleted it."""
        self._forget_id()
        self._deletions += 1
        self._resting = self._deletions > REPOSTS
        self.wake(Urgency.TABLE)

    def wake(self, urgency: Urgency = Urgency.UNWATCHED) -> None:
        """Start writing if there is anything to write. Call it when a token or a place has become ready."""
        sooner, self._urgency = urgency < self._urgency, min(urgency, self._urgency)
        has_way_in = self._interaction or (self._token() and self._urgency is not Urgency.SPARE)
        if self._task and self._queued and (sooner or has_way_in or not self._is_behind()):
            self._task.cancel()
            self._task, self._queued = None, False
        if self._task is None and (self._interaction or self._is_behind()):
            self._task = self._target.tasks.start(self._catch_up())
        elif self._task is None and self.is_current:
            self._urgency = Urgency.UNWATCHED

    def _want(self, screen: Screen | None) -> None:
        if screen and screen.picture and (self._text_only or not self._target.takes_pictures):
            screen = screen.text_only
        self.wanted = screen

    def _is_behind(self) -> bool:
        if self._resting:
            return False
        if self.id is None:
            return self.wanted is not None and self._target.is_ready_for(self)
        return self.wanted is None or self.wanted != self._shown

    def _token(self) -> Token | None:
        token = self._target.token() if self.id is None else self._writes.editor
        return token if token and token.alive else None

    async def _catch_up(self) -> None:
        if self._predecessor and self._predecessor._interaction and not self._interaction:
            self._queued = True
            await self._predecessor.idle()
        while self._interaction or self._is_behind():
            if self._urgency is Urgency.SPARE and not self._interaction:
                self._queued = True
                await self._target.rest.wait_for_spare_time()
            if self._interaction or self._token():
                await self._write(self._token())
            elif not self._target.ephemeral:
                await self._wait_for_slot()
                if self._is_behind():
                    await self._write(None)
            elif self.id and self.wanted and (newer := self._target.token()) and newer.alive:
                self._replace()  # Only the token that has expired could edit it.
            else:
                break
        self._task, self._queued, self._urgency = None, False, Urgency.UNWATCHED

    async def _wait_for_slot(self) -> None:
        self._queued, rest = True, self._target.rest
        if self._failures:
            await asyncio.sleep(BACKOFF[min(self._failures, len(BACKOFF)) - 1])
        if (
            self._urgency is Urgency.UNWATCHED
            and (wait := self._shown_at + rest.unwatched_seconds - time.monotonic()) > 0
        ):
            await asyncio.sleep(wait)
        await rest.wait_for_slot(self._urgency)

    async def _write(self, token: Token | None) -> None:
        writes, doubts, began, posting = self._writes, self._doubts, time.monotonic(), self.id is None
        self._queued, self._writing, answering = False, True, self._interaction
        screen = self.wanted
        try:
            with self._target.posting(self) if posting else nullcontext():
                if answering:
                    shown, token = await writes.answer(answering[0], screen)
                else:
                    shown = await (writes.through(token, screen) if token else writes.as_bot(screen))
        except Exception as error:
            self._shown = None
            self._failed(error, token)
        else:
            self._failures, self._interaction = 0, None
            if writes is self._writes and screen is None and not answering:
                self._forget_id()
            elif writes is self._writes and doubts == self._doubts:
                self._wrote(shown, began)
            if posting:
                self._delete_predecessor()
            if answering and answering[1] and token:
                answering[1](token)
        finally:
            self._writing = False
            writes.finish()

    def _wrote(self, shown: Screen | None, began: float) -> None:
        now = time.monotonic()
        if shown and not (self._shown and self._shown.text_only == shown.text_only):
            self._shown_at = now
        self._shown = shown
        if self._awaited_since is not None and (began >= self._awaited_since or self.is_current):
            waited, self._awaited_since = now - self._awaited_since, None
            self._delay = waited if waited > NOTICEABLE_SECONDS else 0

    def _failed(self, error: Exception, token: Token | None) -> None:
        hung, uploaded = isinstance(error, TimeoutError), self._writes.uploaded
        if not isinstance(error, FAILURES):
            log_bug("A message could not be made", error)
            self._interaction, self._resting = None, not uploaded
            self._drop_picture()
        elif code(error) in failures.NAME_BLOCKED and self._target.takes_names:
            self._target.drop_names()
            self._want(self.wanted)
        elif self._interaction:
            self._interaction = None
        elif uploaded and code(error) in failures.UPLOAD_REFUSED:
            self._target.drop_pictures()
            self._drop_picture()
        elif hung and self.id and self.wanted:
            self._replace()  # The edit may yet land, on top of a newer one.
        elif token and hung and self.id is None and not self._target.ephemeral:
            self._target.follow_up_hung()  # The token is kept, as it may be the only way to someone's panel.
        elif token and uploaded and self._target.ephemeral and not hung:
            self._drop_picture()  # The picture may be to blame, and there is no other way in.
        elif token:
            token.drop()
        else:
            self._bot_call_failed(error)

    def _bot_call_failed(self, error: Exception) -> None:
        self._failures += 1
        if self.wanted is None:  # In an archived thread, it can be deleted once a new message has reopened that.
            hopeless = failures.is_final(error) and code(error) != failures.THREAD_ARCHIVED
            if hopeless or self._failures > len(BACKOFF):
                self._forget_id()
        elif code(error) in failures.CANNOT_EDIT and self.id:
            self._replace()
        elif code(error) == failures.MESSAGE_GONE:
            self._forget_id()
        elif failures.is_final(error):
            self._resting = True
            self._target.refused(code(error))

    def _drop_picture(self) -> None:
        self._text_only = True
        self._want(self.wanted)

    def _replace(self) -> None:
        old = SyncedMessage(self._target, self.id)
        old._predecessor, self._predecessor = self._predecessor, old
        self._forget_id()

    def _forget_id(self) -> None:
        if self.id:
            self._target.removed(self, self.id)
        self._writes, self._shown = Writes(self._target, None), None

    def _delete_predecessor(self) -> None:
        if old := self._predecessor:
            self._predecessor = None
            old.show(None)

    async def _acknowledge(self, interaction: Interaction, then: OnToken | None) -> None:
        with suppress(*FAILURES):
            token = await tokens.update(interaction, None)
            self._writes.use(token)
            self.wake()
            if then:
                then(token)
