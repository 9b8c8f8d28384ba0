"""Putting a backup in the database's place."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store import backups, files
from bot.store.audit import audit
from bot.store.files import STAMP, StoreError

CARRY_OVER = f"""
    BEGIN;
    INSERT INTO {STAMP} SELECT fingerprint FROM (SELECT * FROM newer.erasures EXCEPT SELECT * FROM main.erasures);
    DELETE FROM main.bans;
    INSERT INTO main.bans SELECT * FROM newer.bans;
    COMMIT;
"""


async def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaced now is, if there was one."""
    await _check(backup)
    with files.explained(path):
        files.expect_usable(path)
        path = path.resolve()
        if path.exists() and path.samefile(backup):
            raise StoreError(f"{backup} is the database itself. Name a backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with files.exclusive(path):
            incoming = await backups.copy(backup, Path(f"{path}.restoring"))
            with suppress(sqlite3.Error):  # The database may be missing or damaged, or either may be of format 1.
                _carry_over(path, incoming)
            aside = path.with_name(f"{path.stem}-replaced-{backups.moment()}.db")
            for suffix in ("-wal", "-shm", ""):  # A log that was left behind would damage the backup.
                if (file := Path(f"{path}{suffix}")).exists():
                    file.rename(f"{aside}{suffix}")
            incoming.rename(path)
    return aside if aside.exists() else None


def _carry_over(path: Path, incoming: Path) -> None:
    """Bans and erasures made since the backup still hold. The stamp lists those that the bot has yet to act on."""
    with closing(sqlite3.connect(incoming.as_uri(), uri=True)) as db:
        db.execute("ATTACH ? AS newer", (f"{path.as_uri()}?mode=ro",))
        if db.execute("SELECT * FROM secrets INTERSECT SELECT * FROM newer.secrets").fetchone():
            db.executescript(CARRY_OVER)


async def _check(backup: Path) -> None:
    if not backup.is_file():
        raise StoreError(f"There is no file at {backup}.")
    try:
        async with files.snapshot(backup) as (_, version):
            pass
        problems = (await audit(backup)).problems if version == len(files.migrations()) else []
    except StoreError as error:
        cause = str(error).removesuffix(" Restore a backup.").removesuffix(" Check DATABASE_PATH.")
        raise StoreError(f"{cause} Nothing has changed.") from error
    if not version:
        raise StoreError(f"{backup} is empty. Nothing has changed.")
    if problems:
        raise StoreError(f"{backup} fails its audit. {problems[0]} Nothing has changed.")
