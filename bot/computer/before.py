"""The expert's first round and draw outside the solved game: whatever is worth most against the ranges."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import mul
from random import Random

from bot.computer import ranges, spot, strategy
from bot.computer.classes import COUNTS, classify
from bot.computer.discards import natural
from bot.computer.ranges import Spread
from bot.computer.spot import Choice
from bot.poker.hand import betting
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Hand


def beaten(spread: Spread, total: float | None = None) -> list[float]:
    """How much of a spread each grade beats, a tie counting as half."""
    total = total or sum(spread)
    return [(upto - weight / 2) / total for upto, weight in zip(accumulate(spread), spread, strict=True)]


def bet(hand: Hand, cards: Cards) -> Choice:
    options = betting.legal(hand)
    mine = _finishes(cards, min(natural(cards), hand.rules.most_drawn))
    values = {Choice.FOLD: 0.0} if options.call else {}
    values[Choice.CALL] = _worth(hand, mine, hand.actor.bet + options.call)
    if all(event.verb in ("fold", "check") for event in spot.this_round(hand)):
        # All the marginal openers are worth about the same, so a choice by value would swing between extremes.
        if ranges.place(classify(cards)) < ranges.raising(None, _waiting(hand)):
            return Choice.RAISE
        if spot.price(hand) > 0.25:
            return Choice.FOLD
    elif options.raises:
        values[Choice.RAISE] = _worth(hand, mine, options.raises[0])
    return max(values, key=values.__getitem__)


def count(hand: Hand, cards: Cards, random: Random) -> int:
    """The draw that is worth most, except that three of a kind often passes for two pair."""
    if HIGH.rank(cards)[0] is Category.THREE_OF_A_KIND:
        return random.choice((1, 2))
    read, _ = ranges.read(hand)
    beats = [beaten(read[player.id].spread(player.drew[0] if player.drew else None)) for player in spot.opponents(hand)]
    values = [
        win * hand.pot + 2 * hand.rules.stakes * _second_round(win) for win in map(prod, zip(*beats, strict=True))
    ]
    counts = range(min(COUNTS, hand.rules.most_drawn + 1))
    return max(counts, key=lambda count: _mean(_finishes(cards, count), values))


def _worth(hand: Hand, mine: Spread, to: int) -> float:
    """The chips that the actor expects from here on, after making its bet `to`."""
    actor, rivals, raised = hand.actor, spot.opponents(hand), to > hand.high
    read, lead = ranges.read(hand)
    waiting = _waiting(hand)
    if raised:
        lead = min(ranges.raising(lead, waiting), read[actor.id].widest)
    cost, reach = to - actor.bet, actor.paid + to - actor.bet
    pot = hand.carried + cost + sum(min(player.paid, reach) for player in hand.players)
    more = min(hand.rules.stakes, actor.stack - cost) if hand.bets + raised < betting.CAP else 0
    wins, calls, alone, reraises = [1.0] * len(mine), [0.0] * len(mine), 1.0, 0.0
    for player in rivals:
        theirs, owed = read[player.id], max(0, min(to - player.bet, player.stack))
        total = sum(theirs.spread())
        stays = theirs.within(ranges.staying(lead, waiting, owed / (pot + owed))).spread()
        folds = max(0, 1 - sum(stays) / total)
        beats = beaten(stays, total)
        wins = [win * (folds + beat) for win, beat in zip(wins, beats, strict=True)]
        calls = [paid + owed * beat / (folds + beat + 1e-9) for paid, beat in zip(calls, beats, strict=True)]
        alone *= folds
        if player.stack > owed and (raised or player.answered is None or player.bet < hand.high):
            raises = theirs.within(ranges.raising(lead, waiting)).spread()
            reraises += more * (2 * _mean(mine, beaten(raises, total)) - sum(raises) / total)
    late = min(2 * hand.rules.stakes, actor.stack - cost, max(player.stack for player in rivals)) * (1 - alone)
    values = [
        win * (pot + paid) + late * _second_round((win - alone) / (1 - alone + 1e-9))
        for win, paid in zip(wins, calls, strict=True)
    ]
    return _mean(mine, values) + reraises - cost


def _waiting(hand: Hand) -> int:
    """How many opponents have not checked or folded."""
    return sum(player.answered is None or player.bet > 0 for player in spot.opponents(hand))


def _second_round(win: float) -> float:
    """What the last round adds, in big bets, to a hand that wins this often. It averages nothing.

    The best hands are paid off, middling ones pay off or are bluffed, and hopeless ones lose no more.
    """
    return max(-1.7 * win, -0.17, 0.9 - 3.8 * (1 - win))


def _finishes(cards: Cards, count: int) -> Spread:
    return [ways / strategy.CERTAIN for ways in strategy.load().draws[count][classify(cards)]]


def _mean(spread: Spread, values: Sequence[float]) -> float:
    return sum(map(mul, spread, values), 0.0)
