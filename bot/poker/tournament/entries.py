"""Entering a tournament, and leaving or being removed from its lobby."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.poker.people import Person, Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import buying, computers
from bot.poker.table.moves import BuyInFunds
from bot.poker.table.state import Lots, Seat
from bot.poker.tournament import seating
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.state import STACK, Tournament


def enter(floor: Floor, funds: BuyInFunds, chips: int | None, lots: Lots) -> Floor:
    tournament, person = floor.tournament, funds.person
    if tournament.entrant(person.id):
        raise stranger(tournament, person.id) if tournament.started else Refusal("You've already entered.")
    if funds.fingerprint in tournament.barred:
        raise Refusal("You were removed from this tournament. You can play in another.")
    if tournament.started and not tournament.late:
        raise Refusal("This tournament has started, and takes no late entries. Join the next one.")
    if not tournament.takes_entries:
        raise Refusal("Late entry to this tournament is over. Join the next one.")
    if not tournament.has_room:
        raise Refusal("This tournament is full. /poker tables lists the other games.")
    buying.expect_entry(tournament.entry, funds, chips)
    if tournament.started:
        return seating.seat_late(
            floor.changed(entrants=(*tournament.entrants, person)), Seat(0, person, STACK, funds.tips), lots
        )
    if len(tournament.entrants) == tournament.players:
        tournament = remove_computers(tournament, None, 1)
    tips = tournament.tips | {person.id: funds.tips}
    return Floor(replace(tournament, entrants=(*tournament.entrants, person), tips=tips))


def withdraw(tournament: Tournament, players: Collection[int | None]) -> Tournament:
    """Their entries go back with them."""
    entrants = tuple(person for person in tournament.entrants if person.id not in players)
    return replace(
        tournament, entrants=entrants, tips={p: tips for p, tips in tournament.tips.items() if p not in players}
    )


def stranger(tournament: Tournament, player: int | None) -> Refusal:
    """For someone who has no seat."""
    if tournament.entrant(player) is None:
        return Refusal("You're not in this tournament.")
    if tournament.started:
        return Refusal("You're out of this tournament. Join the next one.")
    return Refusal("The tournament hasn't started. Press Leave to get your entry back.")


def objection_to_computers(tournament: Tournament) -> Refusal | None:
    if tournament.started:
        return Refusal("This tournament has started, so computers can't come or go.")
    return Refusal("Computers play only in tournaments whose entry is 0.") if tournament.entry else None


def add_computers(tournament: Tournament, people: Sequence[Person], count: int | None) -> Tournament:
    if refusal := objection_to_computers(tournament):
        raise refusal
    idle = [person for person in people if not tournament.entrant(person.id)]
    chosen = computers.choose(idle, count, len(tournament.entrants), tournament.players)
    return replace(tournament, entrants=(*tournament.entrants, *chosen))


def remove_computers(tournament: Tournament, skill: Skill | None, count: int | None) -> Tournament:
    going = computers.choose_to_go([person for person in tournament.entrants if is_computer(person.id)], skill, count)
    if refusal := objection_to_computers(tournament):
        raise refusal
    return withdraw(tournament, [person.id for person in going])
