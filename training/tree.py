"""The betting in heads-up fixed limit. A line spells a round's moves: f to fold, c to check or call, r to raise."""

import numpy as np

from bot.computer import facts as known
from bot.computer.choices import amount
from bot.computer.facts import Facts
from bot.poker.hand.betting import CAP
from bot.poker.hand.rules import Rules

RULES = Rules()
BIG_BLIND, BUTTON = 0, 1


class Round:
    """Every line of one betting round. Chips are in big blinds."""

    def __init__(self, first: bool) -> None:
        self.first = first
        self.turns: dict[str, str] = {}  # The moves open after each unfinished line, parents before children.
        self.folds: list[str] = []
        self.calls: list[str] = []
        self._grow("")

    def _grow(self, line: str) -> None:
        if line.endswith("f"):
            self.folds.append(line)
        elif len(line) > 1 and line.endswith("c"):
            self.calls.append(line)
        else:
            facing = line.endswith("r") or (self.first and not line)
            self.turns[line] = "f" * facing + "c" + "r" * (line.count("r") + self.first < CAP)
            for move in self.turns[line]:
                self._grow(line + move)

    def actor(self, line: str) -> int:
        return (len(line) + self.first) % 2

    def matched(self, line: str) -> float:
        """What the loser of a finished line has put in during this round."""
        bets = line.count("r") + self.first - line.endswith("f")
        return max(bets, 0.5) if self.first else 2 * bets

    def sign(self, fold: str, seat: int) -> int:
        """1 if `seat` wins by this fold, and -1 if it is the one to fold."""
        return 1 if self.actor(fold) == seat else -1


FIRST, SECOND = Round(first=True), Round(first=False)
STAKED = np.array([FIRST.matched(line) for line in FIRST.calls], np.float32).reshape(-1, 1, 1, 1)  # At the draw.


def facts_after(history: str, drawing: bool) -> Facts:
    """A history spells a hand so far: "rc31c" is a raise, a call, draws of three and one, and a check."""
    facts, seat = known.start(RULES, [RULES.buy_in] * 2, 0), BUTTON
    known.post(facts, BUTTON, RULES.small_blind)
    known.post(facts, BIG_BLIND, RULES.stakes)
    for letter in history:
        if letter.isdigit():
            known.give_turn(facts, seat := facts.draws[BIG_BLIND], True)
            known.draw(facts, int(letter))
        else:
            known.give_turn(facts, seat, False)
            to = facts.high + RULES.stakes * (1 + facts.round)
            known.place(facts, amount(facts, "fcr".index(letter), to, to))
        seat = 1 - seat
    known.give_turn(facts, facts.draws[BIG_BLIND] if drawing else seat, drawing)
    return facts
