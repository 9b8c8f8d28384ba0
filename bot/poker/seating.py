"""Sitting down, buying chips, sitting out and leaving."""

from msgspec.structs import replace

from bot.poker.hand import put
from bot.poker.moves import Person, Purse
from bot.poker.refusal import Refusal
from bot.poker.table import Seat, Table
from bot.poker.tournament import STACK

SEAT_KEPT_SECONDS = 5 * 60  # How long a player may sit out before a newcomer can take the seat.


def join(table: Table, purse: Purse, chips: int | None, now: float) -> Table:
    if seat := table.seat(purse.person.id):
        return _come_back(table, seat, purse, chips)
    if table.stopping:
        raise Refusal("This table closes after this hand. Open a new one then with /poker start.")
    if purse.person.user in table.barred:
        raise Refusal("You were removed from this table. You can play at another.")
    chips = _enter(table, purse, chips) if table.tournament else _buy_in(table, purse, chips, has=0)
    if len({seat.number for seat in table.seats}) < table.rules.seats:
        return sit(table, purse.person, chips, purse.novice)
    table, number = _free_a_seat(table, now)
    return sit(table, purse.person, chips, purse.novice, number)


def sit(table: Table, person: Person, chips: int, novice: bool = False, number: int | None = None) -> Table:
    number = number or min(set(range(1, table.rules.seats + 1)) - {seat.number for seat in table.seats})
    seats = sorted([*table.seats, Seat(number, person, chips, novice)], key=lambda seat: seat.number)
    return replace(table, seats=tuple(seats))


def _enter(table: Table, purse: Purse, chips: int | None) -> int:
    assert table.tournament is not None
    entry, funds = table.tournament.entry, purse.wallet + purse.top_up
    if any(person.id == purse.person.id for person in table.entrants):
        raise Refusal("You're out of this tournament. Join the next one.")
    if table.under_way:
        raise Refusal("This tournament has started, and takes no late entries. Join the next one.")
    if chips not in (None, entry):
        raise Refusal(f"The entry here is {entry:,} for everyone. Press Join.")
    if funds < entry:
        raise Refusal(f"You need {entry:,} chips to enter and have {funds:,}. Try /daily.")
    return STACK


def _come_back(table: Table, seat: Seat, purse: Purse, chips: int | None) -> Table:
    if seat.present:
        raise Refusal("You're already seated." + ("" if table.tournament else " To add chips, use /poker rebuy."))
    if chips is not None or not _chips(table, seat):
        table = rebuy(table, seat, purse, chips)
    return _sit_in(table, seat)


def _sit_in(table: Table, seat: Seat) -> Table:
    return table.reseat(seat, out_since=None, leaving=False, hurried=False, lapses=0)


def _free_a_seat(table: Table, now: float) -> tuple[Table, int]:
    """A computer gives way, sharing its seat until it is out of the hand. So does someone long away."""
    taken = {seat.number for seat in table.people}
    givers = [seat for seat in reversed(table.seats) if seat.number not in taken]
    if away := absences(table):
        since, player = min(away)
        if now - since >= SEAT_KEPT_SECONDS and (absent := table.seat(player)):
            givers.append(absent)
    if not givers:
        raise Refusal("This table is full. Wait for a seat, or open a table in another channel or thread.")
    return table.reseat(givers[0], leaving=True), givers[0].number


def absences(table: Table) -> list[tuple[float, int]]:
    """Since when each player who could be cashed out has been sitting out."""
    return [
        (seat.out_since, seat.person.id)
        for seat in table.seats
        if seat.out_since is not None and not table.tournament and not table.contesting(seat.person.id)
    ]


def rebuy(table: Table, seat: Seat, purse: Purse, chips: int | None) -> Table:
    if table.tournament:
        raise Refusal("A tournament has no rebuys.")
    if table.stopping:
        raise Refusal("This table closes after this hand, so keep your chips.")
    has = _chips(table, seat)
    stack = seat.stack + _buy_in(table, purse, chips, has)
    return table.reseat(seat, stack=stack, out_since=seat.out_since if has else None)


def _chips(table: Table, seat: Seat) -> int:
    """What they could take into the next hand, before any winnings."""
    player = table.playing(seat.person.id)
    return seat.stack + (player.stack + (0 if player.folded else player.paid) if player else 0)


def _buy_in(table: Table, purse: Purse, chips: int | None, has: int) -> int:
    rules, funds = table.rules, purse.wallet + purse.top_up
    least, most = max(1, rules.least_buy_in - has), rules.most_buy_in - has
    if most < 1:
        raise Refusal(f"You have {has:,} here, and can buy up to {rules.most_buy_in:,} only.")
    if funds < least:
        raise Refusal(f"You need {least:,} chips to {'rebuy' if has else 'sit here'} and have {funds:,}. Try /daily.")
    if chips is None:
        if has >= rules.buy_in:
            raise Refusal(f"You have {has:,} here already. To add more, give /poker rebuy a number of chips.")
        return min(rules.buy_in - has, funds)
    if not least <= chips <= min(most, funds):
        wallet = f" Your wallet has {funds:,}." if funds < most else ""
        raise Refusal(f"Choose {least:,} to {min(most, funds):,} chips.{wallet}")
    return chips


def leave(table: Table, seat: Seat, now: float) -> Table:
    if table.under_way:
        alone = sum(not person.level for person in table.entrants) == 1  # Against computers, leaving ends it.
        return replace(table.reseat(seat, out_since=now), stopping=table.stopping or alone)
    return table.reseat(seat, leaving=True, hurried=True)


def sit_out(table: Table, seat: Seat, now: float) -> Table:
    if table.tournament and not table.under_way:
        raise Refusal("The tournament hasn't started. Press Leave to get your entry back.")
    if seat.out_since is None:
        return table.reseat(seat, out_since=now)
    if not _chips(table, seat):
        raise Refusal("You have no chips here. Use /poker rebuy to play on.")
    return _sit_in(table, seat)


def vacate(table: Table, player: int) -> Table:
    """Empty a seat. What a folded player has put in the pot stays there."""
    hand = table.live
    if hand and (position := hand.position(player)) is not None:
        players = put(hand.players, position, replace(hand.players[position], stack=0))
        table = replace(table, hand=replace(hand, players=players))
    return replace(table, seats=tuple(seat for seat in table.seats if seat.person.id != player))


def tidy(table: Table) -> Table:
    """Let go those who wait to leave, and keep the host's role with someone who is here."""
    for seat in table.seats:
        player = seat.person.id
        kicked = seat.person.user in table.barred and player not in table.carried
        if (seat.leaving or kicked) and not table.contesting(player):
            table = vacate(table, player)
    heirs = [seat for seat in table.people if seat.present and seat.person.user not in table.barred] or table.people
    if heirs and all(seat.person.id != table.host for seat in heirs):
        return replace(table, host=heirs[0].person.id)
    return table
