"""Chips moving between accounts."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from bot.poker.table.moves import BuyInFunds

# Each player has a wallet, and an account for all their chips at tables. The bank grants chips,
# and the pot only passes them from losers to winners.
Account = Literal["bank", "wallet", "table", "pot"]


class Transfer(Struct, frozen=True):
    player: int
    source: Account
    target: Account
    chips: int
    reason: str


def settle(
    had: Counter[int],
    has: Counter[int],
    nets: Mapping[int, int],
    buyer: BuyInFunds | None,
    seated: Collection[int] = (),
) -> list[Transfer]:
    """The one way in and out of a table or a tournament, given what it held before a move and holds after it.

    Whatever it held for someone and no longer does, after their result in `nets`, goes to their wallet. So no way of
    leaving, closing, voiding a hand or turning to practice can lose a chip. Those who are still `seated` take none.
    """
    if sum(nets.values()):
        raise ArithmeticError("the results do not add up to nothing")
    transfers = [
        Transfer(player, "pot", "table", net, "won") if net > 0 else Transfer(player, "table", "pot", -net, "lost")
        for player, net in nets.items()
        if net
    ]
    for player in sorted({*had, *has}):
        freed = had[player] + nets.get(player, 0) - has[player]
        if freed < 0 and buyer and player == buyer.person.id:
            transfers += [Transfer(player, "bank", "wallet", buyer.top_up, "top-up")] * bool(buyer.top_up)
            transfers.append(Transfer(player, "wallet", "table", -freed, "buy-in"))
        elif freed > 0 and player not in seated:
            transfers.append(Transfer(player, "table", "wallet", freed, "cash-out"))
        elif freed:
            raise ArithmeticError("a stack changed for no reason")
    return transfers
