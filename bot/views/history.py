"""A finished hand, move by move, as one player or the whole table saw it."""

from itertools import groupby

from bot.poker.hand import Event
from bot.poker.record import Part, Record
from bot.store.history import Past
from bot.views import story
from bot.views.screen import Button, Screen, address
from bot.views.table import GREY, game
from bot.views.text import cards, dotted, lines, plain

PAGE_CHARACTERS = 3_000


def private(past: Past, viewer: int | None, page: int, older: int | None, newer: int | None) -> Screen:
    number, pages = past.record.number, _pages(past, viewer)
    page = min(page, len(pages) - 1)
    steps = [
        Button("Older", address("past", older or 0, 0, "older"), disabled=not older),
        Button("Newer", address("past", newer or 0, 0, "newer"), disabled=not newer),
    ]
    if len(pages) > 1:
        steps.append(
            Button(f"Part {(page + 1) % len(pages) + 1}", address("past", number, (page + 1) % len(pages), "part"))
        )
    tools = [Button("Post here", address("post", number, page)), Button("Export my hands", address("export"))]
    return Screen([_heading(past), pages[page]], [steps, tools], GREY)


def public(past: Past, page: int) -> Screen:
    pages = _pages(past, None)
    return Screen([_heading(past), pages[min(page, len(pages) - 1)]], accent=GREY)


def _heading(past: Past) -> str:
    record = past.record
    where = dotted(f"**Hand #{record.number}** in <#{past.channel}>", f"<t:{past.at}:f>")
    return lines(where, "-# " + dotted(game(record.rules), record.tournament and "tournament"))


def _pages(past: Past, viewer: int | None) -> list[str]:
    """Almost always one. Raising is uncapped outside fixed limit, so a hand can be any length."""
    pages = [""]
    for line in _lines(past, viewer):
        if len(pages[-1]) + len(line) > PAGE_CHARACTERS:
            pages.append("")
        pages[-1] = lines(pages[-1], line)
    return pages


def _lines(past: Past, viewer: int | None) -> list[str]:
    record = past.record
    names = {part.player: plain(past.names[part.player]) for part in record.parts}
    mine = next((part for part in record.parts if part.player == viewer), None)
    told = [dotted(names[p.player] + " (dealer)" * (p is record.parts[-1]), f"{p.began:,}") for p in record.parts]
    if record.carried:
        told.append(f"{record.carried:,} carried from earlier hands")
    if mine:
        told.append(f"You were dealt\n{cards(mine.dealt)}")
    for heading, events in rounds(record):
        told += [f"**{heading}**", *(story.tell(event, names) + _secret(event, mine) for event in events)]
    result = story.winners(record.pots, record.shown, names) or ["Nobody opened, so the pot was carried"]
    return [*told, "**Result**", *story.showdown(record.shown, names), *result]


def rounds(record: Record) -> list[tuple[str, list[Event]]]:
    runs = groupby(record.log, key=lambda event: event.verb == "draw")
    return [
        (name, list(run))
        for name, (_, run) in zip(("Before the draw", "The draw", "After the draw"), runs, strict=False)
    ]


def _secret(event: Event, mine: Part | None) -> str:
    if mine and mine.thrown and (event.player, event.verb) == (mine.player, "draw"):
        return f"\n{cards(mine.thrown)} for {cards(mine.fresh)}"
    return ""
