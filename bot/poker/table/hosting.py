"""What the host, or a moderator, may do to a table, and who the host is."""

from msgspec.structs import asdict, replace

from bot.language import Sentence
from bot.poker.hand.rules import Rules
from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table import computers, waiting
from bot.poker.table.moves import ChangeRules, Hosting, Kick, Pause, RemoveComputers, SeatComputers, Stop
from bot.poker.table.state import Seat, Table


def name_of(host: Person | None) -> str | Sentence:
    return host.name if host else Sentence("the host")


def choose(host: int, owner: int, staying: list[Seat]) -> tuple[int, int]:
    """The owner is host. The role is lent while they are away, and passes on for good once they have gone."""
    able = [seat.person.id for seat in staying if seat.present] or [seat.person.id for seat in staying]
    if able:
        host = next(player for player in (owner, host, *able) if player in able)
        owner = owner if any(seat.person.id == owner for seat in staying) else host
    return host, owner


def choose_host(table: Table) -> Table:
    host, owner = choose(table.host, table.owner, [seat for seat in table.people if not seat.kicked] or table.people)
    return table if (host, owner) == (table.host, table.owner) else replace(table, host=host, owner=owner)


def expect_authority(
    host: Person | None, owner: Person | None, player: int | None, move: Hosting, practice: bool
) -> None:
    if isinstance(move, Stop | Pause | Kick) and move.moderator:
        return
    if not any(person and person.id == player for person in (host, owner)):
        if isinstance(move, SeatComputers | RemoveComputers):
            raise Refusal("Only {name} can seat or remove computers.", name=name_of(host))
        if isinstance(move, ChangeRules):
            raise Refusal("Only {name} can change the rules.", name=name_of(owner or host))
        raise Refusal("Only {name}, or someone with Manage Messages, can do that.", name=name_of(host))
    if owner and owner.id != player and _is_against(owner, move, practice):
        raise Refusal("This is {name}'s table. You're host only until they're back.", name=owner.name)


def order(table: Table, player: int | None, move: Hosting) -> Table:
    expect_authority(table.person(table.host), table.person(table.owner), player, move, table.practice)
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


def _is_against(owner: Person, move: Hosting, practice: bool) -> bool:
    """A stand-in may not remove the owner, close the table, change its rules, or turn it to practice."""
    match move:
        case Kick(user):
            return user == owner.user
        case SeatComputers():
            return not practice
    return isinstance(move, Stop | ChangeRules)


def _change_rules(table: Table, move: ChangeRules) -> Table:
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
    return replace(table, paused=True)


def _kick(table: Table, player: int | None, kick: Kick) -> Table:
    if seat := table.seat_of(kick.user):
        if seat.person.id == player:
            raise Refusal("To go yourself, press Leave.")
        table = table.reseat(seat, kicked=True)
    return replace(waiting.strike_off(table, table.player_of(kick.user)), barred=table.barred | kick.bars)
