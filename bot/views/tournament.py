"""A tournament's terms, progress and standings, for its lobby and its tables."""

from bot.language import _, ngettext, number
from bot.poker.tournament import levels
from bot.poker.tournament.levels import BIG_BLINDS, LEVEL_SECONDS
from bot.poker.tournament.prizes import league_points, prizes, results_so_far
from bot.poker.tournament.state import STACK, Tournament
from bot.views.text import bold, dotted, duration, fitted, lines, player_name, relative, small

PRIZES_AT_A_TABLE = 3


def entry(tournament: Tournament) -> str:
    return _("Entry {chips}", chips=tournament.entry) if tournament.entry else _("Free entry")


def terms(tournament: Tournament) -> str:
    rise = ngettext("Blinds rise every hand", "Blinds rise every {count} hands", levels.hands_a_level(tournament))
    size = ngettext("{count} seat", "{count} seats", tournament.players)
    if tournament.players > tournament.rules.seats:
        size = _(
            "up to {players} players, {seats} to a table", players=tournament.players, seats=tournament.rules.seats
        )
        rise = dotted(rise, _("with several tables, every {time}", time=duration(LEVEL_SECONDS[tournament.speed])))
    late = _("Late entry for {time}", time=duration(tournament.late)) if tournament.late else None
    return lines(dotted(entry(tournament), _("{chips} chips each", chips=STACK), size), rise, late, paid(tournament))


def blinds(tournament: Tournament, big_blind: int | None = None) -> str:
    """Those of the hand in progress, if it has this `big_blind`, or else of the next; and those that follow."""
    level = tournament.level if big_blind is None else BIG_BLINDS.index(big_blind)
    now = _("Level {level} · blinds {blinds}", level=level + 1, blinds=_blinds(level))
    if level < tournament.level:
        return dotted(now, _("{blinds} from the next hand", blinds=_blinds(tournament.level)))
    if levels.is_last(tournament):
        return now
    following = _blinds(level + 1)
    if tournament.rises_at is None:
        left = levels.hands_to_rise(tournament)
        return dotted(
            now, ngettext("{blinds} after {count} hand", "{blinds} after {count} hands", left, blinds=following)
        )
    if when := levels.when(tournament, tournament.rises_at):
        return dotted(now, _("{blinds} {when}", blinds=following, when=relative(when)))
    return dotted(now, _("then {blinds}", blinds=following))


def _blinds(level: int) -> str:
    return f"{number(BIG_BLINDS[level] // 2)}/{number(BIG_BLINDS[level])}"


def field(tournament: Tournament) -> str:
    """How many are left, and whether more can come."""
    until = levels.when(tournament, tournament.late)
    late = _("late entry ends {when}", when=relative(until)) if until else _("late entry is open")
    left = _("{left} of {entrants} left", left=tournament.left, entrants=len(tournament.entrants))
    return dotted(left, tournament.hand_for_hand and _("hand for hand"), tournament.has_room and late)


def progress(tournament: Tournament, big_blind: int | None) -> str:
    """What a table says of its tournament."""
    others = tournament.in_threads or tournament.has_room
    told = blinds(tournament, big_blind), field(tournament) if others else "", paid(tournament, PRIZES_AT_A_TABLE)
    return lines(*map(small, told))


def paid(tournament: Tournament, most: int | None = None) -> str:
    amounts = [number(prize) for prize in prizes(tournament.entry, max(1, len(tournament.entrants))) if prize]
    if not (amounts and tournament.entrants):
        return ""
    chips = " / ".join(amounts[:most] + ["…"] * (len(amounts[:most]) < len(amounts)))
    if tournament.has_room or not tournament.started:
        return ngettext("Prize so far: {chips}", "Prizes so far: {chips}", len(amounts), chips=chips)
    return ngettext("Prize: {chips}", "Prizes: {chips}", len(amounts), chips=chips)


def standings(tournament: Tournament, most: int | None = None) -> str:
    points = league_points(tournament)
    rows = [
        dotted(
            f"{number(result.place)}\\. {player_name(result.person.name)}",
            result.prize and bold(number(result.prize)),
            points and ngettext("{count} point", "{count} points", points[result.person.id]),
        )
        for result in tournament.standings
    ]
    return fitted(rows, most)


def own_finish(tournament: Tournament, player: int) -> str:
    """For an entrant who has no seat any more."""
    for result in tournament.standings:
        if result.person.id == player:
            prize = [_("Your prize is {chips}.", chips=result.prize)] * bool(result.prize)
            return " ".join([_("The tournament is over, and your place is {place}.", place=result.place), *prize])
    if tournament.has_room or (known := results_so_far(tournament).get(player)) is None:
        return _("You're out of the tournament.")
    later = [_("Your prize of {chips} is paid when it ends.", chips=known[1])] * bool(known[1])
    return " ".join([_("You're out of the tournament, and your place is {place}.", place=known[0]), *later])
