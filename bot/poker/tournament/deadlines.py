"""When a tournament next needs attention, apart from its tables."""

import math

from msgspec.structs import replace

from bot.poker.tournament import levels
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.state import LOBBY_SECONDS, Tournament

REMINDER_SECONDS = 10 * 60
NOTICE_SECONDS = 5 * 60  # For a start that came due while nobody could have played.


def open_lobby(tournament: Tournament, now: float) -> Tournament:
    return replace(tournament, deadline=now + LOBBY_SECONDS) if tournament.starts is None else tournament


def set_deadline(floor: Floor, now: float) -> Floor:
    """The clock stands still in a pause, and with everyone away. Neither may last for ever."""
    tournament, running = floor.tournament, floor.is_attended and not floor.tournament.paused
    deadline = None
    if not (running or floor.is_live):
        deadline = tournament.deadline or now + (tournament.pause_left if tournament.paused else tournament.rules.idle)
    return replace(floor, tournament=replace(levels.run_clock(tournament, running, now), deadline=deadline))


def give_back(tournament: Tournament, now: float, lost: float) -> Tournament:
    """Time in which nobody could play counts for nothing. A start time stays, unless it has passed."""
    if tournament.starts is not None and not tournament.started:
        missed = tournament.starts <= now
        return replace(tournament, starts=now + NOTICE_SECONDS, reminded=False) if missed else tournament
    if tournament.clock_read is not None:
        tournament = replace(tournament, clock_read=min(tournament.clock_read + lost, now))
    if (deadline := tournament.deadline) is None:
        return tournament
    idle = tournament.rules.idle
    most = tournament.pause_left if tournament.paused else idle if tournament.started else LOBBY_SECONDS
    # A restart does not renew a whole day.
    later = max(deadline, now + idle) if lost == math.inf else deadline + lost
    return replace(tournament, deadline=min(later, now + most))


def alarm(tournament: Tournament) -> float:
    """When the next `CheckClock` has something to do."""
    if tournament.starts is not None and not tournament.started:
        return tournament.starts - (0 if tournament.reminded else REMINDER_SECONDS)
    return min(tournament.deadline or math.inf, levels.when(tournament, levels.next_mark(tournament)) or math.inf)
