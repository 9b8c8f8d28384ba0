"""The daily backup, which nobody has to ask for."""

import asyncio
import logging
import re
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.settings import Settings
from bot.store import backups, files
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.wallets import DAY

log = logging.getLogger(__name__)

LOOK_SECONDS = 600  # How often it sees whether one is due, and so how soon a failure is tried again.


class Backups:
    def __init__(self, db: Database, settings: Settings) -> None:
        self.newest: float | None = None  # When it was made.
        self.failure: str | None = None  # Of the last attempt.
        self._db, self._path, self._kept = db, settings.database_path, settings.backups_kept
        self.folder = settings.backup_folder
        # The mark is this database's alone, so another's backups, or those of one that was lost, are never pruned.
        self._prefix = f"{self._path.stem}-daily-{db.fingerprint(0, 0)[:6]}-"

    async def run(self) -> None:
        while self._kept:
            await self.make_if_due()
            await asyncio.sleep(LOOK_SECONDS)

    async def make_if_due(self) -> None:
        try:
            with files.explained(self.folder):
                await self._make_if_due()
        except StoreError as error:
            if self.failure is None:  # Once for a run of failures. `standpat status` has the latest.
                log.warning("Could not back up the database. %s", error)
            self.failure = str(error)
        else:
            self.failure = None

    async def _make_if_due(self) -> None:
        own, now = await asyncio.to_thread(self._own), time.time()
        self.newest = max((made for made in own.values() if made <= now), default=None)
        if self.newest and now - self.newest < DAY:
            return
        if not own and (
            others := sorted(self.folder.glob(f"{self._path.stem}-daily-*.db"), key=lambda file: file.name[-18:])
        ):
            log.warning("There are backups of another database. If it was lost, run: standpat restore %s", others[-1])
        copy = await backups.copy(
            self._path, self.folder / f"{self._prefix}{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.db"
        )
        self.newest = now
        log.info("Backed up to %s", copy)
        # Any that a wrong clock dated in the future go first.
        for old in sorted(own.keys() - {copy}, key=lambda file: (own[file] > now, -own[file]))[self._kept - 1 :]:
            await asyncio.to_thread(old.unlink, missing_ok=True)
        await self._db.empty_log()  # It could not be emptied meanwhile.

    def _own(self) -> dict[Path, float]:
        """Its backups, and when each was made. Any that a crash cut short are deleted."""
        found = {}
        for file in self.folder.iterdir() if self.folder.is_dir() else ():
            name = re.fullmatch(rf"{re.escape(self._prefix)}(\d{{8}}-\d{{6}})\.db(\.part.*)?", file.name)
            if name and name[2]:
                file.unlink()
            elif name:
                found[file] = datetime.strptime(name[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC).timestamp()
        return found
