"""`/poker tables`."""

from collections.abc import Sequence

from bot.language import _, ngettext
from bot.poker.table.state import PublicTable
from bot.poker.tournament.state import Tournament
from bot.views import rules
from bot.views import tournament as told
from bot.views.screen import Screen
from bot.views.suggestions import LONGEST_CHOICE
from bot.views.table import GREEN
from bot.views.text import bold, dotted, fitted, game_name, lines, relative, small


def open_games(games: Sequence[tuple[PublicTable | Tournament, str]], none_here: bool) -> Screen:
    """Each comes with its link. `none_here` is for someone who has just tried to join this channel's."""
    if not games:
        return Screen([_("There's no table open that you can see. Open one with /poker start.")])
    rows = [_table(game, link) if isinstance(game, PublicTable) else _tournament(game, link) for game, link in games]
    heading = _("There's no table in this channel, but these are open:") if none_here else _("**Open games**")
    return Screen([heading, fitted(rows)], accent=GREEN)


def _table(table: PublicTable, link: str) -> str:
    seats = _("{taken} of {seats} seats taken", taken=len(table.people), seats=table.rules.seats)
    waiting = table.waiting and _("{waiting} waiting", waiting=len(table.waiting))
    game = dotted(rules.variant(table.rules), rules.stakes(table.rules), table.practice and _("practice"))
    return lines(dotted(link, seats, waiting), small(game))


def _tournament(tournament: Tournament, link: str) -> str:
    entrants = ngettext("{count} entrant", "{count} entrants", len(tournament.entrants))
    starts = tournament.starts and _("starts {when}", when=relative(tournament.starts))
    state = told.field(tournament) if tournament.started else dotted(entrants, starts)
    name = bold(game_name(tournament.name) if tournament.name else _("Tournament"))
    return lines(dotted(link, name), small(dotted(told.entry(tournament), rules.variant(tournament.rules), state)))


def choice(tournament: Tournament, now: float) -> str:
    """A line to pick it by, in which Discord shows no formatting."""
    entrants = ngettext("{count} entrant", "{count} entrants", len(tournament.entrants))
    hours = round(((tournament.starts or now) - now) / 3600)
    starts = hours > 0 and not tournament.started and ngettext("in {count} hour", "in {count} hours", hours)
    return dotted(tournament.name or _("Tournament"), entrants, starts)[:LONGEST_CHOICE]
