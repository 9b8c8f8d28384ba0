"""The files that training leaves in `trained/`. Each is read when it is first needed."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct, msgpack

from bot.computer.choices import CALL, COUNTS, NATURAL
from bot.computer.facts import Facts
from bot.computer.hands import Hands
from bot.computer.sense import must_draw_naturally
from bot.computer.spots import spots
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Hand

FOLDER = Path(__file__).with_name("trained")
SOLVED = "high-1-fixed-limit-solved"  # Heads-up with blinds.
DEEP = 17  # Big blinds. With this many, no stack is near its end however the betting goes.


class Strategy(Struct, frozen=True):
    hands_name: str
    choices: int  # At a turn to bet.
    rows: dict[int, bytes]  # By spot, compressed: a weight for each [choice, bucket].

    @property
    def hands(self) -> Hands:
        return load_hands(self.hands_name)

    def mixes(self, facts: Facts, luck: float) -> list[bytes]:
        """For each choice at this turn, its weight with each bucket."""
        buckets, choices = len(self.hands.dealt), COUNTS if facts.drawing else self.choices
        for spot in reversed(spots(facts, luck)):
            if spot in self.rows and not must_draw_naturally(facts):
                row = zlib.decompress(self.rows[spot])
                return [row[choice * buckets : (choice + 1) * buckets] for choice in range(choices)]
        plain = NATURAL if facts.drawing else CALL
        return [bytes([choice == plain]) * buckets for choice in range(plain + 1)]

    def mix(self, facts: Facts, bucket: int, luck: float) -> list[int]:
        return [weights[bucket] for weights in self.mixes(facts, luck)]


def name(rules: Rules, stacks: Sequence[int]) -> str:
    """The usual game has a strategy for each kind of betting, heads-up and not. Each other game has two in all."""
    if (rules.game_name, rules.draws) != ("high", 1):
        return f"{rules.game_name}-{rules.draws}-{'fixed-limit' if rules.fixed else 'big-bet'}"
    if len(stacks) == 2 and rules.fixed and not rules.ante and min(stacks) >= DEEP * rules.stakes:
        return SOLVED
    return f"high-1-{rules.betting}" + "-heads-up" * (len(stacks) == 2)


def for_hand(hand: Hand) -> Strategy:
    return load(name(hand.rules, [player.began for player in hand.players]))


@cache
def load(name: str) -> Strategy:
    return msgpack.decode((FOLDER / f"{name}.strategy").read_bytes(), type=Strategy)


@cache
def load_hands(name: str) -> Hands:
    return msgpack.decode(zlib.decompress((FOLDER / f"{name}.hands").read_bytes()), type=Hands)
