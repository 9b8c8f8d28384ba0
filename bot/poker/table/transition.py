"""The one road for every move: a table and a move in, the new table and its transfers out."""

from msgspec import Struct
from msgspec.structs import replace

from bot.language import Sentence
from bot.poker.hand import play, pots
from bot.poker.hand.betting import Options, legal
from bot.poker.hand.moves import Bet, Confirm, Draw, Mark, Move, Play
from bot.poker.hand.state import Hand, Holding, put
from bot.poker.refusal import Refusal, Stale
from bot.poker.table import computers, deadlines, dealing, hosting, seating
from bot.poker.table.moves import Close, Deal, Ending, Forget, Hosting, Join, Leave, Rebuy, Show, SitOut, Tick, Void
from bot.poker.table.record import Record, record
from bot.poker.table.settlement import Transfer, settle
from bot.poker.table.state import MoveContext, Seat, SittingOut, Table, public
from bot.poker.tournament.state import finish


class ExpectedTurn(Struct, frozen=True):
    """The moment of play that a button showed. A press from any other moment is stale."""

    hand: int
    turn: int | None = None  # The length of the hand's log.


class Change(Struct, frozen=True):
    before: Table
    table: Table
    transfers: list[Transfer]
    record: Record | None  # The hand that this move finished, or added to.
    nets: dict[int, int]  # The winnings and losses that it settled.
    practice_nets: dict[int, int] = {}  # The same in free chips.
    names: dict[int, str] = {}  # Once the table has closed, the service adds those of everyone in its tally.


def apply(
    before: Table, player: int | None, move: Move, context: MoveContext, expected: ExpectedTurn | None = None
) -> Change:
    """Make a move for `player`, or raise `Refusal`."""
    finished: Record | None = None
    nets: dict[int, int] = {}
    if isinstance(move, Close) and not before.closed:
        table = _close(before, move.reason)
    else:
        table = _skip_the_absent(_move(before, player, move, context, expected), context)
        if table.hand and table.hand.over and (before.live or before.number != table.number):
            finished = record(table.hand, table)
            table, nets = dealing.end_hand(table, table.hand, context.now)
        elif table.hand and isinstance(move, Show):
            finished = record(table.hand, table)
        table = computers.start_practice(_close_if_done(hosting.choose_host(seating.let_go(table))))
        if not isinstance(move, Tick) or table.hand is not before.hand:  # Time passing is not activity.
            table = deadlines.set_deadline(before, table, context)
    if (tournament := table.tournament) and tournament.standings:
        nets = {result.person.id: result.prize - tournament.entry for result in tournament.standings}
    nets, practice_nets = ({}, nets) if before.practice else (nets, {})
    if nets or practice_nets:
        table = replace(table, tally=_add(table.tally, nets), practice_tally=_add(table.practice_tally, practice_nets))

    funds = move.funds if isinstance(move, Join | Rebuy) else None
    transfers = settle(before, table, nets, funds.person.id if funds else None)
    if funds and funds.top_up and any(transfer.reason == "buy-in" for transfer in transfers):
        transfers.insert(0, Transfer(funds.person.id, "bank", "wallet", funds.top_up, "top-up"))
    return Change(before, table, transfers, finished, nets, practice_nets)


def _add(tally: dict[int, int], nets: dict[int, int]) -> dict[int, int]:
    return tally | {player: tally.get(player, 0) + net for player, net in nets.items()}


def options_for(table: Table, player: int | None, expected: ExpectedTurn) -> Options:
    """What `player` may bet, refusing just as a bet would if it is not their turn."""
    seat = _seated(table, player, expected)
    play.expect_turn(_live(table), seat.person.id)
    play.expect_openers(_live(table))
    return legal(_live(table))


def practice_turn(table: Table, player: int | None, expected: ExpectedTurn) -> tuple[Hand, Holding]:
    """What `player` can see at their turn, for a hint. A hand that counts has none."""
    _seated(table, player, expected)
    hand = _live(public(table))
    if not hand.practice or hand.actor.id != player:
        raise Refusal("Hints are only for your own turn at a practice table.")
    return hand, _live(table).secrets.holdings[hand.turn]


def _skip_the_absent(table: Table, context: MoveContext) -> Table:
    while (hand := table.live) and (seat := table.seat(hand.actor.id)) and _is_absent(table, hand, seat):
        after, at = play.move_for(hand, context.shuffle, timed_out=False), len(hand.log)
        table = replace(table, hand=replace(after, log=put(after.log, at, replace(after.log[at], absent=True))))
    return table


def _is_absent(table: Table, hand: Hand, seat: Seat) -> bool:
    """Away from a tournament, or leaving a cash table and has let a turn pass."""
    if table.tournament:
        return not seat.present
    return seat.leaving and any(event.timed_out and event.player == seat.person.id for event in hand.log)


