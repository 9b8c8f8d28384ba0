"""`/poker-admin check`: one of each kind of call that the bot relies on, with none of the usual fallbacks."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import Interaction
from msgspec.structs import replace

from bot.language import ENGLISH, speaking
from bot.messages import failures
from bot.messages.failures import FAILURES
from bot.messages.gateway_health import GatewayHealth
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.synced import SyncedMessage
from bot.messages.target import EphemeralTarget, Target
from bot.messages.tokens import Token
from bot.messages.writes import Writes
from bot.poker.refusal import Refusal
from bot.views import check as views
from bot.views.check import Cause, Result, Step
from bot.views.screen import Screen

log = logging.getLogger(__name__)

STEP_SECONDS = 15
PRESS_SECONDS = 60
KEPT = 20  # Checks whose buttons still work.
CAUSES: dict[int, Cause] = {
    **dict.fromkeys(failures.CHANNEL_LOST | {400001}, "permission"),
    **dict.fromkeys(failures.NAME_BLOCKED, "automod"),
    **dict.fromkeys(failures.DMS_CLOSED, "dms"),
    **dict.fromkeys((failures.OPENING_DMS_TOO_FAST, failures.QUARANTINED), "quarantine"),
    **dict.fromkeys(failures.TOKEN_VOID, "token"),
}


class NotWorking(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class Checks:
    def __init__(self, outlets: Outlets, health: GatewayHealth) -> None:
        self._outlets, self._health = outlets, health
        self._runs: dict[int, Check] = {}

    async def run(self, interaction: Interaction, guild: discord.Guild, has_policy: bool) -> None:
        if any(check.is_calling and check.guild == guild for check in self._runs.values()):
            raise Refusal("A check is already running in this server. Try again when it is done.")
        check = self._runs[interaction.id] = Check(self._outlets, self._health, interaction, guild)
        if len(self._runs) > KEPT:
            del self._runs[min(self._runs)]
        await check.run(has_policy)

    async def press(self, interaction: Interaction, run: int) -> None:
        if run not in self._runs:
            raise Refusal("That check is over. Use /poker-admin check again.")
        await self._runs[run].press(interaction)


class Check:
    def __init__(self, outlets: Outlets, health: GatewayHealth, interaction: Interaction, guild: discord.Guild) -> None:
        self.guild, self.is_calling = guild, True
        self._outlets, self._health, self._interaction = outlets, health, interaction
        self._channel, self._results = interaction.channel_id or 0, dict[Step, Result]()
        self._report = SyncedMessage(EphemeralTarget(outlets.rest, outlets.tasks))
        self._token: Token | None = None

    async def run(self, has_policy: bool) -> None:
        self._note("policy", Result(cause=None if has_policy else "unset"))
        self._report.answer(self._interaction, self._keep_token)
        await self._report.idle()
        steps: dict[Step, Callable[[], Awaitable[None]]] = {
            "token": lambda: self._cycle(self._channel, self._expect_token(), as_card=True),
            "bot": lambda: self._cycle(self._channel, None, as_card=True),
            "picture": lambda: self._cycle(self._channel, None, picture=True),
            "panel": lambda: self._cycle(None, self._expect_token()),
            "dm": self._dm,
            "thread": self._thread,
            "probe": self._probe,
        }
        try:
            for step, calls in steps.items():
                self._results[step] = await self._time(calls)
        finally:
            self.is_calling = False
        self._note("policy", self._results["policy"])
        await self._report.idle()
        if self._report.is_current:
            asyncio.get_running_loop().call_later(PRESS_SECONDS, self._give_up_on_press)
        else:
            await self._report_another_way()

    async def press(self, interaction: Interaction) -> None:
        """The time is from when Discord took the press until we had it."""
        self._note("press", Result(max(0, (discord.utils.utcnow() - interaction.created_at).total_seconds())))
        self._report.answer(interaction)

    def _give_up_on_press(self) -> None:
        self._note("press", self._results.get("press", Result(cause="silence")))

    def _note(self, step: Step, result: Result) -> None:
        self._results[step] = result
        self._report.show(views.report(self._interaction.id, self._results))

    def _keep_token(self, token: Token) -> None:
        self._token = token

    def _expect_token(self) -> Token:
        if self._token is None:
            raise NotWorking("token")
        return self._token

    async def _time(self, calls: Callable[[], Awaitable[None]]) -> Result:
        start = time.monotonic()
        try:
            async with asyncio.timeout(STEP_SECONDS):
                await calls()
        except NotWorking as error:
            return Result(cause=error.cause)
        except FAILURES as error:
            return Result(
                time.monotonic() - start, CAUSES.get(failures.code(error), "unreachable"), failures.describe(error)
            )
        return Result(time.monotonic() - start)

    async def _cycle(self, channel: int | None, token: Token | None, **kind: bool) -> None:
        """Post a message, edit it and delete it. With no channel, it is a private one."""
        rest, tasks, strays = self._outlets.rest, self._outlets.tasks, self._outlets.strays
        target = Target(rest, tasks, channel) if channel else EphemeralTarget(rest, tasks)
        writes = Writes(target, None)

        async def write(screen: Screen | None) -> None:
            if token is None:
                await rest.wait_for_slot(Urgency.TABLE)
            await (writes.through(token, screen) if token else writes.as_bot(screen))

        with strays.posting(channel or 0):
            await write(views.specimen(self._interaction.id, False, **kind))
            strays.release(writes.id or 0)
        try:
            await write(views.specimen(self._interaction.id, True, **kind))
            await write(None)
        except BaseException:
            if channel:
                SyncedMessage(target, writes.id).show(None)
            raise

    async def _dm(self) -> None:
        await self._cycle(await self._outlets.dms.channel(self._interaction.user.id), None)

    async def _thread(self) -> None:
        rest, channel = self._outlets.rest, self.guild.get_channel(self._channel)
        if not isinstance(channel, discord.TextChannel):
            raise NotWorking("no threads")
        await rest.wait_for_slot(Urgency.TABLE)
        thread = await rest.create_thread(channel, "Stand Pat")
        try:
            await self._cycle(thread.id, None, as_card=True)
        finally:
            await rest.wait_for_slot(Urgency.TABLE)
            await rest.archive(thread)

    async def _probe(self) -> None:
        if not await self._health.probe(self.guild):
            raise NotWorking("unreachable")

    async def _report_another_way(self) -> None:
        """By DM and in the log, as the private message cannot be written."""
        rest, results = self._outlets.rest, self._results.copy()
        results.setdefault("press", Result(cause="token"))
        report = replace(views.report(self._interaction.id, results), rows=[])
        with speaking(ENGLISH):
            for_the_log = "\n".join(views.report(self._interaction.id, results).blocks)
        log.warning("A check's report could not be shown where it was asked for:\n%s", for_the_log)
        with suppress(*FAILURES):
            SyncedMessage(
                Target(rest, self._outlets.tasks, await self._outlets.dms.channel(self._interaction.user.id))
            ).show(report)
