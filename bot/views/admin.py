"""`/poker-admin`."""

from discord import ButtonStyle

from bot.store.clubs import Club, Policy
from bot.store.wallets import Wallet
from bot.views.screen import Button, Screen, address
from bot.views.text import count, plain


def policy(chosen: Policy) -> Screen:
    return Screen(
        [
            f"Starting chips: **{chosen.starting_chips:,}**",
            f"Daily chips: **{chosen.daily_chips:,}**",
            f"Default stakes: **{chosen.stakes:,}**",
            f"Tables open in: {channels(chosen) or '**any channel**'}",
        ]
    )


def channels(chosen: Policy) -> str:
    return " ".join(f"<#{channel}>" for channel in chosen.channels)


def adjusted(name: str, chips: int, wallet: Wallet) -> Screen:
    deed = f"Gave {count(chips, 'chip')} to" if chips > 0 else f"Took {count(-chips, 'chip')} from"
    return Screen([f"{deed} {plain(name)}. Their wallet now has {wallet.chips:,}."])


def confirm_reset(club: Club) -> Screen:
    text = (
        f"**Start a new season?** This deletes every wallet, the leaderboard, all statistics, the ledger and "
        f"{count(club.hands, 'hand')} of history. Settings stay. It can't be undone, so save /poker-admin ledger first."
    )
    return Screen([text], [[Button("Delete it all and start again", address("reset", club.id), ButtonStyle.danger)]])
