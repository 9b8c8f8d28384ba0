"""`standpat status`. The running bot keeps a small file beside its database, so no port is needed."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from bot.store import files
from bot.store.files import InUse

BEAT_SECONDS = 5
HUNG_SECONDS = 20


class Status(Struct, frozen=True):
    version: str
    started: float
    written: float
    connected: bool
    tables: int
    lobbies: int
    hands_today: int
    failed_calls: int  # In the last hour.
    backup_folder: str | None  # None if they are turned off.
    last_backup: float | None
    backup_failure: str | None


def file_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


def write(database: Path, status: Status) -> None:
    unfinished = Path(f"{file_of(database)}.part")
    unfinished.write_bytes(json.encode(status))
    unfinished.replace(file_of(database))


def report(database: Path) -> tuple[bool, list[str]]:
    """Whether the bot is well, and what to tell its host."""
    if not _is_running(database):
        return False, [f"Stand Pat is not running on {database}."]
    try:
        status = json.decode(file_of(database).read_bytes(), type=Status)
    except (OSError, DecodeError):
        return False, ["Stand Pat is starting or stopping, and is not connected to Discord."]
    now = time.time()
    if hung := now - status.written > HUNG_SECONDS:
        state = f"has given no sign of life for {_span(now - status.written)}. It is hung, or its disk is full"
    else:
        state = "is running and connected" if status.connected else "is running, but is not connected to Discord"
    backup = f"{_span(now - status.last_backup)} ago, in {status.backup_folder}" if status.last_backup else "none yet"
    return status.connected and not hung, [
        f"Stand Pat {status.version} {state}.",
        f"Uptime: {_span(now - status.started)}",
        f"Open tables: {status.tables:,}, and tournaments yet to start: {status.lobbies:,}",
        f"Hands today (UTC): {status.hands_today:,}",
        f"Failed calls in the last hour: {status.failed_calls:,}",
        f"Last backup: {backup if status.backup_folder else 'turned off by BACKUPS_KEPT'}",
        *([f"The last attempt at a backup failed. {status.backup_failure}"] if status.backup_failure else []),
    ]


def _is_running(database: Path) -> bool:
    with files.explained(database), suppress(InUse):
        if database.exists():
            with files.exclusive(database):
                pass
        return False
    return True


def _span(seconds: float) -> str:
    unit, size = next(
        ((unit, size) for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)) if seconds >= 2 * size),
        ("seconds", 1),
    )
    return f"{max(0, seconds) // size:.0f} {unit}"
