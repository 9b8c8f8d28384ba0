"""What the host, or a moderator, may do to a table, and who the host is."""

from msgspec.structs import asdict, replace

from bot.language import Sentence
from bot.poker.hand.rules import Rules
from bot.poker.refusal import Refusal
from bot.poker.table import computers
from bot.poker.table.moves import ChangeRules, Hosting, Kick, Pause, RemoveComputers, SeatComputers, Stop
from bot.poker.table.state import Table


def host_name(table: Table) -> str | Sentence:
    return seat.person.name if (seat := table.seat(table.host)) else Sentence("the host")


def choose_host(table: Table) -> Table:
    """The owner is host. The role is lent while they are away, and passes on for good once they have gone."""
    staying = [seat for seat in table.people if not (seat.kicked or (seat.leaving and table.under_way))]
    staying = staying or table.people
    able = [seat.person.id for seat in staying if seat.present] or [seat.person.id for seat in staying]
    if not able:
        return table
    host = next(player for player in (table.owner, table.host, *able) if player in able)
    owner = table.owner if any(seat.person.id == table.owner for seat in staying) else host
    return table if (host, owner) == (table.host, table.owner) else replace(table, host=host, owner=owner)


def order(table: Table, player: int | None, move: Hosting) -> Table:
    if isinstance(move, SeatComputers | RemoveComputers):
        if not table.is_in_charge(player):
            raise Refusal("Only {name} can seat or remove computers.", name=host_name(table))
    elif isinstance(move, ChangeRules):
        if not table.is_in_charge(player):
            raise Refusal(
                "Only {name} can change the rules.", name=host_name(replace(table, host=table.owner or table.host))
            )
    elif not move.moderator:
        if isinstance(move, Stop) and table.under_way:
            raise Refusal("Once a tournament has started, only someone with Manage Messages can stop it.")
        if not table.is_in_charge(player):
            raise Refusal("Only {name}, or someone with Manage Messages, can do that.", name=host_name(table))
    if _is_against_owner(table, player, move) and (owner := table.seat(table.owner)):
        raise Refusal("This is {name}'s table. You're host only until they're back.", name=owner.person.name)
    match move:
        case SeatComputers(people, count):
            return computers.seat(table, people, count)
        case RemoveComputers(skill, count):
            return computers.unseat(table, skill, count)
        case ChangeRules():
            return _change_rules(table, move)
        case Stop():
            return replace(table, stopping=True)
        case Pause():
            return _pause(table)
        case Kick():
            return _kick(table, player, move)


def _is_against_owner(table: Table, player: int | None, move: Hosting) -> bool:
    """A stand-in may not remove the owner, close the table, change its rules, or turn it to practice."""
    match move:
        case _ if player == table.owner:
            return False
        case Kick(user, moderator=False):
            return table.player_of(user) == table.owner
        case SeatComputers():
            return not table.practice
        case ChangeRules():
            return True
    return isinstance(move, Stop) and not move.moderator


def _change_rules(table: Table, move: ChangeRules) -> Table:
    if table.tournament:
        raise Refusal("A tournament keeps the rules that people entered it for.")
    if table.stopping:
        raise Refusal("This table closes after this hand.")
    planned = table.next_rules or table.rules
    # An ante that came only with a change to jacks or better goes when that is taken back.
    undone = planned.openers and not table.rules.openers and move.changes.get("openers") is False
    rules = Rules(**asdict(replace(planned, ante=table.rules.ante) if undone else planned) | move.changes)
    if rules.openers and move.changes.get("ante") == 0:
        raise Refusal("Jacks or better needs an ante. For blinds, choose openers:any as well.")
    rules = rules.with_ante_for_openers()
    if rules == planned:
        raise Refusal("Those are the rules already.")
    if table.hand is None:
        return replace(table, rules=rules, next_rules=None)
    return replace(table, next_rules=None if rules == table.rules else rules)


def _pause(table: Table) -> Table:
    if table.stopping:
        raise Refusal("This table closes after this hand.")
    if table.hand is None and not table.paused:
        raise Refusal("There's nothing to pause until the first hand is dealt.")
    if table.tournament and table.tournament.pause_left < 1:
        raise Refusal("This tournament has had its whole day of pauses, so it plays on.")
    return replace(table, paused=True)


def _kick(table: Table, player: int | None, kick: Kick) -> Table:
    if table.under_way:
        raise Refusal("Nobody can be removed from a tournament once it has started.")
    if seat := table.seat_of(kick.user):
        if seat.person.id == player:
            raise Refusal("To go yourself, press Leave.")
        table = table.reseat(seat, kicked=True)
    return replace(table, barred=table.barred | {kick.fingerprint})
