"""Repeat the matches: `python -m training.matches [--seed N] [--scale X] [words in a match's name]`."""

from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from random import Random
from secrets import randbelow
from statistics import fmean

import numpy as np

from bot.poker.hand.cards import DECK
from bot.poker.hand.games import HIGH
from bot.poker.hand.rules import Betting, Rules
from training.arena import STYLES, duplicate, interval, play_hand
from training.counter import Counter, Dossier
from training.deck import Deck

Match = Callable[[int, Random], list[float]]

DEALS_A_PLAN = 100
BIG_BETS: tuple[Betting, ...] = ("pot-limit", "no-limit")


def against_the_counter(hands: int, random: Random) -> list[float]:
    """The expert's results, one for each five cards that the counter plans for.

    The counter plays those cards from both seats over many deals. The expert plays them too, against itself:
    that is worth nothing on average, so taking it away leaves the mean alone and cancels much of the luck.
    """
    dossier, expert, rules = Dossier(Deck(), np.random.default_rng(random.getrandbits(48))), STYLES["expert"], Rules()
    results = []
    for _ in range(hands // DEALS_A_PLAN // 2):
        cards = HIGH.arrange(random.sample(DECK, 5))
        counter, others, losses = Counter(dossier, cards), [card for card in DECK if card not in cards], []
        for seat in [0, 1] * DEALS_A_PLAN:
            stub, seed = random.sample(others, len(others)), random.getrandbits(48)
            deck = (*stub[: 5 * seat], *cards, *stub[5 * seat :])
            countered = play_hand([expert, counter] if seat else [counter, expert], rules, deck, seed)
            losses.append(play_hand([expert, expert], rules, deck, seed)[seat] - countered[seat])
        results.append(fmean(losses))
    return results


def match(hero: str, field: str, seats: int, hands: int, betting: Betting = "fixed-limit") -> tuple[str, int, Match]:
    name = f"{betting}, {seats} seats, {hero} against {field}"
    return name, hands, partial(duplicate, STYLES[hero], STYLES[field], seats, Rules(betting=betting))


MATCHES: list[tuple[str, int, Match]] = [
    match("expert", "always-call", 2, 100_000),
    match("expert", "normal", 2, 300_000),
    ("fixed-limit, 2 seats, expert against the counter", 600_000, against_the_counter),
    match("expert", "normal", 6, 300_000),
    *[match(hero, "easy", seats, 30_000) for seats in (2, 6) for hero in ("normal", "expert")],
    *[
        match(hero, field, seats, 12_000, betting)
        for betting in BIG_BETS
        for seats in (2, 6)
        for hero in ("normal", "expert")
        for field in ("always-call", "always-raise", "always-all-in")
    ],
]


def main() -> None:
    parser = ArgumentParser(description="Play the computer players against each other and against simple styles.")
    parser.add_argument("words", nargs="*", help="play only the matches with all of these in their names")
    parser.add_argument("--seed", type=int, default=randbelow(10**6), help="a fresh one by default")
    parser.add_argument("--scale", type=float, default=1, help="play this many times the usual number of hands")
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}. Thousandths of a big blind a hand, with 95% intervals.")
    for name, usual, play in MATCHES:
        if all(word in name for word in arguments.words):
            hands = round(usual * arguments.scale)
            print(f"{name}, {hands:,} hands: {interval(play(hands, Random(f'{arguments.seed} {name}')))}", flush=True)


if __name__ == "__main__":
    main()
