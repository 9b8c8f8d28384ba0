"""The expert's second round outside the solved game.

One balanced way of playing serves twice: the expert reads each move as if it came from it, and follows it too.
"""

from bisect import bisect_left
from itertools import accumulate
from math import prod
from operator import mul
from random import Random

from bot.computer import ranges, spot
from bot.computer.before import beaten
from bot.computer.classes import grade
from bot.computer.ranges import Spread
from bot.computer.spot import Choice
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.state import Hand

VALUE = 0.66  # A hand that wins this often bets or raises.
FLOOR = 0.1  # The worst hands of a range, as a share of it.
BLUR = 0.08  # Around any such threshold, a choice turns from never to always over this much either way.
TRAPS = 0.2  # How often a strong hand checks to a player still to speak.
SURPRISES = 0.01  # How often any hand makes any move.


def bet(hand: Hand, cards: Cards, random: Random) -> Choice:
    read, _ = ranges.read(hand)
    events, big = spot.this_round(hand), 2 * hand.rules.stakes
    drawn = [player for player in hand.players if player.drew]
    spreads = {player.id: read[player.id].spread(player.drew[0]) for player in drawn}
    beats = {player: beaten(spread) for player, spread in spreads.items()}
    bets, pot = dict.fromkeys(spreads, 0), hand.pot - sum(player.bet for player in drawn)
    silent = {player.id for player in drawn if player.stack or player.bet}
    for event in events:
        player = event.player
        silent.discard(player)
        if event.verb == "fold":
            del beats[player]
            continue
        call = max(bets.values()) - bets[player]
        wins = _wins(beats, player)
        raises = _raises(spreads[player], wins, big / (pot + call + big), call > 0, bool(silent), len(beats) - 1)
        if event.verb in ("bet", "raise"):
            likely, chips = raises, event.amount - bets[player]
        else:
            stays = [_above(win, call / (pot + call)) if call else 1 for win in wins]
            likely, chips = [stay * (1 - up) for stay, up in zip(stays, raises, strict=True)], event.amount
        spreads[player] = [weight * (p + SURPRISES) for weight, p in zip(spreads[player], likely, strict=True)]
        beats[player] = beaten(spreads[player])
        bets[player] += chips
        pot += chips
    actor, rivals, mine = hand.actor, spot.opponents(hand), grade(HIGH.rank(cards))
    call, wins = hand.high - actor.bet, _wins(beats, actor.id)
    odds = big / (pot + call + big) if all(player.stack for player in rivals) else 0  # An all-in never folds.
    if random.random() < _raises(spreads[actor.id], wins, odds, call > 0, bool(silent - {actor.id}), len(rivals))[mine]:
        return Choice.RAISE
    return Choice.CALL if random.random() < _above(wins[mine], spot.price(hand), BLUR / 4) else Choice.FOLD


def _wins(beats: dict[int, list[float]], player: int) -> list[float]:
    """How often each grade beats all of a player's opponents."""
    return list(map(prod, zip(*[beat for other, beat in beats.items() if other != player], strict=True)))


def _raises(spread: Spread, wins: list[float], odds: float, facing: bool, early: bool, rivals: int) -> list[float]:
    """How often each grade bets or raises: the best for value, and enough of the worst to deny a free fold."""
    totals = list(accumulate(spread))
    often = 1 - TRAPS if early and not facing else 1
    floor = min(wins[bisect_left(totals, FLOOR * totals[-1])], 0.8)  # Hands that a bluff beats will not pay.
    value = [often * _above((win - floor) / (1 - floor), VALUE) for win in wins]
    bluffs = sum(map(mul, spread, value)) * odds / (1 + facing) / rivals**2
    return [
        max(up, min(1, (bluffs - upto + weight) / (weight + 1e-12)) if win < floor + 0.3 else 0)
        for up, win, weight, upto in zip(value, wins, spread, totals, strict=True)
    ]


def _above(win: float, threshold: float, blur: float = BLUR) -> float:
    return 0 if win < threshold - blur else 1 if win > threshold + blur else 0.5 + (win - threshold) / blur / 2
