"""Telling what happened in a hand."""

from collections.abc import Mapping, Sequence

from bot.poker.hand import Event, Pot, Shown
from bot.views.text import cards, listed

TELLING = {
    "ante": "antes {:,}",
    "small blind": "posts {:,}",
    "big blind": "posts {:,}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {:,}",
    "bet": "bets {:,}",
    "raise": "raises to {:,}",
    "draw": "draws {}",
    "return": "takes back {:,}",
}


def tell(event: Event, names: Mapping[int, str]) -> str:
    deed = "stands pat" if (event.verb, event.amount) == ("draw", 0) else TELLING[event.verb].format(event.amount)
    return f"{names[event.player]} {deed}{', all-in' * event.all_in}{' (out of time)' * event.timed_out}"


def winners(pots: Sequence[Pot], shown: Sequence[Shown], names: Mapping[int, str]) -> list[str]:
    """A line for each set of winners, the main pot's first."""
    totals: dict[tuple[int, ...], int] = {}
    for pot in pots:
        totals[tuple(pot.shares)] = totals.get(tuple(pot.shares), 0) + pot.chips
    hands = {hand.player: f" with {hand.name}" for hand in shown}
    return [
        f"{listed([names[player] for player in players])} {'wins' if len(players) == 1 else 'split'} "
        f"{'a side pot of ' if place else ''}{chips:,}{hands.get(players[0], '')}"
        for place, (players, chips) in enumerate(totals.items())
    ]


def showdown(shown: Sequence[Shown], names: Mapping[int, str]) -> list[str]:
    return [f"{cards(hand.cards)} {names[hand.player]}\n-# {hand.name}" for hand in shown]
