"""The `standpat` command line."""

import argparse
import asyncio
import os
import sys
from contextlib import suppress
from getpass import getpass
from pathlib import Path

from bot import __version__, status
from bot.settings import ENV_FILE, READERS, TOKEN_SOURCE, Settings, SettingsError, load_settings, read_token, save_token
from bot.store import backups
from bot.store.audit import audit
from bot.store.files import StoreError
from bot.store.restoring import restore

CONTROL_V = "\x16"
DEMO = "To try the game without a token, run: make demo"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="standpat",
        description="Five Card Draw poker for Discord. With no command, runs the bot.",
        epilog=f"Settings, from the environment or {ENV_FILE}: {', '.join(READERS)}.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(command=run_bot)
    commands = parser.add_subparsers(title="commands")
    commands.add_parser("audit", help="check that every chip is accounted for").set_defaults(command=run_audit)
    copier = commands.add_parser("backup", help="copy the database; safe while the bot runs")
    copier.add_argument("path", nargs="?", help="a new file, or a folder/ (default: BACKUP_DIR, or backups beside it)")
    copier.set_defaults(command=run_backup)
    restorer = commands.add_parser("restore", help="put a backup in the database's place, keeping what it replaces")
    restorer.add_argument("file", type=Path, help="the backup")
    restorer.set_defaults(command=run_restore)
    commands.add_parser("status", help="say how the bot is, and exit with 1 if it is not well").set_defaults(
        command=run_status
    )
    arguments = vars(parser.parse_args())
    try:
        arguments.pop("command")(load_settings(), **arguments)
    except (SettingsError, StoreError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def run_bot(settings: Settings) -> None:
    token = settings.discord_token or ask_for_token()

    from bot.serve import serve  # Importing discord.py is slow, and only this command needs it.

    serve(settings, token)


def run_audit(settings: Settings) -> None:
    report = asyncio.run(audit(settings.database_path))
    print(*report.problems, report.summary, sep="\n")
    if report.problems:
        sys.exit(1)


def run_backup(settings: Settings, path: str | None) -> None:
    database = settings.database_path
    target = Path(path).expanduser() if path else settings.backup_folder
    is_folder = not path or path.endswith(("/", os.sep)) or target.is_dir()
    print(asyncio.run((backups.backup if is_folder else backups.backup_as)(database, target)))


def run_restore(settings: Settings, file: Path) -> None:
    among_backups = settings.backup_folder / file
    file = file.expanduser() if file.expanduser().exists() or not among_backups.exists() else among_backups
    replaced = asyncio.run(restore(settings.database_path, file))
    print(f"Restored {file} to {settings.database_path}. Start the bot.")
    if replaced:
        print(f"What it replaced is kept as {replaced}.")


def run_status(settings: Settings) -> None:
    is_well, lines = status.report(settings.database_path)
    print(*lines, sep="\n")
    sys.exit(not is_well)


def ask_for_token() -> str:
    """Have the host paste a token, if there is a terminal to paste it in, and save it."""
    token = None
    if sys.stdin.isatty():
        print(f"Stand Pat needs a bot token. Get one at {TOKEN_SOURCE}.\n{DEMO}")
        with suppress(EOFError):
            token = read_pasted_token()
    if token is None:
        raise SettingsError(
            f"DISCORD_TOKEN is not set. Get a token at {TOKEN_SOURCE} "
            f"and put DISCORD_TOKEN=your-token in {ENV_FILE.absolute()}. {DEMO}"
        )
    save_token(token)
    print(f"Saved in {ENV_FILE.absolute()}.")
    return token


def read_pasted_token() -> str | None:
    """Ask until it could be a token. An empty answer gives up."""
    while True:
        pasted = getpass("Paste it here (it stays hidden): ")
        if CONTROL_V in pasted:
            print("Ctrl+V does not paste in this window. Right-click instead, or press Shift+Insert.")
            continue
        try:
            return read_token(pasted)
        except SettingsError as error:
            print(f"That is not a token: {error}.")


if __name__ == "__main__":
    main()
