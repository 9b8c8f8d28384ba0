"""A full cash table's waiting list. When a seat comes free, it is held a while for whoever is first."""

from msgspec.structs import replace

from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table.state import Seat, Table, Waiter

LONGEST_LIST = 20
HOLD_SECONDS = 2 * 60
SEAT_KEPT_SECONDS = 5 * 60  # How long a player may sit out before a newcomer can take the seat.


def would_give_way(table: Table, now: float) -> list[Seat]:
    """A computer gives way, sharing its seat until it is out of the hand. So does someone long away."""
    taken = {seat.number for seat in table.people}
    computers = [seat for seat in reversed(table.seats) if seat.number not in taken]
    away = [table.seat(player) for since, player in sorted(table.absences) if now >= since + SEAT_KEPT_SECONDS]
    return [*computers, *filter(None, away)]


def _places(table: Table, now: float) -> int:
    return table.rules.seats - len({seat.number for seat in table.seats}) + len(would_give_way(table, now))


def may_sit(table: Table, player: int, now: float) -> bool:
    """There is a seat for them, and one for everyone who is ahead of them."""
    ahead = next(
        (place for place, waiter in enumerate(table.waiting) if waiter.person.id == player), len(table.waiting)
    )
    return ahead < _places(table, now)


def put_down(table: Table, person: Person) -> Table:
    if table.waiter(person.id):
        raise Refusal("You're already on the waiting list. I'll ping you when there's a seat.")
    if len(table.waiting) >= LONGEST_LIST:
        raise Refusal("This table and its waiting list are full. Open a table in another channel or thread.")
    return replace(table, waiting=(*table.waiting, Waiter(person)))


def strike_off(table: Table, player: int | None) -> Table:
    return replace(table, waiting=tuple(waiter for waiter in table.waiting if waiter.person.id != player))


def call_next(table: Table, now: float) -> Table:
    """Drop those who have let their seat go, and hold each free one for the next in line."""
    if not table.waiting:
        return table
    staying = [waiter for waiter in table.waiting if not (waiter.held_until and now >= waiter.held_until)]
    places = 0 if table.stopping else _places(table, now)
    for place, waiter in enumerate(staying):
        staying[place] = Waiter(waiter.person, (waiter.held_until or now + _hold(table)) if place < places else None)
    # Someone long away is cashed out now, so that their coming back cannot take a seat that has been promised.
    short = min(places, len(staying)) - (table.rules.seats - len(table.people))
    for seat in [seat for seat in would_give_way(table, now) if not seat.is_computer][: max(0, short)]:
        table = table.reseat(seat, leaving=True)
    return replace(table, waiting=tuple(staying))


def _hold(table: Table) -> float:
    return max(HOLD_SECONDS, table.rules.clock)


def alarms(table: Table) -> list[float]:
    """When a hold runs out, or an absent player's seat can be offered."""
    holds = [waiter.held_until for waiter in table.waiting if waiter.held_until]
    wanted = len(holds) < len(table.waiting) and not table.stopping
    return holds + [since + SEAT_KEPT_SECONDS for since, _ in (table.absences if wanted else ())]


def give_back(table: Table, now: float, lost: float) -> Table:
    waiting = [Waiter(w.person, w.held_until and min(w.held_until + lost, now + _hold(table))) for w in table.waiting]
    return replace(table, waiting=tuple(waiting))
