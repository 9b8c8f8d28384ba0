"""Chips moving between accounts."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bot.poker.moves import is_computer
from bot.poker.table import Table

# Each player has a wallet, and an account for all their chips at tables. The bank grants chips,
# and the pot only passes them from losers to winners. The house is the computers' wallet.
Account = Literal["bank", "wallet", "table", "pot", "house"]


class Transfer(Struct, frozen=True):
    player: int
    source: Account
    target: Account
    chips: int
    reason: str


def settle(before: Table, after: Table, nets: Mapping[int, int], buyer: int | None) -> list[Transfer]:
    """The one way in and out of a table.

    Whatever the table held for someone and no longer does, after their result in `nets`, goes to
    their wallet. So no way of leaving, closing or voiding a hand can lose a chip.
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
        home: Account = "house" if is_computer(player) else "wallet"
        if freed < 0 and (player == buyer or is_computer(player)):
            transfers.append(Transfer(player, home, "table", -freed, "buy-in"))
        elif freed > 0 and not after.seat(player):
            transfers.append(Transfer(player, "table", home, freed, "cash-out"))
        elif freed:
            raise ArithmeticError("a stack changed for no reason")
    return transfers
