"""Duplicate matches, played through the real rules."""

from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from bot.computer import discards, spot
from bot.computer.skills import decide
from bot.poker.hand import betting, play
from bot.poker.hand.cards import DECK, Cards
from bot.poker.hand.moves import Bet, Draw, Raise
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Hand, Holding, Phase, Player, Secrets

Style = Callable[[Hand, Holding, Random], Bet | Draw]


def always_call(hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
    if hand.phase is Phase.DRAW:
        return discards.draw(holding.cards, discards.natural(holding.cards))
    return spot.move(hand, holding, spot.Choice.CALL)


def always_raise(at: int, hand: Hand, holding: Holding, random: Random) -> Bet | Draw:
    """Raise the least that the rules allow if `at` is 0, and the most if it is -1."""
    if hand.phase is not Phase.DRAW and (raises := betting.legal(hand).raises):
        return Raise(raises[at])
    return always_call(hand, holding, random)


STYLES: dict[str, Style] = {
    "easy": partial(decide, "easy"),
    "normal": partial(decide, "normal"),
    "expert": partial(decide, "expert"),
    "always-call": always_call,
    "always-raise": partial(always_raise, 0),
    "always-all-in": partial(always_raise, -1),
}


def play_hand(styles: Sequence[Style], rules: Rules, deck: Cards, seed: int) -> list[float]:
    """Each seat's result, in thousandths of a big blind. A seed gives a seat the same luck whoever sits in it."""
    big, seats = rules.stakes, len(styles)
    players = [Player(seat, seat, "", rules.buy_in, rules.buy_in) for seat in range(seats)]
    blinds = [big, big // 2] if seats == 2 else [big // 2, big] + [0] * (seats - 2)
    dealer, *randoms = [Random(seed * 16 + stream) for stream in range(seats + 1)]
    hand, hidden = play.deal(1, rules, players, blinds, deck), Secrets()
    while not hand.over:
        seat = hand.turn
        move = styles[seat](replace(hand, secrets=hidden), hand.secrets.holdings[seat], randoms[seat])
        hand = play.act(hand, seat, move, lambda cards: tuple(dealer.sample(cards, len(cards))))
        if isinstance(move, Draw):  # Always move five cards on, so that one draw does not change the next.
            stub, spare = hand.secrets.deck, 5 - len(move.discards)
            hand = replace(hand, secrets=replace(hand.secrets, deck=stub[spare:] + stub[:spare]))
    return [1000 * (hand.won(player.id) - player.paid) / big for player in hand.players]


def duplicate(hero: Style, field: Style, seats: int, rules: Rules, hands: int, random: Random) -> list[float]:
    """The hero's mean result on each deal, which it plays from every seat so that the luck of the cards cancels."""
    tables = [[hero if seat == at else field for seat in range(seats)] for at in range(seats)]
    results = []
    for _ in range(hands // seats):
        deck, seed = tuple(random.sample(DECK, len(DECK))), random.getrandbits(48)
        results.append(fmean([play_hand(table, rules, deck, seed)[at] for at, table in enumerate(tables)]))
    return results


def interval(results: Sequence[float]) -> str:
    """The mean of independent results, with its 95% interval."""
    return f"{fmean(results):+,.1f} ± {1.96 * stdev(results) / sqrt(len(results)):,.1f}"
