"""The host's settings, from the environment or `.env`."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values, set_key
from platformdirs import user_data_path

ENV_FILE = Path(".env")
TOKEN_SOURCE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


class SettingsError(Exception):
    """One line that tells the host which setting to correct. It never quotes a value."""


@dataclass(frozen=True)
class Settings:
    discord_token: str | None = field(default=None, repr=False)
    database_path: Path = field(default_factory=lambda: user_data_path("standpat", appauthor=False) / "standpat.db")
    hand_pause_seconds: float = 8
    log_level: str = "INFO"
    backup_dir: Path | None = None
    backups_kept: int = 7

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.database_path.parent / "backups"


def read_token(pasted: str) -> str | None:
    token = pasted.strip().removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError("it holds a space, a curly quote or the like; paste the token alone")
    return token or None


def _read_path(text: str) -> Path:
    # Between double quotes, the \n and \t of "C:\new\table.db" are read as a newline and a tab.
    if re.search(r"[\x00-\x1f]", text):
        raise SettingsError("a backslash was read as an escape; write the path without quotes")
    try:
        return Path(os.path.expandvars(text)).expanduser().absolute()
    except RuntimeError:
        raise SettingsError("its ~ names no home folder; write the full path") from None


def _read_pause(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 600:
        raise SettingsError("it must be a finite number from 0 to 600")
    return seconds


def _read_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()):
        raise SettingsError("it must be a whole number from 0 to 9999")
    return int(text)


def _read_log_level(text: str) -> str:
    if (level := text.strip().upper()) not in LOG_LEVELS:
        raise SettingsError(f"it must be one of {', '.join(LOG_LEVELS)}")
    return level


READERS: dict[str, Callable[[str], Any]] = {
    "DISCORD_TOKEN": read_token,
    "DATABASE_PATH": _read_path,
    "HAND_PAUSE_SECONDS": _read_pause,
    "LOG_LEVEL": _read_log_level,
    "BACKUP_DIR": _read_path,
    "BACKUPS_KEPT": _read_count,
}


def load_settings() -> Settings:
    """Read the settings, or raise `SettingsError`. The environment wins, and an empty value is no value."""
    try:
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig")  # Notepad may add a byte-order mark.
    except UnicodeDecodeError:
        raise SettingsError(f"{ENV_FILE} is not UTF-8 text. Save it again with the UTF-8 encoding.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None
    given = {name.upper(): text for name, text in (*saved.items(), *os.environ.items()) if text}
    values = {}
    for name in READERS.keys() & given.keys():
        try:
            values[name.lower()] = READERS[name](given[name])
        except SettingsError as problem:
            raise SettingsError(f"{name} is not valid: {problem}.") from None
    return Settings(**values)


def save_token(token: str) -> None:
    """Write the token into `.env`, keeping the other lines, for its owner's eyes only."""
    try:
        ENV_FILE.touch()
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise SettingsError(f"Cannot save DISCORD_TOKEN in {ENV_FILE}: {error.strerror}.") from None
