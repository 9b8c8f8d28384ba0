"""A finished hand, move by move, as one player or the whole table saw it."""

from bot.language import _, ngettext, number
from bot.poker.hand.games import Game
from bot.poker.table.record import Exchange
from bot.store.history import StoredHand
from bot.views import actions, story
from bot.views.rules import stakes, variant
from bot.views.screen import Button, Screen
from bot.views.table import GREY
from bot.views.text import bold, cards, dealer, dotted, hand_in, lines, player_name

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
    was_dealt = any(part.player == viewer for part in past.record.players)
    steps += [Button(_("Review"), actions.Review(*this))] * was_dealt
    export = Button(_("Export my hands"), actions.ExportHands(), disabled=not (older or newer or was_dealt))
    return Screen(_part(past, pages, page), [steps, [Button(_("Post here"), actions.Publish(*this)), export]], GREY)


def public(past: StoredHand) -> list[Screen]:
    """The whole hand, in as many messages as it takes."""
    pages = _pages(past, None)
    return [Screen(_part(past, pages, page), accent=GREY) for page in range(len(pages))]


def left_out(hands: int) -> str:
    return (
        ngettext(
            "PokerStars' format has no place for {count} hand of another game.",
            "PokerStars' format has no place for {count} hands of other games.",
            hands,
        )
        if hands
        else ""
    )


def _part(past: StoredHand, pages: list[str], page: int) -> list[str]:
    record = past.record
    where = dotted(f"**{hand_in(record.number, past.channel)}**", f"<t:{past.at}:f>")
    part = len(pages) > 1 and _("part {part} of {parts}", part=page + 1, parts=len(pages))
    kind = dotted(
        variant(record.rules),
        stakes(record.rules),
        record.tournament and _("tournament"),
        record.practice and _("practice"),
        part,
    )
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
    game, exchanges = record.rules.game, iter(record.exchanges(mine) if mine else ())
    if mine:
        told.append(lines(_("You were dealt"), cards(record.dealt(mine), game)))
    for stage, events in enumerate(record.stages()):
        told += [f"**{heading(stage, record.rules.draws)}**"] * bool(events)
        for event in events:
            own_draw = (event.player, event.verb) == (viewer, "draw")
            told.append(lines(story.tell(event, names), _secret(next(exchanges), game) if own_draw else None))
    result = story.winners(record.pots, record.shown, names, game) or [_("Nobody opened, so nobody won the pot")]
    return [*told, bold(_("Result")), *story.showdown(record.pots, record.shown, names, game), *result]


def heading(stage: int, draws: int) -> str:
    if draws == 1:
        return (_("Before the draw"), _("The draw"), _("After the draw"))[stage]
    if stage % 2:
        return _("Draw {draw}", draw=stage // 2 + 1)
    return _("After draw {draw}", draw=stage // 2) if stage else _("Before the first draw")


def _secret(exchange: Exchange, game: Game) -> str | None:
    if not exchange.thrown:
        return None
    return _("{thrown} for {fresh}", thrown=cards(exchange.thrown, game), fresh=cards(exchange.fresh, game))
