"""Copying the database. A copy is stamped, checked, and has its name only once it is whole."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

from bot.store import files
from bot.store.files import FLUSH, STAMP, StoreError

SPARE_BYTES = 100 * 10**6  # Left free on the disk, for the database and its log to grow into.
PAGES_AT_A_TIME = 256  # Each megabyte is flushed by itself, so that a move's own flush never queues behind more.
STEPS_BETWEEN_LOOKS = 100_000  # Of SQLite's, while checking, between looks at whether to stop.


def moment() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


async def backup(path: Path, folder: Path) -> Path:
    return await backup_as(path, folder / f"{path.stem}-{moment()}.db")


async def backup_as(path: Path, target: Path) -> Path:
    """First it says so plainly if the database itself is missing or unsound."""
    if target.exists():
        raise StoreError(f"{target} already exists. Choose another name, and end it with / if it is for a folder.")
    async with files.snapshot(path):
        return await copy(path, target)


async def copy(path: Path, target: Path) -> Path:
    """Safe beside a running bot. It works in a thread, which a cancellation stops and waits for."""
    stop = Event()
    work = asyncio.ensure_future(asyncio.to_thread(_copy, path, target, stop))
    try:
        with files.explained(target):
            return await asyncio.shield(work)
    finally:
        stop.set()
        await asyncio.gather(work, return_exceptions=True)


def _copy(path: Path, target: Path, stop: Event) -> Path:
    files.expect_usable(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(target.name + ".part")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)) as source:
        source.execute("BEGIN")
        [(size,)] = source.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if (free := shutil.disk_usage(target.parent).free) < size + SPARE_BYTES:
            need = (size + SPARE_BYTES) // 10**6
            raise StoreError(
                f"There is no room in {target.parent}: it needs {need:,} MB free, and has {free // 10**6:,}."
            )
        try:
            unfinished.touch(0o600)
            _write(source, unfinished, stop)
            return unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)


def _write(source: sqlite3.Connection, target: Path, stop: Event) -> None:
    with target.open("r+b") as file, closing(sqlite3.connect(target, isolation_level=None)) as written:

        def flush(*_progress: int) -> None:
            if stop.is_set():
                raise InterruptedError
            os.fsync(file)

        written.executescript(f"PRAGMA journal_mode = OFF; {FLUSH}")
        source.backup(written, pages=PAGES_AT_A_TIME, progress=flush)
        source.execute("ROLLBACK")
        written.executescript(f"PRAGMA journal_mode = DELETE; CREATE TABLE IF NOT EXISTS {STAMP} (x)")
        written.set_progress_handler(stop.is_set, STEPS_BETWEEN_LOOKS)
        if (verdict := written.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise StoreError(
                f"The copy is damaged ({verdict.splitlines()[-1]}). Run standpat audit, and check the disk."
            )
