"""When a table next needs attention. The time always comes from the caller."""

import math

from msgspec.structs import replace

from bot.poker.people import is_computer
from bot.poker.table import waiting
from bot.poker.table.state import MoveContext, Table
from bot.poker.tournament.state import PAUSE_SECONDS

PING_SECONDS = 10
REMINDER = 1 / 6  # The share of a slow game's clock that is left at the second ping.


def set_deadline(before: Table, table: Table, context: MoveContext) -> Table:
    """Set the clock for whatever the table waits for after a move."""
    now, hand = context.now, table.live
    if hand is None and table.paused:
        if before.paused and not before.live:
            return table
        return replace(table, deadline=now + PAUSE_SECONDS, countdown=False, ping_at=None, pings=0)
    if hand is None:
        countdown = table.can_deal and bool(table.hand or table.tournament_id)
        if countdown and before.countdown and before.number == table.number:
            return table
        wait = context.pause if countdown else table.rules.idle
        return replace(table, deadline=now + wait, countdown=countdown, ping_at=None, pings=0)
    if before.live and len(before.live.log) == len(hand.log):
        was, seat = before.seat(hand.actor.id), table.seat(hand.actor.id)
        if was and seat and was.leaving and not seat.leaving:  # They have taken it back, so they are not hurried.
            return replace(table, deadline=min(table.deadline + table.rules.clock - _turn(before), now + _turn(table)))
        if table.ping_at and not table.pings and before.holding(hand.actor.id) != table.holding(hand.actor.id):
            # They are marking cards, so they are here.
            return replace(table, ping_at=min(now + PING_SECONDS, table.deadline - _turn(table) / 3))
        return table
    if is_computer(hand.actor.id):
        watched = any(not player.folded and not is_computer(player.id) for player in hand.players)
        deadline = now + (context.think if watched else 0)
        return replace(table, deadline=deadline, countdown=False, ping_at=None, pings=0)
    seat = table.seat(hand.actor.id)
    at_once = seat is not None and seat.hurried and not seat.leaving
    ping_at: float | None = now + min(PING_SECONDS, _turn(table) * 2 / 3)
    if at_once:
        ping_at = _reminder(table, now + _turn(table)) if table.rules.slow else None
    return replace(table, deadline=now + _turn(table), countdown=False, ping_at=ping_at, pings=int(at_once))


def _turn(table: Table) -> float:
    seat = table.seat(table.live.actor.id) if table.live else None
    return table.rules.clock / (3 if seat and seat.hurried else 1)


def ping(table: Table) -> Table:
    again = table.rules.slow and not table.pings
    return replace(table, pings=table.pings + 1, ping_at=_reminder(table, table.deadline) if again else None)


def _reminder(table: Table, deadline: float) -> float:
    return deadline - REMINDER * table.rules.clock


def give_back(table: Table, context: MoveContext, lost: float) -> Table:
    """Move every deadline on by time in which nobody could play, up to a full clock.

    `lost` is negative if the time of day has stepped back, and infinite if we cannot tell how long it was.
    """
    now, most = context.now, _longest_wait(table, context)
    deadline = min(table.deadline + lost, now + most)
    if lost == math.inf and not table.live and most > table.rules.idle:  # A restart does not renew a whole day.
        deadline = min(deadline, max(table.deadline, now + table.rules.idle))
    ping_at = table.ping_at and (
        _reminder(table, deadline) if table.pings else min(table.ping_at + lost, now + PING_SECONDS)
    )
    for seat in table.seats:
        if seat.out_since is not None:
            table = table.reseat(seat, out_since=min(seat.out_since + lost, now))
    return replace(waiting.give_back(table, now, lost), deadline=deadline, ping_at=ping_at)


def _longest_wait(table: Table, context: MoveContext) -> float:
    if hand := table.live:
        return context.think if is_computer(hand.actor.id) else table.rules.clock
    if table.paused:
        return PAUSE_SECONDS
    return context.pause if table.countdown else table.rules.idle


def alarm(table: Table) -> float:
    """When the next `Tick` has something to do."""
    if table.needs_thread or (table.tournament_id and not (table.live or table.countdown)):
        return math.inf  # It waits for its tournament.
    times = [since + table.rules.idle for since, _ in table.absences] + waiting.alarms(table)
    return min(table.deadline, table.ping_at or table.deadline, *times)
