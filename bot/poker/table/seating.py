"""Sitting down, rebuying, sitting out and leaving."""

from msgspec.structs import replace

from bot.poker.hand.state import put
from bot.poker.people import Person, Tip
from bot.poker.refusal import Refusal
from bot.poker.table import buying, waiting
from bot.poker.table.moves import BuyInFunds
from bot.poker.table.state import Seat, Table


def join(table: Table, funds: BuyInFunds, chips: int | None, now: float) -> Table:
    if seat := table.seat(funds.person.id):
        return _come_back(table, seat, funds, chips)
    if funds.fingerprint in table.barred:
        raise Refusal("You were removed from this table. You can play at another.")
    if table.stopping:
        raise Refusal("This table closes after this hand. Open a new one then with /poker start.")
    chips = buying.buy_in(table, funds, chips, 0)
    if not waiting.may_sit(table, funds.person.id, now):
        return waiting.put_down(table, funds.person)
    table, number = waiting.strike_off(table, funds.person.id), None
    if len({seat.number for seat in table.seats}) >= table.rules.seats:
        giver = waiting.would_give_way(table, now)[0]
        table, number = table.reseat(giver, leaving=True), giver.number
    return sit(table, funds.person, chips, funds.tips, number)


def sit(table: Table, person: Person, chips: int, tips: tuple[Tip, ...] = (), number: int | None = None) -> Table:
    number = number or min(set(range(1, table.rules.seats + 1)) - {seat.number for seat in table.seats})
    seats = sorted([*table.seats, Seat(number, person, chips, tips)], key=lambda seat: seat.number)
    return replace(table, seats=tuple(seats))


def _come_back(table: Table, seat: Seat, funds: BuyInFunds, chips: int | None) -> Table:
    if seat.present:
        raise Refusal("You're already seated.")
    if chips is not None or not _chips(table, seat):
        table = rebuy(table, replace(seat, leaving=False), funds, chips)
    return _sit_in(table, seat)


def _sit_in(table: Table, seat: Seat) -> Table:
    if seat.kicked and table.tournament_id:
        raise Refusal("You were removed from this tournament. You can play in another.")
    return table.reseat(seat, out_since=None, leaving=False, hurried=False, lapses=0)


def rebuy(table: Table, seat: Seat, funds: BuyInFunds, chips: int | None) -> Table:
    if table.tournament_id:
        raise Refusal("A tournament has no rebuys.")
    if table.stopping:
        raise Refusal("This table closes after this hand, so keep your chips.")
    if seat.leaving:
        raise Refusal("You're leaving after this hand. To stay, press Join.")
    if seat.kicked:
        raise Refusal("You were removed from this table, so keep your chips.")
    has = _chips(table, seat)
    stack = seat.stack + buying.buy_in(table, funds, chips, has)
    return table.reseat(seat, stack=stack, out_since=seat.out_since if has else None)


def _chips(table: Table, seat: Seat) -> int:
    """What they could take into the next hand, before any winnings."""
    player = table.playing(seat.person.id)
    return seat.stack + (player.stack + (0 if player.folded else player.paid) if player else 0)


def leave(table: Table, seat: Seat, now: float) -> Table:
    """Nobody leaves a running tournament's table: they are away, and are blinded off."""
    if table.tournament_id:
        return table.reseat(seat, leaving=True, out_since=now)
    return table.reseat(seat, leaving=True, hurried=True)


def sit_out(table: Table, seat: Seat, now: float) -> Table:
    if seat.out_since is None:
        return table.reseat(seat, out_since=now, leaving=False)
    if not _chips(table, seat):
        raise Refusal("You have no chips here. Press Join to rebuy.")
    return _sit_in(table, seat)


def vacate(table: Table, player: int) -> Table:
    """Empty a seat. What a folded player has put in the pot stays there."""
    hand = table.live
    if hand and (position := hand.position(player)) is not None:
        players = put(hand.players, position, replace(hand.players[position], stack=0))
        table = replace(table, hand=replace(hand, players=players))
    return replace(table, seats=tuple(seat for seat in table.seats if seat.person.id != player))


def let_go(table: Table) -> Table:
    """Empty the seats of those who wait to leave and have nothing left to play for."""
    for seat in table.seats:
        player = seat.person.id
        if (seat.leaving or (seat.kicked and player not in table.carried)) and not table.contesting(player):
            table = vacate(table, player)
    return table
