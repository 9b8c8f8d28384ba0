"""Telling what happened in a hand."""

from collections.abc import Mapping, Sequence

from bot.language import N_, _, listed
from bot.poker.hand.games import Game
from bot.poker.hand.state import Event, Hand, Player, Pot, Shown
from bot.views.games import describe
from bot.views.text import cards, dotted, player_name, small

TELLING = {
    "ante": N_("{name} antes {amount}"),
    "small blind": N_("{name} posts {amount}"),
    "big blind": N_("{name} posts {amount}"),
    "fold": N_("{name} folds"),
    "check": N_("{name} checks"),
    "call": N_("{name} calls {amount}"),
    "bet": N_("{name} bets {amount}"),
    "raise": N_("{name} raises to {amount}"),
    "draw": N_("{name} draws {amount}"),
    "return": N_("{name} takes back {amount}"),
}


def names(hand: Hand) -> dict[int, str]:
    return {player.id: player_name(player.name, player.seat) for player in hand.players}


def drew(name: str, hand: Hand, player: Player) -> str:
    if hand.rules.draws == 1 and player.drew == (0,):
        return _("{name} stood pat", name=name)
    return _("{name} drew {counts}", name=name, counts=counts(hand, player))


def counts(hand: Hand, player: Player) -> str:
    """The cards that a player took in each draw so far, and a `?` if this one has yet to reach them."""
    return "-".join([*map(str, player.drew), *["?"] * hand.is_due_to_draw(player)])


def tell(event: Event, names: Mapping[int, str]) -> str:
    pat = event.verb == "draw" and not event.amount
    told = _(N_("{name} stands pat") if pat else TELLING[event.verb], name=names[event.player], amount=event.amount)
    if event.all_in:
        told = _("{move}, all-in", move=told)
    return _("{move} (out of time)", move=told) if event.timed_out else told


def winners(pots: Sequence[Pot], shown: Sequence[Shown], names: Mapping[int, str], game: Game) -> list[str]:
    """A line for each set of winners, the main pot's first."""
    totals: dict[tuple[int, ...], int] = {}
    for pot in pots:
        totals[tuple(pot.shares)] = totals.get(tuple(pot.shares), 0) + pot.chips
    hands = {hand.player: describe(hand.cards, game) for hand in shown}
    return [
        _won([names[player] for player in players], chips, hands.get(players[0]), side=place > 0)
        for place, (players, chips) in enumerate(totals.items())
    ]


def _won(names: list[str], chips: int, hand: str | None, side: bool) -> str:
    values = {"name": listed(names), "chips": chips, "hand": hand}
    if not chips:  # A walk, with the small blind dead.
        return _("{name} wins, as everyone folds", **values)
    if hand is None:
        return _("{name} wins {chips}", **values)
    if len(names) > 1 and side:
        return _("{name} split a side pot of {chips} with {hand}", **values)
    if len(names) > 1:
        return _("{name} split {chips} with {hand}", **values)
    return (
        _("{name} wins a side pot of {chips} with {hand}", **values)
        if side
        else _("{name} wins {chips} with {hand}", **values)
    )


def share(pots: Sequence[Pot], player: int) -> str:
    """All that one player takes from the pots, as both the text and the picture put it."""
    chips = sum(pot.shares.get(player, 0) for pot in pots)
    return _("wins {chips}", chips=chips) if chips else ""


def showdown(pots: Sequence[Pot], shown: Sequence[Shown], names: Mapping[int, str], game: Game) -> list[str]:
    return [
        f"{cards(hand.cards, game)} {names[hand.player]}\n"
        + small(dotted(describe(hand.cards, game), share(pots, hand.player)))
        for hand in shown
    ]
