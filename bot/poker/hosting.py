"""What the host, or a moderator, may do to a table."""

from msgspec.structs import replace

from bot.poker import computers
from bot.poker.moves import Hosting, Kick, Pause, RemoveComputers, SeatComputers, Stop
from bot.poker.refusal import Refusal
from bot.poker.table import Table


def host_name(table: Table) -> str:
    return seat.person.name if (seat := table.seat(table.host)) else "the host"


def order(table: Table, player: int | None, move: Hosting) -> Table:
    if isinstance(move, SeatComputers | RemoveComputers):
        if player != table.host:
            raise Refusal("Only {} can seat or remove computers.", host_name(table))
    elif not move.moderator:
        if isinstance(move, Stop) and table.under_way:
            raise Refusal("Once a tournament has started, only someone with Manage Messages can stop it.")
        if player != table.host:
            raise Refusal("Only {}, or someone with Manage Messages, can do that.", host_name(table))
    match move:
        case SeatComputers(people, count):
            return computers.seat(table, people, count)
        case RemoveComputers(level, count):
            return computers.unseat(table, level, count)
        case Stop():
            return replace(table, stopping=True)
        case Pause():
            if table.hand is None:
                raise Refusal("There's nothing to pause yet. The game starts when someone presses Deal.")
            return replace(table, paused=True)
        case Kick(user):
            return _kick(table, player, user)


def _kick(table: Table, player: int | None, user: int) -> Table:
    seat = table.seat_of(user)
    if table.under_way:
        raise Refusal("Nobody can be removed from a tournament once it has started.")
    if seat and seat.person.id == player:
        raise Refusal("To go yourself, press Leave.")
    if seat is None:
        raise Refusal("They're not at this table.")
    return replace(table, barred=table.barred | {user})
