"""Chips moving between accounts."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bot.poker.table.state import Table

# Each player has a wallet, and an account for all their chips at tables. The bank grants chips,
# and the pot only passes them from losers to winners.
Account = Literal["bank", "wallet", "table", "pot"]


class Transfer(Struct, frozen=True):
    player: int
    source: Account
    target: Account
    chips: int
    reason: str


def settle(before: Table, after: Table, nets: Mapping[int, int], buyer: int | None) -> list[Transfer]:
    """The one way in and out of a table.

    Whatever the table held for someone and no longer does, after their result in `nets`, goes to
    their wallet. So no way of leaving, closing, voiding a hand or turning to practice can lose a chip.
    """
    if sum(nets.values()):
        raise ArithmeticError("the results do not add up to nothing")
    transfers = [
        Transfer(player, "pot", "table", net, "won") if net > 0 else Transfer(player, "table", "pot", -net, "lost")
        for player, net in nets.items()
        if net
    ]
    had, has = before.held(), after.held()
    for player in sorted({*had, *has}):
        freed = had[player] + nets.get(player, 0) - has[player]
        if freed < 0 and player == buyer:
            transfers.append(Transfer(player, "wallet", "table", -freed, "buy-in"))
        elif freed > 0 and (after.practice or not after.seat(player)):
            transfers.append(Transfer(player, "table", "wallet", freed, "cash-out"))
        elif freed:
            raise ArithmeticError("a stack changed for no reason")
    return transfers
