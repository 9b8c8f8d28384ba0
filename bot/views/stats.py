"""`/stats`, and the summary of a table that has closed."""

from collections.abc import Mapping

from bot.poker.ranking import describe
from bot.poker.table import Public
from bot.store.stats import Stats
from bot.views.art.chart import chart
from bot.views.screen import Picture, Screen
from bot.views.table import GREY
from bot.views.text import cards, count, dotted, lines, outcome, plain

LISTED = 20


def stats(name: str, stats: Stats | None) -> Screen:
    if stats is None:
        return Screen([f"{plain(name)} hasn't finished a hand here yet. Try /poker start."])
    rate = stats.cash_hands and f"{100 * stats.big_blinds / stats.cash_hands:+,.1f} big blinds per 100 hands"
    played = f"Tournaments: won {stats.tournaments_won:,} of {stats.tournaments:,} · {stats.tournament_net:+,} chips"
    text = lines(
        dotted(f"**{plain(name)}**", count(stats.hands, "hand")),
        dotted(f"Winnings: {stats.winnings:+,}", rate),
        f"Showdowns: won {stats.showdowns_won:,} of {stats.showdowns:,}",
        f"Biggest pot: {stats.biggest_pot:,}" if stats.biggest_pot else None,
        f"Best hand shown: {cards(stats.best)} {describe(stats.best)}" if stats.best else None,
        played if stats.tournaments else None,
        None if stats.against_computers is None else f"Against computers: {stats.against_computers:+,}",
    )
    totals = [total for _, total in stats.curve]
    alt = f"Winnings over time: lowest {min(totals):,}, highest {max(totals):,}, now {totals[-1]:,}."
    return Screen([text], picture=Picture(chart, (stats.curve,), alt) if any(totals) else None)


def summary(table: Public, names: Mapping[int, str]) -> Screen:
    ranked = sorted(table.tally.items(), key=lambda result: -result[1])
    rows = [f"{plain(names[player])} · {outcome(net)}" for player, net in ranked if any(table.tally.values())]
    if len(rows) > LISTED:
        rows[LISTED // 2 : -LISTED // 2] = [f"-# and {len(rows) - LISTED:,} more"]
    return Screen([f"**Good game** · {count(table.played, 'hand')} played", lines(*rows)], accent=GREY)
