"""Which moves in a tournament the player is asked about first, and what they are told."""

from bot.language import Markup, Sentence
from bot.poker.hand.moves import Move
from bot.poker.table.confirmation import void_warning
from bot.poker.table.moves import Close, Deal, Leave, SitOut, Stop
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.state import Tournament


def warning(floor: Floor, after: Tournament, player: int | None, move: Move) -> list[Sentence]:
    if not floor.tournament.started:
        return _ahead_of_time(floor.tournament, player, move)
    by_stack = Sentence("Each player left gets the next prize due, and the rest is shared by stack.")
    now = Sentence("This ends the tournament now, with no winner.")
    match move:
        case Leave() | SitOut():
            return _going_away(floor, player, move)
        # Several tables move on too fast for hands and prizes to be named.
        case Stop() if len(floor.tables) > 1:
            return [Sentence("This ends the tournament once the hands in progress are over, with no winner."), by_stack]
        case Close() if len(floor.tables) > 1:
            return [Sentence("Any hands in progress will be void."), now, by_stack]
        case Stop() if floor.is_live:
            last = Sentence("This ends the tournament after this hand. Unless that hand decides it, nobody wins it.")
            return [last, by_stack]
        case Stop() | Close():
            paid = [result for result in after.standings if result.prize][: floor.tournament.rules.seats]
            prizes = [Sentence("{name} gets {prize}.", name=each.person.name, prize=each.prize) for each in paid]
            return [*void_warning(floor.tables[0]), now, *prizes]
    return []


def _ahead_of_time(tournament: Tournament, player: int | None, move: Move) -> list[Sentence]:
    """Entrants who were given a start time may not be here."""
    if tournament.starts is None or all(person.id == player for person in tournament.people):
        return []
    when = Markup(f"<t:{round(tournament.starts)}:R>")
    if isinstance(move, Deal):
        return [
            Sentence("This tournament is due to start {when}. Anyone who isn't here yet would pay blinds.", when=when)
        ]
    if isinstance(move, Stop | Close):
        return [Sentence("This cancels the tournament that starts {when}, and refunds its entrants.", when=when)]
    return []


def _going_away(floor: Floor, player: int | None, move: Leave | SitOut) -> list[Sentence]:
    table = floor.table_of(player)
    seat = table.seat(player) if table else None
    assert table and seat
    told = []
    if seat.present and table.contesting(seat.person.id):
        told.append(
            Sentence("You're in hand #{hand}, and I'd play it for you, folding to any bet.", hand=str(table.number))
        )
    if isinstance(move, Leave):
        if floor.tournament.practice and all(each.leaving or each.is_computer or each is seat for each in floor.seats):
            told.append(Sentence("No person would be left, so this ends the tournament."))
        elif seat.present:
            told.append(Sentence("While you're away you pay the blinds, and your entry isn't refunded."))
    return told
