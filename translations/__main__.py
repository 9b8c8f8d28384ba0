"""`make translations`: bring each catalogue into step with the code, compile it, and say what it still lacks."""

import argparse
import io
import re
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from bot import __version__
from bot.language import DOMAIN, FOLDER
from translations.problems import problems
from translations.template import template

PO_LINE = re.compile(r'|#.*|(msg\S+\s+)?"([^"\\]|\\.)*"')
LISTED = 20  # Problems, for each language.
HEADING = """\
# Stand Pat in {language}.
# Model-translated, and not reviewed by native speakers. docs/translating.md says how to correct it."""


def source_of(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    lines = source_of(language).read_text(encoding="utf-8-sig").splitlines()
    for number, line in enumerate(lines, start=1):
        if not PO_LINE.fullmatch(line.strip()):  # Babel would cut the text short, and say nothing.
            raise ValueError(f'line {number} must have its text between two plain quotes, with \\" for one inside')
    return read_po(lines, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def update(language: str, wanted: Catalog) -> list[str]:
    """A catalogue with problems is not compiled, so the last good one stays in use."""
    source = source_of(language)
    if source.exists():
        catalog = read(language)
    else:
        heading = HEADING.format(language=Locale.parse(language).english_name)
        catalog = Catalog(
            language,
            header_comment=heading,
            project="Stand Pat",
            fuzzy=False,
            version=__version__,
            last_translator="model-translated",
            language_team="none",
            msgid_bugs_address="none",
            revision_date=wanted.creation_date,
        )
    catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    if not (found := problems(catalog)):
        source.with_suffix(".mo").write_bytes(compiled(read(language)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m translations", description=__doc__)
    parser.add_argument("languages", nargs="*", help="only these, which may be new ones, such as it or zh_CN")
    languages = parser.parse_args().languages or sorted(file.parts[-3] for file in FOLDER.glob("*/*/*.po"))
    wanted, found = template(), []
    for language in (each.replace("-", "_") for each in languages):
        try:
            wrong = update(str(Locale.parse(language)), wanted)
            found += [f"{language}: {problem}" for problem in wrong[:LISTED]]
            found += [f"{language}: and {len(wrong) - LISTED} more"] * (len(wrong) > LISTED)
        except (UnknownLocaleError, ValueError, PoFileError) as error:
            found.append(f"{language}: {error}")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
