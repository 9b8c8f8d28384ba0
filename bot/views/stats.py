"""`/stats`, and the summary of a table that has closed."""

from collections.abc import Mapping

from babel.numbers import format_decimal

from bot.language import _, in_use, locale, ngettext, number
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import GAMES, HIGH, Game
from bot.poker.table.state import PublicTable
from bot.store.stats import Stats
from bot.views.art.chart import chart
from bot.views.games import describe, title
from bot.views.screen import Picture, Screen
from bot.views.table import GREY
from bot.views.text import cards, dotted, lines, outcome, player_name

LISTED = 20


def stats(name: str, stats: Stats | None) -> Screen:
    if stats is None:
        return Screen([_("{name} hasn't finished a hand here yet.", name=player_name(name))])
    rate = stats.cash_hands and _(
        "{rate} big blinds per 100 hands",
        rate=format_decimal(100 * stats.big_blinds / stats.cash_hands, "+#,##0.0;-#,##0.0", locale(in_use.get())),
    )
    text = lines(
        dotted(f"**{player_name(name)}**", ngettext("{count} hand", "{count} hands", stats.hands)),
        dotted(_("Winnings against people: {net}", net=number(stats.winnings, signed=True)), rate),
        None
        if stats.against_computers is None
        else _("Against computers: {net}", net=number(stats.against_computers, signed=True)),
        _("Showdowns: won {won} of {played}", won=stats.showdowns_won, played=stats.showdowns),
        _("Biggest cash pot: {chips}", chips=stats.biggest_pot) if stats.biggest_pot else None,
        *(_best(stats.best[name], game) for name, game in GAMES.items() if name in stats.best),
        _tournaments(stats) if stats.tournaments else None,
    )
    totals = [total for _time, total in stats.curve]
    alt = _(
        "Winnings over time: lowest {low}, highest {high}, now {now}.",
        low=min(totals),
        high=max(totals),
        now=totals[-1],
    )
    return Screen([text], picture=Picture(chart, (stats.curve,), alt) if any(totals) else None)


def _best(held: Cards, game: Game) -> str:
    hand = {"cards": cards(held, game), "hand": describe(held, game)}
    if game is HIGH:
        return _("Best hand shown: {cards} {hand}", **hand)
    return _("{game}, best shown: {cards} {hand}", game=title(game), **hand)


def _tournaments(stats: Stats) -> str:
    return _(
        "Tournaments among people: won {won} of {played} · prizes less entries {net}",
        won=stats.tournaments_won,
        played=stats.tournaments,
        net=number(stats.tournament_net, signed=True),
    )


def summary(table: PublicTable, names: Mapping[int, str]) -> Screen:
    played = ngettext("**Good game** · {count} hand played", "**Good game** · {count} hands played", table.played)
    tally, practice = table.tally, _results(table.practice_tally, names)
    if tournament := table.tournament:
        tally = {result.person.id: result.prize - tournament.entry for result in tournament.standings}
        names = {person.id: person.name for person in tournament.entrants}
    return Screen(
        [played, _results(tally, names), practice and lines("-# " + _("In practice chips"), practice)],
        accent=GREY,
    )


def _results(tally: Mapping[int, int], names: Mapping[int, str]) -> str:
    ranked = sorted(tally.items(), key=lambda result: -result[1])
    rows = [dotted(player_name(names.get(player, "")), outcome(net)) for player, net in ranked if any(tally.values())]
    if len(rows) > LISTED:
        rows[LISTED // 2 : -LISTED // 2] = ["-# " + _("and {count} more", count=len(rows) - LISTED)]
    return lines(*rows)
