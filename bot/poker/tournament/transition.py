"""The one road for every move in a tournament, whether in its lobby or at one of its tables."""

import math

from msgspec import Struct
from msgspec.structs import replace

from bot.language import Markup
from bot.poker.hand.moves import Move, Play
from bot.poker.refusal import Refusal, Stale
from bot.poker.table import dealing
from bot.poker.table.deadlines import give_back
from bot.poker.table.moves import Close, Deal, Ending, Hosting, Join, Leave, Rebuy, Show, SitOut, Tick, Void
from bot.poker.table.record import record
from bot.poker.table.settlement import Transfer, settle
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import Change, ExpectedTurn, hand_ended
from bot.poker.tournament import deadlines, directing, entries, hosting, levels, seating
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.moves import CheckClock, GiveThread, LoseThread, NoThread, Open
from bot.poker.tournament.state import Tournament

MOST_THREADS_LOST = 3  # By one table. After that, something is shutting them on purpose.


class TournamentChange(Struct, frozen=True):
    before: Tournament
    floor: Floor
    changes: list[Change]  # Of the table where the move was made, and of any other that it changed.
    transfers: list[Transfer] = []
    nets: dict[int, int] = {}  # Each person's prize less the entry, once it has ended.

    @property
    def tournament(self) -> Tournament:
        return self.floor.tournament


def apply(
    before: Floor,
    at: int | None,
    player: int | None,
    move: Move,
    context: MoveContext,
    expected: ExpectedTurn | None = None,
) -> TournamentChange:
    """Make a move for `player`, who asked `at` a table or else in the lobby, or raise `Refusal`."""
    if before.tournament.closed:
        raise Stale("This tournament has closed. Open a new one with /poker tournament.")
    floor, table = Floor(levels.catch_up(before.tournament, context.now), before.tables), before.table(at)
    floor = _move(floor, table, player, move, context, expected)
    mid_hand = isinstance(move, Play | Tick) and table and table.live and floor.tournament is before.tournament
    if not (floor.tournament.closed or mid_hand):
        floor = directing.put_in_order(floor, context)
    floor = directing.set_tables_clocks(before, floor, context)

    tournament = floor.tournament
    nets = {result.person.id: result.prize - tournament.entry for result in tournament.standings}
    nets = {} if tournament.practice else nets
    funds = move.funds if isinstance(move, Join | Open) else None
    transfers = [] if mid_hand else settle(before.tournament.held(), tournament.held(), nets, funds)
    changes = [
        _change(was or replace(after, seats=(), hand=None), after, tournament, isinstance(move, Show))
        for after in floor.tables
        if after != (was := before.table(after.id)) or after.id == at
    ]
    changes.sort(key=lambda change: change.record is None)  # A hand is shown to its end before anyone leaves it.
    return TournamentChange(before.tournament, floor, changes, transfers, nets)


def _change(before: Table, table: Table, tournament: Tournament, shown: bool) -> Change:
    hand = table.hand if shown else hand_ended(before, table)
    facts = replace(record(hand), tournament=tournament.id, entry=tournament.entry) if hand else None
    return Change(before, table, [], facts, {})


def _move(
    floor: Floor, at: Table | None, player: int | None, move: Move, context: MoveContext, expected: ExpectedTurn | None
) -> Floor:
    tournament, home = floor.tournament, floor.table_of(player)
    match move:
        case Open():
            return _open(tournament, move, context)
        case Close(reason):
            return directing.close(floor, reason)
        case Void() if tournament.started:
            return Floor(replace(tournament, paused=True, deadline=None), tuple(map(dealing.void_hand, floor.tables)))
        case Void():
            return floor
        case CheckClock():
            return _check_clock(floor, context)
        case GiveThread() | LoseThread():
            return _rehouse(floor, at, move, context) if at else floor
        case NoThread():
            return _do_without(floor, at) if at and at.needs_thread else floor
        case Tick():
            return directing.play(floor, at, None, move, context, None) if at else floor
        case Rebuy():
            raise Refusal("A tournament has no rebuys.")
        case Join(funds, chips) if home is None:
            return entries.enter(floor, funds, chips, context.lots)
        case Leave() if tournament.entrant(player) and not tournament.started:
            return Floor(entries.withdraw(tournament, [player]))
        case Deal(moderator) if at is None or tournament.paused:
            return hosting.deal(floor, player, moderator, context)
        case Deal() if at and at.is_in_charge(player):
            return directing.play(floor, at, player, move, context, expected)
    if isinstance(move, Hosting):
        return hosting.order(floor, player, move, context)
    if home is None:
        raise entries.stranger(tournament, player)
    seat = home.seat(player)
    comes_or_goes = isinstance(move, Leave | SitOut) or (isinstance(move, Join) and seat and not seat.present)
    if home is not at and not comes_or_goes:
        raise go_to(home)
    return directing.play(floor, home, player, move, context, expected)


def go_to(table: Table) -> Refusal:
    """For a player who is looking for their table somewhere else."""
    if table.needs_thread:
        return Refusal("I'm making your table's thread. You'll be pinged there in a moment.")
    return Refusal("Your table is in {channel}.", channel=Markup(f"<#{table.channel}>"))


def _open(tournament: Tournament, move: Open, context: MoveContext) -> Floor:
    person = move.funds.person
    organiser = person if tournament.in_threads or not move.play else None
    tournament = replace(tournament, organiser=organiser, host=person.id, owner=person.id)
    floor = Floor(deadlines.open_lobby(tournament, context.now))
    return entries.enter(floor, move.funds, None, context.lots) if move.play else floor


def _check_clock(floor: Floor, context: MoveContext) -> Floor:
    tournament = floor.tournament
    if context.now < deadlines.alarm(tournament):
        return floor
    if tournament.starts is not None and not tournament.started:
        if context.now < tournament.starts:
            return floor.changed(reminded=True)
        enough = len(floor.seats) > 1 and floor.is_attended
        return directing.start(floor, context) if enough else directing.close(floor, Ending.TOO_FEW)
    if tournament.paused and floor.is_attended:  # A pause cannot end a tournament.
        return directing.resume(floor, context)
    return directing.close(floor, Ending.PAUSE_RAN_OUT if tournament.paused else Ending.IDLE)


def _do_without(floor: Floor, table: Table) -> Floor:
    """Those who have yet to play get their entries back, if the others can go on. Otherwise it ends for everyone."""
    has_played = table.hand or table.voided or any(seat.arrived for seat in table.seats)
    if has_played or all(each.needs_thread for each in floor.open):
        return directing.close(floor, Ending.NO_THREAD)
    floor = seating.close_table(floor, replace(table, seats=()))
    return replace(floor, tournament=entries.withdraw(floor.tournament, [seat.person.id for seat in table.seats]))


def _rehouse(floor: Floor, table: Table, move: GiveThread | LoseThread, context: MoveContext) -> Floor:
    if isinstance(move, LoseThread):
        if table.needs_thread or table.channel != move.thread:
            return floor
        if table.threads_lost == MOST_THREADS_LOST:
            return directing.close(floor, Ending.NO_THREAD)
        lost = table.threads_lost + 1
        return floor.with_table(replace(table, channel=floor.tournament.channel, needs_thread=True, threads_lost=lost))
    if not table.needs_thread:
        return floor
    seats = tuple(replace(seat, arrived=True) for seat in table.seats) if table.threads_lost else table.seats
    table = give_back(replace(table, channel=move.thread, needs_thread=False, seats=seats), context, math.inf)
    floor = floor.with_table(table)
    return floor if table.hand or floor.tournament.paused else directing.deal_at(floor, [table], context)
