"""Sitting down, rebuying, sitting out and leaving."""

from msgspec.structs import replace

from bot.poker.hand.state import put
from bot.poker.people import Person, Tip
from bot.poker.refusal import Refusal
from bot.poker.table import buying
from bot.poker.table.moves import BuyInFunds
from bot.poker.table.state import Seat, Table

SEAT_KEPT_SECONDS = 5 * 60  # How long a player may sit out before a newcomer can take the seat.


def join(table: Table, funds: BuyInFunds, chips: int | None, now: float) -> Table:
    if funds.fingerprint in table.barred and not table.seat(funds.person.id):
        raise Refusal("You were removed from this table. You can play at another.")
    if seat := table.seat(funds.person.id):
        return _come_back(table, seat, funds, chips)
    if table.under_way and any(person.id == funds.person.id for person in table.entrants):
        raise Refusal("You're out of this tournament. Join the next one.")
    if table.under_way:
        raise Refusal("This tournament has started, and takes no late entries. Join the next one.")
    if table.stopping:
        raise Refusal("This table closes after this hand. Open a new one then with /poker start.")
    number = None
    if len({seat.number for seat in table.seats}) >= table.rules.seats:
        table, number = _free_a_seat(table, now)
    chips = buying.entry(table.tournament, funds, chips) if table.tournament else buying.buy_in(table, funds, chips, 0)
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
    return table.reseat(seat, out_since=None, leaving=False, hurried=False, lapses=0)


def _free_a_seat(table: Table, now: float) -> tuple[Table, int]:
    """A computer gives way, sharing its seat until it is out of the hand. So does someone long away."""
    taken = {seat.number for seat in table.people}
    givers = [seat for seat in reversed(table.seats) if seat.number not in taken]
    if away := absences(table):
        since, player = min(away)
        if now - since >= SEAT_KEPT_SECONDS and (absent := table.seat(player)):
            givers.append(absent)
    if not givers:
        raise Refusal("This table is full. Wait for a seat, or open a table in another channel or thread.")
    return table.reseat(givers[0], leaving=True), givers[0].number


def absences(table: Table) -> list[tuple[float, int]]:
    """Since when each player who could be cashed out has been sitting out."""
    return [
        (seat.out_since, seat.person.id)
        for seat in table.seats
        if seat.out_since is not None and not table.tournament and not table.contesting(seat.person.id)
    ]


def rebuy(table: Table, seat: Seat, funds: BuyInFunds, chips: int | None) -> Table:
    if table.tournament:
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
    if table.under_way:
        return table.reseat(seat, leaving=True, out_since=now)
    return table.reseat(seat, leaving=True, hurried=True)


def sit_out(table: Table, seat: Seat, now: float) -> Table:
    if table.tournament and not table.under_way:
        raise Refusal("The tournament hasn't started. Press Leave to get your entry back.")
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
    for seat in () if table.under_way else table.seats:
        player = seat.person.id
        if (seat.leaving or (seat.kicked and player not in table.carried)) and not table.contesting(player):
            table = vacate(table, player)
    return table