def _close_if_done(table: Table) -> Table:
    if table.closed or table.live:
        return table
    if table.under_way and len(table.seats) == 1:
        return _close(table, Ending.WON)
    if table.under_way and table.practice and all(seat.leaving for seat in table.people):
        return _close(table, Ending.ONLY_COMPUTERS if len(table.people) < len(table.seats) else Ending.EVERYONE_LEFT)
    if table.stopping or not table.people:
        return _close(table, Ending.STOPPED if table.stopping else Ending.EVERYONE_LEFT)
    return table


def _close(table: Table, reason: Ending) -> Table:
    if table.tournament and table.under_way:
        table = replace(table, tournament=finish(table.tournament, table.stacks()))
    return replace(dealing.void_hand(table), seats=(), carried={}, closed=reason)


def _seated(table: Table, player: int | None, expected: ExpectedTurn | None) -> Seat:
    seat = table.seat(player)
    if seat is None:
        raise table.stranger()
    if expected and (
        expected.hand != table.number or (table.hand and expected.turn not in (None, len(table.hand.log)))
    ):
        raise Stale("The game has moved on, so that did nothing.")
    return seat


def _move(table: Table, player: int | None, move: Move, context: MoveContext, expected: ExpectedTurn | None) -> Table:
    if table.closed:
        raise Stale("This table has closed. Open a new one with /poker start.")
    match move:
        case Tick(time_out):
            return _tick(table, context, time_out)
        case Forget(erased) if table.hand:
            players = tuple(replace(p, name="") if p.id == erased else p for p in table.hand.players)
            return replace(table, hand=replace(table.hand, players=players))
        case Void():
            return replace(dealing.void_hand(table), paused=table.paused or table.hand is not None)
        case Join(funds, chips):
            return seating.join(table, funds, chips, context.now)
        case Deal(moderator=True) if table.paused and not table.live:
            return _deal(table, player, context, moderator=True)
    if isinstance(move, Hosting):
        return hosting.order(table, player, move)
    seat = _seated(table, player, expected)
    match move:
        case Rebuy(funds, chips):
            return seating.rebuy(table, seat, funds, chips)
        case SitOut(or_come_back=False) if not seat.present:
            return table
        case SitOut():
            return seating.sit_out(table, seat, context.now)
        case Leave():
            return seating.leave(table, seat, context.now)
        case Deal():
            return _deal(table, seat.person.id, context)
        case Show():
            return replace(table, hand=pots.show(table.hand, seat.person.id))
    assert isinstance(move, Play)
    if not seat.present and not table.playing(seat.person.id):
        raise SittingOut
    hand = play.act(_live(table), seat.person.id, move, context.shuffle)
    if seat.hurried and not isinstance(move, Mark):
        table = table.reseat(seat, hurried=False)
    tip = "draw" if isinstance(move, Confirm | Draw) else "bet" if isinstance(move, Bet) else None
    if tip in seat.tips:
        table = table.reseat(seat, tips=tuple(other for other in seat.tips if other != tip))
    return replace(table, hand=hand)


def _live(table: Table) -> Hand:
    if table.live is None:
        raise Stale("No hand is being played.", Sentence("The next is on its way.") if table.countdown else None)
    return table.live


def _deal(table: Table, player: int | None, context: MoveContext, moderator: bool = False) -> Table:
    if table.live:
        raise Stale("A hand is already being played.")
    if len(table.ready) < 2:
        if (seat := table.seat(player)) and not seat.present:
            raise SittingOut
        raise Refusal("It takes two players, and fewer are here to play.")
    if not (moderator or table.is_in_charge(player)):
        name = hosting.host_name(table)
        if table.tournament and not table.under_way:
            raise Refusal("Only {name} can start this tournament.", name=name)
        if table.paused:
            raise Refusal("The game is paused. Only {name}, or someone with Manage Messages, can resume it.", name=name)
        if table.countdown:
            raise Refusal("The next hand is on its way. Only {name} can deal it sooner.", name=name)
    return dealing.start_hand(table, context)


def _tick(table: Table, context: MoveContext, time_out: bool) -> Table:
    now = context.now
    for since, player in seating.absences(table):
        if now >= since + table.rules.idle:
            table = seating.vacate(table, player)
    if now < table.deadline or (table.live and not time_out):
        return deadlines.ping(table) if table.ping_at and now >= table.ping_at else table
    if (hand := table.live) and (seat := table.seat(hand.actor.id)):
        return replace(table.reseat(seat, hurried=True), hand=play.move_for(hand, context.shuffle, timed_out=True))
    if table.countdown or (table.paused and table.under_way and table.ready):  # A pause cannot end a tournament.
        return dealing.start_hand(table, context)
    return _close(table, Ending.PAUSE_RAN_OUT if table.paused else Ending.IDLE)
