"""What a tournament director does: dealing, and after every hand, placing, seating and calling the end."""

from msgspec.structs import replace

from bot.poker.hand.moves import Move
from bot.poker.table import deadlines as table_deadlines
from bot.poker.table import dealing, hosting, transition
from bot.poker.table.moves import Ending
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import ExpectedTurn
from bot.poker.tournament import deadlines, levels, prizes, seating
from bot.poker.tournament.floor import Floor


def start(floor: Floor, context: MoveContext) -> Floor:
    floor = seating.draw_seats(floor.changed(deadline=None), context.lots)
    return deal_at(floor, floor.open, context)


def resume(floor: Floor, context: MoveContext) -> Floor:
    tournament = floor.tournament
    left = tournament.pause_left if tournament.deadline is None else max(0, tournament.deadline - context.now)
    return deal_at(floor.changed(paused=False, pause_left=left, deadline=None), floor.open, context)


def play(
    floor: Floor, table: Table, player: int | None, move: Move, context: MoveContext, expected: ExpectedTurn | None
) -> Floor:
    """Make a move at one table. Hand for hand, a deal there is a deal at every table."""
    after = transition.make_move(table, player, move, _with_blinds(floor, context), expected)
    floor = _carry_on(floor, table, after, context)
    if floor.tournament.hand_for_hand and after.number > table.number:
        return _deal(floor, [other for other in floor.open if other.id != table.id], context)
    return floor


def deal_at(floor: Floor, tables: list[Table], context: MoveContext) -> Floor:
    """At those of the tables that have nothing to wait for."""
    return _deal(floor, [table for table in tables if not _is_on_hold(floor, table)], context)


def _deal(floor: Floor, tables: list[Table], context: MoveContext) -> Floor:
    for table in tables:
        if not (table.live or table.needs_thread) and len(table.seats) > 1:
            number = max(context.next_hand, *(each.number + 1 for each in floor.tables))
            dealt = dealing.start_hand(table, replace(_with_blinds(floor, context), next_hand=number))
            floor = _carry_on(floor, table, dealt, context)
    return floor


def _with_blinds(floor: Floor, context: MoveContext) -> MoveContext:
    return replace(context, big_blind=levels.BIG_BLINDS[floor.tournament.level])


def _carry_on(floor: Floor, before: Table, table: Table, context: MoveContext) -> Floor:
    """Play for the absent, and if that ends the hand, take out the busted."""
    table = transition.skip_the_absent(table, context)
    if not (hand := transition.hand_ended(before, table)):
        return floor.with_table(table)
    table, _ = dealing.end_hand(table, hand, context.now)
    out = [(player.began, player.id) for player in hand.players if not player.stack + hand.won(player.id)]
    tournament = replace(levels.count_hand(floor.tournament), unplaced=(*floor.tournament.unplaced, *out))
    return Floor(tournament, floor.with_table(table).tables)


def remove(floor: Floor, table: Table, player: int, context: MoveContext) -> Floor:
    """They are blinded off, and cannot come back."""
    seat = table.seat(player)
    assert seat is not None
    return _carry_on(floor, table, table.reseat(seat, kicked=True, leaving=True, out_since=context.now), context)


def put_in_order(floor: Floor, context: MoveContext) -> Floor:
    """See to all that follows from a move."""
    if not (floor.tournament.hand_for_hand and floor.is_live):
        floor = Floor(replace(prizes.place_the_busted(floor.tournament), hand_for_hand=False), floor.tables)
    if ending := _ending(floor):
        return close(floor, ending)
    floor = _choose_host(floor)
    if not floor.tournament.started:
        return floor
    floor = deadlines.set_deadline(seating.even_out(floor, context.lots), context.now)
    tournament = floor.tournament
    if len(floor.open) > 1 and tournament.left == len(prizes.shares(len(tournament.entrants))) + 1:
        floor = floor.changed(hand_for_hand=True)
    return replace(floor, tables=tuple(_brief(floor, table) for table in floor.tables))


def _ending(floor: Floor) -> Ending | None:
    tournament, people = floor.tournament, [seat for seat in floor.seats if not seat.is_computer]
    if floor.is_live:
        return None
    if tournament.started and tournament.left == 1:
        return Ending.WON
    if tournament.started and tournament.practice and all(seat.leaving for seat in people):
        return Ending.ONLY_COMPUTERS if len(people) < len(floor.seats) else Ending.EVERYONE_LEFT
    if tournament.stopping:
        return Ending.STOPPED
    return None if people or tournament.organiser else Ending.EVERYONE_LEFT


def close(floor: Floor, ending: Ending) -> Floor:
    """Any hands in progress are void. Before the start the entries go back, and after it they are the prizes."""
    tournament = prizes.finish(floor.tournament, floor.stacks()) if floor.tournament.started else floor.tournament
    tables = tuple(table if table.closed else transition.close(table, ending) for table in floor.tables)
    return Floor(replace(tournament, closed=ending, tables=()), tables)


def _choose_host(floor: Floor) -> Floor:
    tournament = floor.tournament
    if tournament.organiser:
        return floor
    people = [seat for seat in floor.seats if not (seat.is_computer or seat.kicked)]
    staying = [seat for seat in people if not seat.leaving] or people
    host, owner = hosting.choose(tournament.host, tournament.owner, staying) if staying else (0, 0)
    return floor.changed(host=host, owner=owner)


def _is_on_hold(floor: Floor, table: Table) -> bool:
    tournament = floor.tournament
    others_play = tournament.hand_for_hand and floor.is_live and not table.live
    return table.needs_thread or tournament.stopping or others_play or not floor.is_attended


def _brief(floor: Floor, table: Table) -> Table:
    """Tell a table who is in charge, and whether it may deal."""
    tournament = floor.tournament
    return replace(
        table,
        host=tournament.host,
        owner=tournament.owner,
        paused=tournament.paused,
        stopping=tournament.stopping,
        on_hold=_is_on_hold(floor, table),
    )


def set_tables_clocks(before: Floor, floor: Floor, context: MoveContext) -> Floor:
    for table in floor.open:
        if table != (was := before.table(table.id)):
            floor = floor.with_table(table_deadlines.set_deadline(was or replace(table, hand=None), table, context))
    return floor
