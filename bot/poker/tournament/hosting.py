"""What a tournament's host, or a moderator, may do."""

from bot.poker.refusal import Refusal, Stale
from bot.poker.table.hosting import expect_authority, name_of
from bot.poker.table.moves import ChangeRules, Hosting, Kick, Pause, RemoveComputers, SeatComputers, Stop
from bot.poker.table.state import MoveContext, SittingOut
from bot.poker.tournament import directing, entries
from bot.poker.tournament.floor import Floor


def order(floor: Floor, player: int | None, move: Hosting, context: MoveContext) -> Floor:
    tournament = floor.tournament
    if tournament.started and isinstance(move, Stop) and not move.moderator:
        raise Refusal("Once a tournament has started, only someone with Manage Messages can stop it.")
    if tournament.started and isinstance(move, Kick) and not move.moderator:
        raise Refusal("Once a tournament has started, only someone with Manage Messages can remove a player.")
    host, owner = tournament.person(tournament.host), tournament.person(tournament.owner)
    expect_authority(host, owner, player, move, tournament.practice)
    match move:
        case SeatComputers(people, count):
            return Floor(entries.add_computers(tournament, people, count))
        case RemoveComputers(skill, count):
            return Floor(entries.remove_computers(tournament, skill, count))
        case ChangeRules():
            raise Refusal("A tournament keeps the rules that people entered it for.")
        case Stop():
            return floor.changed(stopping=True)
        case Pause():
            return _pause(floor)
        case Kick():
            return _kick(floor, player, move, context)


def deal(floor: Floor, player: int | None, moderator: bool, context: MoveContext) -> Floor:
    """Start the tournament, or end its pause."""
    tournament = floor.tournament
    if tournament.started and all(table.live for table in floor.open):
        raise Stale("A hand is already being played.")
    if tournament.started and not tournament.paused:
        raise Stale("This tournament has started, and its tables deal by themselves.")
    if len(floor.seats) < 2 or not floor.is_attended:
        raise SittingOut if floor.table_of(player) else Refusal("It takes two players, and fewer are here to play.")
    if moderator or player in (tournament.host, tournament.owner):
        return (directing.resume if tournament.started else directing.start)(floor, context)
    name = name_of(tournament.person(tournament.host))
    if tournament.started:
        raise Refusal("The game is paused. Only {name}, or someone with Manage Messages, can resume it.", name=name)
    raise Refusal("Only {name}, or someone with Manage Messages, can start this tournament.", name=name)


def _pause(floor: Floor) -> Floor:
    tournament = floor.tournament
    if tournament.stopping:
        raise Refusal("This table closes after this hand.")
    if not tournament.started:
        raise Refusal("There's nothing to pause until the first hand is dealt.")
    if tournament.pause_left < 1:
        raise Refusal("This tournament has had its whole day of pauses, so it plays on.")
    return floor if tournament.paused else floor.changed(paused=True, deadline=None)


def _kick(floor: Floor, player: int | None, kick: Kick, context: MoveContext) -> Floor:
    victim = floor.tournament.player_of(kick.user)
    if victim and victim == player:
        raise Refusal("To go yourself, press Leave.")
    organiser = None if floor.tournament.organiser == floor.tournament.person(victim) else floor.tournament.organiser
    floor = floor.changed(barred=floor.tournament.barred | kick.bars, organiser=organiser)
    if not floor.tournament.started:
        return Floor(entries.withdraw(floor.tournament, [victim]))
    table = floor.table_of(victim)
    return directing.remove(floor, table, victim, context) if table and victim else floor
