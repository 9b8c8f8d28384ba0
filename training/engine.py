"""The betting once more, compiled, as training needs a hundred times the speed of `bot.poker`.

A test holds it to the same turns, prices and payouts.
"""

from typing import Any

from bot.computer import facts
from bot.computer.facts import BLINDS, FOLDED, NOBODY, OPENERS, UNDRAWN
from bot.poker.hand.betting import CAP
from training.compiled import FACTS, Array, compiled, inlined

STAKES = 100
FIXED_LIMIT, POT_LIMIT, NO_LIMIT = range(3)
BETTING = {"fixed-limit": FIXED_LIMIT, "pot-limit": POT_LIMIT, "no-limit": NO_LIMIT}

Hand = Any  # A record that begins with `BETS`: the `Facts`, and what else the dealer keeps track of.
BETS = [
    *FACTS,
    *((name, "i8") for name in ("betting", "over", "full_bet", "step", "bets", "least", "most")),
]


@compiled
def begin(hand: Hand, draws: int, betting: int, stacks: Array, ante: int, openers: bool) -> None:
    """Each stack must cover its blind or ante."""
    hand.seats, hand.stakes, hand.betting, hand.fixed = len(stacks), STAKES, betting, betting == FIXED_LIMIT
    hand.forced, hand.all_draws = OPENERS if openers else min(ante, 1), draws
    hand.round = hand.high = hand.raises = hand.earlier_raises = hand.entered = hand.opened_against = 0
    hand.over = hand.step = hand.missing = hand.carried = 0
    hand.raiser = hand.earlier_raiser = NOBODY
    for seat in range(hand.seats):
        hand.stack[seat], hand.drew[seat], hand.drew_before[seat] = stacks[seat], UNDRAWN, UNDRAWN
        hand.bet[seat] = hand.paid[seat] = hand.folded[seat] = hand.acted[seat] = hand.draws[seat] = 0
        if ante:
            facts.post(hand, seat, ante)
    big_blind = -1 if ante else min(1, hand.seats - 2)
    if not ante:
        facts.post(hand, 1 - big_blind, STAKES // 2)
        facts.post(hand, big_blind, STAKES)
    hand.full_bet, hand.bets = hand.high, hand.forced == BLINDS
    _continue_round(hand, big_blind)


@inlined
def _bet_size(hand: Hand) -> int:
    if hand.fixed:
        return STAKES * (2 if hand.round >= min(2, hand.all_draws) else 1)
    return max(STAKES, int(hand.step))


@compiled
def _continue_round(hand: Hand, after: int) -> None:
    able = 0
    for seat in range(hand.seats):
        able += not hand.folded[seat] and hand.stack[seat] > 0
    seat = after
    for _ in range(hand.seats):
        seat = seat + 1 if seat + 1 < hand.seats else 0
        if not hand.folded[seat] and hand.stack[seat] and (not hand.acted[seat] or hand.bet[seat] < hand.high):
            facts.give_turn(hand, seat, False)
            if able > 1 or hand.call:
                _offer_raises(hand)
                return
    if hand.round == hand.all_draws or is_unopened(hand):
        hand.over = True
        return
    hand.full_bet = hand.step = hand.bets = 0
    _continue_draw(hand, 0)


@inlined
def _offer_raises(hand: Hand) -> None:
    seat, size = hand.turn, _bet_size(hand)
    reopened = not hand.acted[seat] or (hand.high - hand.bet[seat]) * (1 + hand.fixed) >= size
    hand.least = hand.most = 0
    if reopened and hand.spare and not (hand.fixed and hand.bets >= CAP):
        everything, pot = hand.bet[seat] + hand.stack[seat], hand.high - hand.bet[seat]
        for other in range(hand.seats):
            pot += hand.paid[other]
        least = (hand.full_bet if hand.fixed else hand.high) + size
        most = everything if hand.betting == NO_LIMIT else least if hand.fixed else max(least, hand.high + pot)
        hand.least, hand.most = min(least, everything), min(most, everything)


@inlined
def _continue_draw(hand: Hand, first: int) -> bool:
    for seat in range(first, hand.seats):
        if not hand.folded[seat]:
            facts.give_turn(hand, seat, True)
            return True
    return False


@inlined
def is_unopened(hand: Hand) -> bool:
    return bool(hand.forced == OPENERS and not hand.round and not hand.high)


@compiled
def bet(hand: Hand, to: int) -> None:
    if to > hand.high:
        if (to - hand.full_bet) * (1 + hand.fixed) >= _bet_size(hand):
            hand.full_bet, hand.bets = to, hand.bets + 1
        hand.step = max(hand.step, to - hand.high)
    facts.place(hand, to)
    if to == FOLDED and hand.rivals == 1:
        hand.over = True
    else:
        _continue_round(hand, hand.turn)


@compiled
def took(hand: Hand, count: int) -> None:
    """The player to act has drawn."""
    facts.draw(hand, count)
    if not _continue_draw(hand, hand.turn + 1):
        _continue_round(hand, -1)


@inlined
def next_pot(hand: Hand, seat: int, floor: int) -> tuple[int, int]:
    """Of the pots that a seat is in, the one that starts above `floor` chips each: where it ends, and its size."""
    ceiling, chips = hand.paid[seat], 0
    for other in range(hand.seats):
        if not hand.folded[other] and hand.paid[other] > floor:
            ceiling = min(ceiling, hand.paid[other])
    for other in range(hand.seats):
        chips += max(0, min(hand.paid[other], ceiling) - floor)
    return ceiling, chips
