"""The catalogues, and every screen in every language."""

import ast
import inspect
import re
import sys
import unicodedata
from functools import cache
from importlib import import_module

import pytest

from bot.language import ENGLISH, LANGUAGES, closest, number, speaking
from bot.messages.payloads import payload
from bot.poker.table.moves import Ending
from bot.poker.typed.discards import WORDS
from bot.poker.typed.vocabulary import TYPED
from bot.views.art import lettering
from bot.views.art.lettering import drawable, font
from tests.loopback.limits import check_message
from tests.loopback.messages import BLANK, V2
from tests.views.gallery import gallery
from translations.__main__ import compiled, read, source_of
from translations.problems import problems
from translations.template import MARKS, ROOT, SOURCES, template

TRANSLATED = LANGUAGES[1:]
NOT_SHOWN = {TYPED, Ending.PAUSE_RAN_OUT, " ".join(WORDS)}  # A context, a stored value, and words that are only read.
# At 390 px: the room for a row in a card and in a plain message, and a button's padding, least width and gap.
CARD, PLAIN, PADDING, LEAST, GAP = 272, 308, 26, 56, 8


@cache
def screens(spoken, extreme):
    with speaking(spoken):
        return gallery(extreme)


@cache
def wanted():
    return template()


def test_discords_locales_find_their_language():
    asked = "es-ES es-419 pt-BR pt fr de ru tr ja en-US en-GB ko".split()
    assert [closest(each) for each in asked] == "es es pt_BR pt_BR fr de ru tr ja en en en".split()


def test_numbers_are_grouped_the_readers_way():
    with speaking("de"):
        assert (number(1_234_567), number(5, signed=True)) == ("1.234.567", "+5")


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_a_catalogue_has_every_text_in_good_order_and_is_compiled(spoken):
    catalog = read(spoken)
    assert {(each.id, each.context) for each in catalog} == {(each.id, each.context) for each in wanted()}, (
        "Run make translations"
    )
    assert problems(catalog) == []
    assert compiled(catalog) == source_of(spoken).with_suffix(".mo").read_bytes(), "Run make translations"


@pytest.mark.parametrize(
    ("text", "problem"),
    [("", "is missing"), ("{mane}: OK", "placeholders"), ("{name.x}", "placeholders"), ("{name", "placeholders")],
)
def test_a_broken_translation_is_found(text, problem):
    catalog = read("de")
    catalog["{name} folds"].string = text
    [found] = problems(catalog)
    assert problem in found


def unmarked(tree):
    """Strings that read as English, outside docstrings, marks, logs, types and tables' keys."""
    match tree:
        case ast.Expr(ast.Constant()) | ast.Subscript(ast.Name("Literal")) | ast.Compare() | ast.MatchValue():
            return
        case ast.Call(func, args, keywords) if ast.unparse(func) in MARKS:
            texts = 1 + (ast.unparse(func) in ("ngettext", "pgettext", "words"))
            yield from (part.values[0].value for part in args[:texts] if isinstance(part, ast.JoinedStr))
            children = [*args[texts:], *keywords]
        case ast.Call(func) if re.match(r"log|note$|re\.|app_commands\.|\w+Error$", ast.unparse(func)):
            return
        case ast.FunctionDef(body=body) | ast.AsyncFunctionDef(body=body):
            children = body
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            children = [value]
        case ast.Dict(_, values):
            children = values
        case ast.Constant(str(text)):
            yield from (
                [text] if re.search(r"[A-Z][a-z]+ [a-z]+|[a-z]{3} [a-z]+ [a-z]{2}|^[A-Z][a-z]{2,}$", text) else []
            )
            return
        case _:
            children = ast.iter_child_nodes(tree)
    for child in children:
        yield from unmarked(child)


def test_no_text_for_players_is_unmarked():
    shown = [file for file in SOURCES if re.match("bot/(views|messages|poker)", file.relative_to(ROOT).as_posix())]
    found = {text for file in shown for text in unmarked(ast.parse(file.read_text(encoding="utf-8")))}
    assert found == NOT_SHOWN
    assert list(unmarked(ast.parse('Screen(["Your turn"], [[Button("Fold"), Button(_("Call"))]])'))) == [
        "Your turn",
        "Fold",
    ]


def test_the_gallery_has_every_kind_of_screen():
    views = [import_module(f"bot.views.{file.stem}") for file in (ROOT / "bot" / "views").glob("[a-z]*.py")]
    makers = {
        function.__code__
        for view in views
        for name, function in inspect.getmembers(view, inspect.isfunction)
        if not name.startswith("_") and "Screen" in str(function.__annotations__.get("return"))
    }
    sys.setprofile(lambda frame, *_: makers.discard(frame.f_code))
    try:
        gallery(False)
    finally:
        sys.setprofile(None)
    assert makers == set()


@pytest.mark.parametrize("spoken", LANGUAGES)
async def test_with_the_longest_names_and_numbers_every_screen_is_within_discords_limits(spoken):
    for screen in screens(spoken, True):
        sent = payload(screen)
        body = {"content": sent.get("content", ""), "components": sent["view"].to_components()}
        check_message(BLANK | body | {"flags": 0 if screen.accent is None else V2}, {})
        assert len("".join(screen.blocks).encode()) < 10_000 and len(screen.pings) <= 100
        assert not screen.picture or len(screen.picture.alt) <= 1024


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_a_picture_has_no_words_that_its_font_cannot_draw(spoken, monkeypatch):
    written, line = set(), lettering.line
    monkeypatch.setattr(lettering, "line", lambda text, size: written.add(text) or line(text, size))
    pictures = {
        (each.picture.draw, len(each.picture.alt) % 3): each.picture for each in screens(spoken, True) if each.picture
    }
    assert all(picture.png() for picture in pictures.values())
    assert written and all(map(drawable, "".join(written)))


def lines_taken(screen):
    """For each row of buttons, on a phone."""

    def width(label):
        wide = sum(unicodedata.east_asian_width(each) in "WF" for each in label)
        narrow = "".join(each for each in label if unicodedata.east_asian_width(each) not in "WF")
        return max(LEAST, PADDING + 14 * wide + font(13).getlength(narrow))

    for row in filter(None, screen.rows):
        room, lines, used = PLAIN if screen.accent is None else CARD, 1, -GAP
        for size in (width(button.label) for button in row):
            lines, used = (lines, used + GAP + size) if used < 0 or used + GAP + size <= room else (lines + 1, size)
        yield tuple(button.label for button in row), lines


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_no_row_of_buttons_wraps_worse_than_in_english(spoken):
    worse = {
        row
        for english, theirs in zip(screens(ENGLISH, False), screens(spoken, False), strict=True)
        for (_, allowed), (row, lines) in zip(lines_taken(english), lines_taken(theirs), strict=True)
        if lines > allowed
    }
    assert worse == set()


def test_a_text_with_no_closing_quote_is_refused_by_its_line(tmp_path, monkeypatch):
    (file := tmp_path / "standpat.po").write_text('msgid "Fold"\nmsgstr "Passen\n', encoding="utf-8")
    monkeypatch.setattr("translations.__main__.source_of", lambda _: file)
    with pytest.raises(ValueError, match="line 2"):
        read("de")
