"""The host's settings, from the environment or `.env`."""

import os
import re
from pathlib import Path
from typing import Literal

from dotenv import set_key
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")
TOKEN_SOURCE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"


class SettingsError(Exception):
    """One line that tells the host which setting to correct. It never quotes a value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",  # Notepad may add a byte-order mark.
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_path: Path = Field(default_factory=lambda: user_data_path("standpat", appauthor=False) / "standpat.db")
    hand_pause_seconds: float = Field(default=8, ge=0, le=600, allow_inf_nan=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, pasted: SecretStr | None) -> SecretStr | None:
        token = pasted.get_secret_value().strip().removeprefix("Bot ").strip() if pasted else ""
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("it holds a space, a curly quote or the like; paste the token alone")
        return SecretStr(token) if token else None

    @field_validator("database_path")
    @classmethod
    def _full_path(cls, path: Path) -> Path:
        # Between double quotes, the \n and \t of "C:\new\table.db" are read as a newline and a tab.
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("a backslash was read as an escape; write the path without quotes")
        try:
            return Path(os.path.expandvars(path)).expanduser().absolute()
        except RuntimeError:
            raise ValueError("its ~ names no home folder; write the full path") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()


def load_settings(**overrides: str) -> Settings:
    """Read the settings, or raise `SettingsError`."""
    try:
        return Settings(**overrides)  # type: ignore[arg-type]
    except ValidationError as error:
        problems = (
            f"{str(problem['loc'][0]).upper()} is not valid: {problem['msg'].removeprefix('Value error, ')}."
            for problem in error.errors()
        )
        raise SettingsError(" ".join(problems)) from None
    except UnicodeDecodeError:
        raise SettingsError(f"{ENV_FILE} is not UTF-8 text. Save it again with the UTF-8 encoding.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None


def save_token(token: SecretStr) -> None:
    """Write the token into `.env`, keeping the other lines, for its owner's eyes only."""
    try:
        ENV_FILE.touch()
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token.get_secret_value(), quote_mode="never")
    except OSError as error:
        raise SettingsError(f"Cannot save DISCORD_TOKEN in {ENV_FILE}: {error.strerror}.") from None
