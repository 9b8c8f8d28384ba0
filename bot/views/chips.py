"""Balances and the leaderboard."""

from bot.language import N_, _, ngettext, number
from bot.store.leaderboard import Page, Row
from bot.store.wallets import Wallet
from bot.views import actions
from bot.views.screen import Button, Screen
from bot.views.table import GOLD
from bot.views.text import bold, chips, dotted, lines, outcome, player_name, relative

TITLES = {
    "winnings": N_("by winnings"),
    "chips": N_("by chips"),
    "against computers": N_("against computers"),
    "points": N_("by league points"),
    "last month": N_("last month"),
    "last week": N_("last week"),
    "all time": N_("all time"),
    "this month": N_("this month"),
    "this week": N_("this week"),
}
EMPTY = {
    "winnings": N_("No results between people in this period. Try /poker start, or `by:against computers`."),
    "chips": N_("Nobody has a wallet yet. /balance opens yours."),
    "against computers": N_("No results against computers in this period. Try `/poker start stakes:10`, and add one."),
    "points": N_("No league points in this period. They come from a /poker tournament of four or more people."),
}


def balance(wallet: Wallet) -> Screen:
    text = ngettext(
        "You have {count} chip: {wallet} in your wallet and {seated} at tables.",
        "You have {count} chips: {wallet} in your wallet and {seated} at tables.",
        wallet.total,
        wallet=wallet.chips,
        seated=wallet.seated,
    )
    return Screen([text])


def daily(granted: int, wallet: Wallet, next_at: float) -> Screen:
    if not granted:
        return Screen([_("You've had today's chips. Come back {when}.", when=relative(next_at))])
    text = ngettext(
        "Here is {count} chip. You now have {total}. More {when}.",
        "Here are {count} chips. You now have {total}. More {when}.",
        granted,
        total=wallet.total,
        when=relative(next_at),
    )
    return Screen([text])


def leaderboard(page: Page, viewer: int) -> Screen:
    def turn(label: str, to: int) -> Button:
        return Button(label, actions.Leaderboard(viewer, page.by, page.period, to), disabled=not 0 <= to < page.pages)

    title = dotted(bold(_("Leaderboard")), _(TITLES[page.by]), _(TITLES[page.period]))
    if page.by == "points":
        key = _("Points from tournaments in this period, then all the chips held now")
    elif page.by == "against computers":
        key = _("Won or lost against computers in this period, then all the chips held now")
    else:
        key = _("Won or lost against people in this period, then all the chips held now")
    rows = [_row(page, row) for row in page.rows] or [_(EMPTY[page.by])]
    own = _row(page, page.mine) if page.mine and page.mine not in page.rows else None
    place = "-# " + _("Page {page} of {pages}", page=page.number + 1, pages=page.pages) if page.pages > 1 else None
    pager = [turn(_("Previous"), page.number - 1), turn(_("Next"), page.number + 1)] if page.pages > 1 else []
    return Screen([lines(title, f"-# {key}" if page.rows else None), lines(*rows), lines(own, place)], [pager], GOLD)


def _row(page: Page, row: Row) -> str:
    score = ngettext("{count} point", "{count} points", row.score) if page.by == "points" else outcome(row.score)
    text = dotted(f"{number(row.rank)}\\. {player_name(row.name)}", score, chips(row.chips))
    return f"**{text}**" if row == page.mine else text
