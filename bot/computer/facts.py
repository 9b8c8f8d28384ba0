"""The public facts of a hand so far, as numbers, kept up to date move by move."""

from collections.abc import Sequence

from msgspec import Struct

from bot.poker.hand.betting import CAP
from bot.poker.hand.games import Lowball
from bot.poker.hand.rules import Rules

BLINDS, ANTES, OPENERS = range(3)
NOBODY = -1
UNDRAWN = 5  # Stands for the count of someone who has yet to draw. A draw of five counts as four.
FOLDED = -1  # Stands for the amount of a fold.
CALLED, RAISED = 1, 2


class Facts(Struct):
    """A seat is a place in `Hand.players`."""

    seats: int
    stakes: int
    fixed: bool
    forced: int  # `BLINDS`, `ANTES` or `OPENERS`.
    carried: int
    all_draws: int
    lowball: bool

    stack: list[int]
    bet: list[int]
    paid: list[int]
    folded: list[int]
    acted: list[int]  # In this round: 0, `CALLED` or `RAISED`.
    draws: list[int]  # How many they have made.
    drew: list[int]  # At the latest of those.
    drew_before: list[int]

    missing: int = 0  # By how much the blinds fall short of a small one and a big one.
    round: int = 0  # How many draws have begun.
    high: int = 0
    raises: int = 0  # In this round, a first bet included.
    raiser: int = NOBODY  # The latest in this round.
    earlier_raises: int = 0
    earlier_raiser: int = NOBODY
    entered: int = 0  # How many have put in chips by choice.
    opened_against: int = 0  # How many had still to speak when the first of them did.

    # Of the player to act.
    turn: int = 0
    drawing: bool = False
    call: int = 0
    prize: int = 0  # The part of the pot that they can win.
    spare: int = 0  # Chips to spare: the most that they could raise by, and be called.
    rivals: int = 0
    waiting: int = 0  # The rivals who have yet to answer the bet.
    behind: int = 0  # The rivals who sit after them.


def start(rules: Rules, stacks: Sequence[int], carried: int) -> Facts:
    """The facts before any blind or ante."""
    forced, seats = OPENERS if rules.openers else ANTES if rules.ante else BLINDS, len(stacks)
    stack, drew, drew_before = list(stacks), [UNDRAWN] * seats, [UNDRAWN] * seats
    bet, paid, folded, acted, draws = ([0] * seats for _ in range(5))
    return Facts(
        seats,
        rules.stakes,
        rules.fixed,
        forced,
        carried,
        rules.draws,
        isinstance(rules.game, Lowball),
        stack,
        bet,
        paid,
        folded,
        acted,
        draws,
        drew,
        drew_before,
    )


def post(facts: Facts, seat: int, chips: int) -> None:
    facts.stack[seat] -= chips
    facts.paid[seat] += chips
    if facts.forced == BLINDS:
        facts.missing += (0 if facts.high else facts.stakes * 3 // 2) - chips
        facts.bet[seat] = chips
        facts.high = facts.stakes


def give_turn(facts: Facts, seat: int, drawing: bool) -> None:
    if drawing and facts.draws[seat] == facts.round:
        begin_draw(facts)
    facts.turn, facts.drawing = seat, drawing
    rivals = waiting = behind = reach = 0
    for other in range(facts.seats):
        if other != seat and not facts.folded[other]:
            rivals += 1
            behind += other > seat
            waiting += facts.stack[other] > 0 and (facts.acted[other] == 0 or facts.bet[other] < facts.high)
            reach = max(reach, facts.bet[other] + facts.stack[other])
    reach = min(reach, facts.bet[seat] + facts.stack[seat])
    call, prize = max(0, min(facts.high, reach) - facts.bet[seat]), facts.carried
    for other in range(facts.seats):
        prize += min(facts.paid[other], facts.paid[seat] + call)
    facts.call, facts.prize, facts.spare = call, prize, max(0, reach - facts.high)
    facts.rivals, facts.waiting, facts.behind = rivals, waiting, behind


def begin_draw(facts: Facts) -> None:
    facts.round += 1
    facts.earlier_raises += facts.raises
    facts.earlier_raiser = facts.raiser
    facts.high, facts.raises, facts.raiser = 0, 0, NOBODY
    for seat in range(facts.seats):
        facts.bet[seat] = facts.acted[seat] = 0


def place(facts: Facts, to: int) -> None:
    """The player to act folds, or brings their bet up `to` this."""
    seat = facts.turn
    if to == FOLDED:
        facts.folded[seat] = 1
        return
    chips = to - facts.bet[seat]
    if chips and not facts.round and not facts.acted[seat]:
        facts.opened_against = facts.opened_against if facts.entered else facts.waiting
        facts.entered += 1
    facts.stack[seat] -= chips
    facts.paid[seat] += chips
    facts.bet[seat] = to
    facts.acted[seat] = RAISED if to > facts.high else CALLED
    if to > facts.high:
        facts.high, facts.raises, facts.raiser = to, facts.raises + 1, seat


def draw(facts: Facts, count: int) -> None:
    seat = facts.turn
    facts.draws[seat] += 1
    facts.drew_before[seat], facts.drew[seat] = facts.drew[seat], min(count, 4)


def stage(facts: Facts) -> int:
    """How many draws the player to act has made."""
    return facts.draws[facts.turn]


def is_capped(facts: Facts) -> bool:
    """Fixed limit allows no more raises in this round. The big blind counts as a bet."""
    return facts.fixed and facts.raises + (facts.round == 0 and facts.forced == BLINDS) >= CAP


def price(facts: Facts) -> float:
    """The chance of winning at which a call breaks even."""
    return facts.call / (facts.prize + facts.call)
