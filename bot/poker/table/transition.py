"""The one road for every move: a table and a move in, the new table and its transfers out."""

from msgspec import Struct
from msgspec.structs import replace

from bot.language import Sentence
from bot.poker.hand import play, pots
from bot.poker.hand.betting import Options, legal
from bot.poker.hand.moves import Bet, Confirm, Draw, Mark, Move, Play
from bot.poker.hand.state import Hand, Holding, put
from bot.poker.refusal import Refusal, Stale
from bot.poker.table import computers, deadlines, dealing, hosting, seating, waiting
from bot.poker.table.moves import Close, Deal, Ending, Forget, Hosting, Join, Leave, Rebuy, Show, SitOut, Tick, Void
from bot.poker.table.record import Record, record
from bot.poker.table.settlement import Transfer, settle
from bot.poker.table.state import MoveContext, Seat, SittingOut, Table, public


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
    """Make a move for `player` at a cash table, or raise `Refusal`."""
    finished: Record | None = None
    nets: dict[int, int] = {}
    if isinstance(move, Close) and not before.closed:
        table = close(before, move.reason)
    else:
        table = skip_the_absent(make_move(before, player, move, context, expected), context)
        if hand := hand_ended(before, table):
            finished = record(hand)
            table, nets = dealing.end_hand(table, hand, context.now)
        elif table.hand and isinstance(move, Show):
            finished = record(table.hand)
        table = seating.let_go(table)
        if table.waiting:
            table = seating.let_go(waiting.call_next(table, context.now))
        table = computers.start_practice(_close_if_done(hosting.choose_host(table)))
        if not isinstance(move, Tick) or table.hand is not before.hand:  # Time passing is not activity.
            table = deadlines.set_deadline(before, table, context)
    nets, practice_nets = ({}, nets) if before.practice else (nets, {})
    if nets or practice_nets:
        table = replace(table, tally=_add(table.tally, nets), practice_tally=_add(table.practice_tally, practice_nets))

    funds = move.funds if isinstance(move, Join | Rebuy) else None
    seated = () if table.practice else [seat.person.id for seat in table.seats]
    return Change(
        before, table, settle(before.held(), table.held(), nets, funds, seated), finished, nets, practice_nets
    )


def hand_ended(before: Table, table: Table) -> Hand | None:
    """The hand that a move finished, which it may also have dealt."""
    hand = table.hand
    return hand if hand and hand.over and (before.live or before.number != hand.number) else None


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


def skip_the_absent(table: Table, context: MoveContext) -> Table:
    while (hand := table.live) and (seat := table.seat(hand.actor.id)) and _is_absent(table, hand, seat):
        after, at = play.move_for(hand, context.shuffle, timed_out=False), len(hand.log)
        table = replace(table, hand=replace(after, log=put(after.log, at, replace(after.log[at], absent=True))))
    return table


def _is_absent(table: Table, hand: Hand, seat: Seat) -> bool:
    """Away from a tournament, or leaving a cash table and has let a turn pass."""
    if table.tournament_id:
        return not seat.present
    return seat.leaving and any(event.timed_out and event.player == seat.person.id for event in hand.log)


def _close_if_done(table: Table) -> Table:
    if table.closed or table.live:
        return table
    if table.stopping or not (table.people or table.waiting):
        return close(table, Ending.STOPPED if table.stopping else Ending.EVERYONE_LEFT)
    return table


def close(table: Table, reason: Ending) -> Table:
    return replace(dealing.void_hand(table), seats=(), waiting=(), carried={}, closed=reason)


def _seated(table: Table, player: int | None, expected: ExpectedTurn | None) -> Seat:
    seat = table.seat(player)
    if seat is None:
        raise Refusal("You're on the waiting list, and have no seat yet.") if table.waiter(player) else table.stranger()
    if expected and (
        expected.hand != table.number or (table.hand and expected.turn not in (None, len(table.hand.log)))
    ):
        raise Stale("The game has moved on, so that did nothing.")
    return seat


def make_move(
    table: Table, player: int | None, move: Move, context: MoveContext, expected: ExpectedTurn | None
) -> Table:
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
        case Leave() if table.waiter(player):
            return waiting.strike_off(table, player)
        case Deal() if table.tournament_id and table.is_in_charge(player) and not table.seat(player):
            return _deal(table, player, context)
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
    if not table.can_deal:
        if (seat := table.seat(player)) and not seat.present:
            raise SittingOut
        if table.tournament_id:
            raise Refusal("This table is waiting for the others, and will deal by itself.")
        raise Refusal("It takes two players, and fewer are here to play.")
    if not (moderator or table.is_in_charge(player)):
        name = hosting.name_of(table.person(table.host))
        if table.paused:
            raise Refusal("The game is paused. Only {name}, or someone with Manage Messages, can resume it.", name=name)
        if table.countdown:
            raise Refusal("The next hand is on its way. Only {name} can deal it sooner.", name=name)
    return dealing.start_hand(table, context)


def _tick(table: Table, context: MoveContext, time_out: bool) -> Table:
    now = context.now
    if now < deadlines.alarm(table):
        return table
    for since, player in table.absences:
        if now >= since + table.rules.idle:
            table = seating.vacate(table, player)
    if now < table.deadline or (table.live and not time_out):
        return deadlines.ping(table) if table.ping_at and now >= table.ping_at else table
    if (hand := table.live) and (seat := table.seat(hand.actor.id)):
        return replace(table.reseat(seat, hurried=True), hand=play.move_for(hand, context.shuffle, timed_out=True))
    if table.countdown:
        return dealing.start_hand(table, context)
    return close(table, Ending.PAUSE_RAN_OUT if table.paused else Ending.IDLE)
