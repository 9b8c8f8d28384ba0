"""The blinds. They rise by hands at one table, and by the tournament's clock once it has several."""

from msgspec.structs import replace

from bot.poker.hand.rules import Betting
from bot.poker.tournament.state import Speed, Tournament

ONE_TABLE = (20, 30, 50, 80, 120, 200, 300, 500, 800, 1_200, 2_000, 3_000, 6_000)
BIG_BLINDS = (*ONE_TABLE, 10_000, 15_000, 25_000, 40_000, 60_000, 100_000)
LEVEL_SECONDS: dict[Speed, int] = {"normal": 600, "turbo": 300}

# Chosen by simulation, so that six players take about 60 hands, or 30 in a turbo.
HANDS_A_LEVEL: dict[Betting, dict[Speed, int]] = {
    "fixed-limit": {"normal": 7, "turbo": 3},
    "pot-limit": {"normal": 8, "turbo": 3},
    "no-limit": {"normal": 8, "turbo": 3},
}


def hands_a_level(tournament: Tournament) -> int:
    return HANDS_A_LEVEL[tournament.rules.betting][tournament.speed]


def is_last(tournament: Tournament) -> bool:
    return tournament.level == len(ONE_TABLE if tournament.rises_at is None else BIG_BLINDS) - 1


def hands_to_rise(tournament: Tournament) -> int:
    return hands_a_level(tournament) - tournament.played % hands_a_level(tournament)


def count_hand(tournament: Tournament) -> Tournament:
    rises = tournament.rises_at is None and hands_to_rise(tournament) == 1 and not is_last(tournament)
    return replace(tournament, played=tournament.played + 1, level=tournament.level + rises)


def when(tournament: Tournament, reading: float | None) -> float | None:
    """The time of day at which the clock will read that, if it is running."""
    if reading is None or tournament.clock_read is None:
        return None
    return tournament.clock_read + reading - tournament.clock


def next_mark(tournament: Tournament) -> float | None:
    """The next reading at which the blinds rise or late entry ends."""
    marks = (None if is_last(tournament) else tournament.rises_at, tournament.late)
    return min((mark for mark in marks if mark and mark > tournament.clock), default=None)


def catch_up(tournament: Tournament, now: float) -> Tournament:
    """Move the clock on to each mark that it has passed."""
    while (mark := next_mark(tournament)) and (due := when(tournament, mark)) and due <= now:
        tournament = replace(tournament, clock=mark, clock_read=due)
        if mark == tournament.rises_at and not is_last(tournament):
            tournament = replace(
                tournament, level=tournament.level + 1, rises_at=mark + LEVEL_SECONDS[tournament.speed]
            )
    return tournament


def run_clock(tournament: Tournament, running: bool, now: float) -> Tournament:
    """Read the clock, so that the play so far is saved, and leave it running or not.

    With a second table, the levels go by this clock from now on, starting with a whole one at the present blinds.
    """
    clock = tournament.clock + (0 if tournament.clock_read is None else max(0, now - tournament.clock_read))
    rises_at = tournament.rises_at or (clock + LEVEL_SECONDS[tournament.speed] if tournament.opened > 1 else None)
    return replace(tournament, clock=clock, clock_read=now if running else None, rises_at=rises_at)
