"""A table with numbers in place of names, for a server whose filters object to one."""

from msgspec.structs import replace

from bot.language import _
from bot.poker.table.state import PublicTable


def nameless(table: PublicTable) -> PublicTable:
    hand, tournament = table.hand, table.tournament
    seats = tuple(
        replace(seat, person=replace(seat.person, name=_("Seat {seat}", seat=seat.number))) for seat in table.seats
    )
    if hand:
        hand = replace(
            hand, players=tuple(replace(player, name=_("Seat {seat}", seat=player.seat)) for player in hand.players)
        )
    if tournament:
        standings = [
            replace(finish, person=replace(finish.person, name=_("Player"))) for finish in tournament.standings
        ]
        tournament = replace(tournament, standings=tuple(standings))
    return replace(table, seats=seats, hand=hand, tournament=tournament)
