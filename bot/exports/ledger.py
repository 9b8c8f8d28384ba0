"""The ledger as CSV for a spreadsheet."""

import csv
import io
import re
import time
from collections.abc import Iterable

from bot.store.history import Entry

ERASED = "Deleted player"
HEADER = (
    "\ufeffentry,time (UTC),player,name,discord id,from,to,chips,reason,hand,admin,note\r\n"  # The mark means UTF-8.
)

# What a spreadsheet would take for a formula, a number, a date or a truth value. Where semicolons
# separate columns, a cell can also begin after one.
NOT_TEXT = re.compile(
    r"^(?=[=+\-@＝＋－＠\s\d'(.,$€£#]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)"
    r"|(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])",
    re.IGNORECASE,
)


def rows(entries: Iterable[Entry]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        (
            e.id,
            time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(e.at)),
            e.player,
            _text(e.name or ERASED),
            f"'{e.user}" if e.user and e.user > 0 else "",  # As a number it would lose its last digits.
            e.source,
            e.target,
            e.chips,
            e.reason,
            e.hand,
            _text(ERASED if e.admin == "" else e.admin),
            _text(e.note),
        )
        for e in entries
    )
    return sheet.getvalue()


def _text(text: str | None) -> str:
    return NOT_TEXT.sub("'", text) if text else ""
