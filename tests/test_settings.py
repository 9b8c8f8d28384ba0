import os
from pathlib import Path

import pytest

from bot.settings import READERS, SettingsError, load_settings, save_token

TOKEN = "MTIz.made-up.t0ken_"
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in READERS:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def test_the_example_lists_every_setting_at_its_default(env_file):
    defaults = load_settings()
    env_file.write_bytes(EXAMPLE.read_bytes())
    assert load_settings() == defaults
    assert all(f"\n{name.upper()}=" in EXAMPLE.read_text() for name in READERS)


def test_the_default_database_does_not_depend_on_the_working_directory(tmp_path, monkeypatch):
    here = load_settings().database_path
    monkeypatch.chdir(tmp_path.parent)
    assert load_settings().database_path == here


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN={}",
        "\ufeffDISCORD_TOKEN={}\r\nLOG_LEVEL=\r\n",
        'DISCORD_TOKEN=" {} "\n',
        "  DISCORD_TOKEN = '{}'  # mine\n",
        "export discord_token=Bot {}\n",
        "SOMETHING_ELSE=1\nDISCORD_TOKEN={}\n",
    ],
)
def test_a_token_is_read_however_it_was_saved(env_file, text):
    env_file.write_bytes(text.format(TOKEN).encode())
    settings = load_settings()
    assert settings.discord_token == TOKEN
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize("value", ["", "''", '"  "'])
def test_a_blank_token_is_no_token(env_file, value):
    env_file.write_text(f"DISCORD_TOKEN={value}\n")
    assert load_settings().discord_token is None


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("HAND_PAUSE_SECONDS=3\nLOG_LEVEL=debug\n")
    monkeypatch.setenv("HAND_PAUSE_SECONDS", "0")
    monkeypatch.setenv("LOG_LEVEL", "")
    settings = load_settings()
    assert (settings.hand_pause_seconds, settings.log_level) == (0, "DEBUG")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~/chips.db", "~/chips.db"),
        ("$GAMES/chips.db", "poker/chips.db"),
        ("my games/chips.db", "my games/chips.db"),
        (r"C:\new\table.db", r"C:\new\table.db"),
    ],
)
def test_a_database_path_is_made_whole(env_file, monkeypatch, typed, meant):
    monkeypatch.setenv("GAMES", "poker")
    env_file.write_text(f"DATABASE_PATH={typed}\n")
    assert load_settings().database_path == Path(meant).expanduser().absolute()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("HAND_PAUSE_SECONDS=601", "600"),
        ("BACKUPS_KEPT=-1", "whole number"),
        ("BACKUPS_KEPT=7 days", "whole number"),
        ("HAND_PAUSE_SECONDS=-1", "0"),
        ("HAND_PAUSE_SECONDS=nan", "finite"),
        (f"HAND_PAUSE_SECONDS={TOKEN}", "number"),
        (f"LOG_LEVEL={TOKEN}", "WARNING"),
        (f"DISCORD_TOKEN=“{TOKEN}”", "curly quote"),
        (r'DATABASE_PATH="C:\new\table.db"', "without quotes"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(env_file, line, cause):
    env_file.write_text(line, encoding="utf-8")
    with pytest.raises(SettingsError, match=f"^{line.partition('=')[0]} .*{cause}.*$") as refusal:
        load_settings()
    assert TOKEN not in str(refusal.value)


def test_a_file_from_powershell_redirection_is_refused_by_its_encoding(env_file):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}", encoding="utf-16")
    with pytest.raises(SettingsError, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "before", ["LOG_LEVEL=ERROR", "\ufeffDISCORD_TOKEN=\r\nLOG_LEVEL=ERROR\r\n", "\ufeffLOG_LEVEL=ERROR\n"]
)
def test_saving_a_token_keeps_the_other_settings_and_makes_the_file_private(env_file, before):
    env_file.write_bytes(before.encode())
    env_file.chmod(0o644)
    save_token(TOKEN)
    settings = load_settings()
    assert (settings.discord_token, settings.log_level) == (TOKEN, "ERROR")
    assert os.name == "nt" or env_file.stat().st_mode & 0o777 == 0o600
