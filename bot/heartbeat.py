"""The running bot's signs of life: the file that `standpat status` reads, and a line in the log each hour."""

import asyncio
import logging
import time
from contextlib import suppress

from bot import __version__, status
from bot.messages import failures
from bot.messages.gateway_health import GatewayHealth
from bot.poker.table.transition import hand_ended
from bot.services.backups import Backups
from bot.services.requests import Update
from bot.services.tables import Tables
from bot.settings import Settings
from bot.status import BEAT_SECONDS, Status
from bot.store.wallets import DAY

log = logging.getLogger(__name__)

HOUR = 3_600
LOOK_SECONDS = 0.5  # How soon a lost or a found connection shows.


class Heartbeat:
    def __init__(
        self, settings: Settings, tables: Tables, health: GatewayHealth, backups: Backups, hands_today: int
    ) -> None:
        self._settings, self._tables, self._health, self._backups = settings, tables, health, backups
        self._started = time.time()
        self._hands = 0  # Since the start.
        self._today = {self._started // DAY: hands_today}
        self._logged_at, self._logged_hands = time.monotonic(), 0
        tables.subscribe(self._count)

    def _count(self, update: Update) -> None:
        if ended := sum(hand_ended(change.before, change.table) is not None for change in update.changes):
            day = time.time() // DAY
            self._hands, self._today = self._hands + ended, {day: self._today.get(day, 0) + ended}

    async def run(self) -> None:
        shown, due = None, 0.0
        while True:
            news, now = (self._health.is_up, self._backups.newest, self._backups.failure), time.monotonic()
            if news != shown or now >= due:
                shown, due = news, now + BEAT_SECONDS
                with suppress(OSError):  # An old file is itself the sign of trouble.
                    await asyncio.to_thread(status.write, self._settings.database_path, self._status())
            if now >= self._logged_at + HOUR:
                self._log_the_hour()
            await asyncio.sleep(LOOK_SECONDS)

    def _log_the_hour(self) -> None:
        if hands := self._hands - self._logged_hands:
            now = self._status()
            log.info(
                "In the last hour: hands %d, failed calls %d. Open tables: %d", hands, now.failed_calls, now.tables
            )
        self._logged_at, self._logged_hands = time.monotonic(), self._hands

    def stop(self) -> None:
        now = self._status()
        hours = (now.written - now.started) / HOUR
        log.info(
            "Stopped after %.1f hours. Hands: %d. Open tables, kept for the next start: %d",
            hours,
            self._hands,
            now.tables,
        )

    def _status(self) -> Status:
        now = time.time()
        return Status(
            __version__,
            self._started,
            now,
            self._health.is_up,
            sum(1 for _ in self._tables),
            sum(not tournament.started for tournament in self._tables.tournaments),
            self._today.get(now // DAY, 0),
            failures.count_recent(),
            str(self._backups.folder) if self._settings.backups_kept else None,
            self._backups.newest,
            self._backups.failure,
        )
