"""The expert against the counter-strategy, played through the real rules."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from bot.computer.skills import decide
from bot.poker.hand import play
from bot.poker.hand.cards import DECK, Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Bet, Draw
from bot.poker.hand.state import Hand, Holding, Player, Secrets
from training.arena import Result
from training.counter import Counter, Dossier
from training.tree import RULES

Style = Callable[[Hand, Holding, Random], Bet | Draw]
DEALS_A_PLAN = 100


def play_hand(styles: Sequence[Style], deck: Cards, seed: int) -> list[float]:
    """Each seat's result, in thousandths of a big blind. A seed gives a seat the same luck whoever sits in it."""
    players = [Player(seat, seat, "", RULES.buy_in, RULES.buy_in) for seat in (0, 1)]
    hand = play.deal(1, RULES, players, [RULES.stakes, RULES.small_blind], deck)
    randoms = Random(seed), Random(seed + 1)
    while not hand.over:
        seat = hand.turn
        move = styles[seat](replace(hand, secrets=Secrets()), hand.secrets.holdings[seat], randoms[seat])
        hand = play.act(hand, seat, move, tuple)  # Two players never need the muck shuffled.
        if isinstance(move, Draw):  # Always move five cards on, so that one draw does not change the next.
            stub, spare = hand.secrets.deck, 5 - len(move.discards)
            hand = replace(hand, secrets=replace(hand.secrets, deck=stub[spare:] + stub[:spare]))
    return [1000 * (hand.won(player.id) - player.paid) / RULES.stakes for player in hand.players]


def counter_wins(hands: int, seed: int) -> Result:
    """There is one result for each five cards that the counter plans for.

    It plays those cards from both seats over many deals. The expert plays them too, against itself: that is worth
    nothing on average, so taking it away leaves the mean alone and cancels much of the luck.
    """
    dossier, expert, random, results = Dossier(np.random.default_rng(seed)), partial(decide, "expert"), Random(seed), []
    for _ in range(hands // DEALS_A_PLAN // 2):
        cards = HIGH.arrange(random.sample(DECK, 5))
        counter, others, gains = Counter(dossier, cards), [card for card in DECK if card not in cards], []
        for seat in [0, 1] * DEALS_A_PLAN:
            stub, luck = random.sample(others, len(others)), random.getrandbits(48)
            deck = (*stub[: 5 * seat], *cards, *stub[5 * seat :])
            countered = play_hand([expert, counter] if seat else [counter, expert], deck, luck)
            gains.append(countered[seat] - play_hand([expert, expert], deck, luck)[seat])
        results.append(fmean(gains))
    return Result(np.array(results))
