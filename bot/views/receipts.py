"""Answers to commands about a seat."""

from collections.abc import Sequence

from bot.poker.settlement import Transfer
from bot.poker.table import Public
from bot.views.screen import Screen
from bot.views.text import count, plain


def rebought(table: Public, transfers: Sequence[Transfer]) -> Screen:
    return Screen([f"You added {count(transfers[-1].chips, 'chip')}{', from the next hand' * bool(table.live)}."])


def left(table: Public, user: int, transfers: Sequence[Transfer]) -> Screen:
    if table.closed and table.under_way:
        return Screen(["You left, which ends the tournament."])
    if table.under_way:
        return sat_out(table, user)
    if table.seat_of(user):
        return Screen(["You'll leave after this hand." + " To stay, press **Join**." * (user not in table.barred)])
    chips = sum(transfer.chips for transfer in transfers if transfer.reason == "cash-out")
    return Screen([f"You left with {count(chips, 'chip')}."])


def kicked(table: Public, user: int, name: str) -> Screen:
    when = "goes when the pot is won" if table.seat_of(user) else "has been cashed out"
    return Screen([f"{plain(name)} was removed from this table, and {when}."])


def sat_out(table: Public, user: int) -> Screen:
    seat = table.seat_of(user)
    if seat and seat.out_since is None:
        return Screen(["Welcome back. You're in the next hand."])
    if table.under_way:
        return Screen(["You're away: you'll pay blinds and fold. Press **Join** to come back."])
    when = " after this hand" if seat and table.contesting(seat.person.id) else ""
    return Screen([f"You're sitting out{when}. Press **Join** to come back."])
