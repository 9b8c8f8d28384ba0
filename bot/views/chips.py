"""Balances and the leaderboard."""

from bot.store.leaderboard import Page, Row
from bot.store.wallets import Wallet
from bot.views.screen import Button, Screen, address
from bot.views.table import GOLD
from bot.views.text import count, lines, outcome, plain, relative

EMPTY = {
    "winnings": "No results between people yet. Try /poker start, or `by:against computers`.",
    "chips": "Nobody has a wallet yet. Try /daily.",
    "against computers": "No results against computers yet. Try /poker start, and add one.",
}


def balance(wallet: Wallet) -> Screen:
    split = f"{wallet.chips:,} in your wallet and {wallet.seated:,} at tables"
    return Screen([f"You have {count(wallet.total, 'chip')}: {split}."])


def daily(granted: int, wallet: Wallet, next_at: float) -> Screen:
    if not granted:
        return Screen([f"You've had today's chips. Come back {relative(next_at)}."])
    return Screen([f"Here are {count(granted, 'chip')}. You now have {wallet.total:,}. More {relative(next_at)}."])


def leaderboard(page: Page, viewer: int) -> Screen:
    def turn(label: str, to: int) -> Button:
        return Button(label, address("ranks", viewer, page.by, page.period, to), disabled=not 0 <= to < page.pages)

    title = f"**Leaderboard** · {'' if page.by == 'against computers' else 'by '}{page.by} · {page.period}"
    rows = [_row(row, row == page.mine) for row in page.rows] or [EMPTY[page.by]]
    own = _row(page.mine, True) if page.mine and page.mine not in page.rows else None
    footer = lines(own, f"-# Page {page.number + 1:,} of {page.pages:,}" if page.pages > 1 else None)
    pager = [turn("Previous", page.number - 1), turn("Next", page.number + 1)] if page.pages > 1 else []
    return Screen([title, lines(*rows), footer], [pager], GOLD)


def _row(row: Row, mine: bool) -> str:
    text = f"{row.rank:,}\\. {plain(row.name)} · {outcome(row.winnings)} · {count(row.chips, 'chip')}"
    return f"**{text}**" if mine else text
