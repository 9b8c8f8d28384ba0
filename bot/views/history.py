"""A finished hand, move by move, as one player or the whole table saw it."""

from itertools import groupby

from bot.language import _, number
from bot.poker.hand.state import Event
from bot.poker.table.record import PlayerRecord, Record
from bot.store.history import StoredHand
from bot.views import actions, story
from bot.views.screen import Button, Screen
from bot.views.table import GREY, game
from bot.views.text import cards, dealer, dotted, hand_in, lines, player_name

PAGE_CHARACTERS = 3_000


def private(past: StoredHand, viewer: int | None, page: int, older: int | None, newer: int | None) -> Screen:
    this, pages = (past.record.number, past.club, past.at), _pages(past, viewer)
    page = min(page, len(pages) - 1)
    steps = [
        Button(_("Older"), actions.Replay(*this, older or 0, 0, "older"), disabled=not older),
        Button(_("Newer"), actions.Replay(*this, newer or 0, 0, "newer"), disabled=not newer),
    ]
    if len(pages) > 1:
        following = (page + 1) % len(pages)
        steps.append(Button(_("Part {part}", part=following + 1), actions.Replay(*this, this[0], following, "part")))
    has_played = older or newer or any(part.player == viewer for part in past.record.players)
    export = Button(_("Export my hands"), actions.ExportHands(), disabled=not has_played)
    return Screen(_part(past, pages, page), [steps, [Button(_("Post here"), actions.Publish(*this)), export]], GREY)


def public(past: StoredHand) -> list[Screen]:
    """The whole hand, in as many messages as it takes."""
    pages = _pages(past, None)
    return [Screen(_part(past, pages, page), accent=GREY) for page in range(len(pages))]


def _part(past: StoredHand, pages: list[str], page: int) -> list[str]:
    record = past.record
    where = dotted(f"**{hand_in(record.number, past.channel)}**", f"<t:{past.at}:f>")
    part = len(pages) > 1 and _("part {part} of {parts}", part=page + 1, parts=len(pages))
    kind = dotted(game(record.rules), record.tournament and _("tournament"), record.practice and _("practice"), part)
    return [lines(where, f"-# {kind}"), pages[page]]


def _pages(past: StoredHand, viewer: int | None) -> list[str]:
    """Almost always one. Raising is uncapped outside fixed limit, so a hand can be any length."""
    pages = [""]
    for line in _lines(past, viewer):
        if len(pages[-1]) + len(line) > PAGE_CHARACTERS:
            pages.append("")
        pages[-1] = lines(pages[-1], line)
    return pages


def _lines(past: StoredHand, viewer: int | None) -> list[str]:
    record = past.record
    names = {part.player: player_name(past.names[part.player], part.seat) for part in record.players}
    mine = next((part for part in record.players if part.player == viewer), None)
    told = [dotted(dealer(names[p.player], p is record.players[-1]), number(p.began)) for p in record.players]
    if record.carried:
        told.append(_("{chips} carried from earlier hands", chips=record.carried))
    if mine:
        told.append(lines(_("You were dealt"), cards(mine.dealt)))
    for heading, events in rounds(record):
        told += [f"**{heading}**", *(lines(story.tell(event, names), _secret(event, mine)) for event in events)]
    result = story.winners(record.pots, record.shown, names) or [_("Nobody opened, so nobody won the pot")]
    return [*told, f"**{_('Result')}**", *story.showdown(record.pots, record.shown, names), *result]


def rounds(record: Record) -> list[tuple[str, list[Event]]]:
    runs = groupby(record.log, key=lambda event: event.verb == "draw")
    names = _("Before the draw"), _("The draw"), _("After the draw")
    return [(name, list(run)) for name, (_is_draw, run) in zip(names, runs, strict=False)]


def _secret(event: Event, mine: PlayerRecord | None) -> str | None:
    if mine and mine.thrown and (event.player, event.verb) == (mine.player, "draw"):
        return _("{thrown} for {fresh}", thrown=cards(mine.thrown), fresh=cards(mine.fresh))
    return None
