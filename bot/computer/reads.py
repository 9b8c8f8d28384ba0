"""What the expert has seen of each player at a table: how often they fold, call and raise at each kind of turn."""

from msgspec import Struct, field

from bot.computer.facts import FOLDED, Facts

FOLDS, CALLS, RAISES, OVERBETS = range(4)  # Answers, weakest first. At the draw they are three or more, two, one, none.
ANSWERS = 4
STAKED = (1.5, 6.0, 25.0)  # Big blinds. Habits in small pots say nothing of big ones.
FIRST, LAST, BETWEEN = 0, 8, 16  # Where the kinds of turn in each round start.
AT_THE_DRAW = 24
SLOTS = (AT_THE_DRAW + 1) * ANSWERS
FADE = 0.98  # At each turn of a kind, so that about the last fifty count.


class Read(Struct):
    tallies: list[float] = field(default_factory=lambda: [0.0] * SLOTS)  # By [kind of turn, answer].
    # In this hand, how often they have made moves as strong as these before.
    width_before: float = 1
    width_now: float = 1  # At their latest `kind` of turn, which a run of raises repeats.
    kind: int = -1


def new_hand(read: Read) -> None:
    read.width_before, read.width_now, read.kind = 1.0, 1.0, -1


def kind_of_turn(facts: Facts, round_: int, staked: int, facing: bool) -> int:
    """For a player who would have `staked` chips in the pot after calling."""
    kind = round_ + 4 * facing
    for blinds in STAKED:
        kind += staked > blinds * facts.stakes
    return kind


def note_move(read: Read, facts: Facts, move: int) -> None:
    """`move` is the count of a draw, or else the amount of a bet."""
    if facts.drawing:
        note(read, AT_THE_DRAW, max(0, 3 - move), move < 3)
        return
    big = move - facts.high > 1.25 * (facts.prize + facts.call)
    answer = FOLDS if move == FOLDED else CALLS if move <= facts.high else OVERBETS if big else RAISES
    round_ = FIRST if facts.round == 0 else LAST if facts.round == facts.all_draws else BETWEEN
    kind = kind_of_turn(facts, round_, facts.paid[facts.turn] + facts.call, facts.call > 0)
    note(read, kind, answer, answer > CALLS or facts.call > 0)


def note(read: Read, kind: int, answer: int, telling: bool) -> None:
    if kind != read.kind:
        read.width_before, read.width_now, read.kind = read.width_before * read.width_now, 1.0, kind
    if telling:
        read.width_now = min(read.width_now, share(read, kind, answer))
    for slot in range(kind * ANSWERS, (kind + 1) * ANSWERS):
        read.tallies[slot] *= FADE
    read.tallies[kind * ANSWERS + answer] += 1


def share(read: Read, kind: int, answer: int) -> float:
    """How often they have given that answer or a stronger one. It errs low, the more so the less has been seen."""
    total = strong = 0.0
    for each in range(ANSWERS):
        total += read.tallies[kind * ANSWERS + each]
        strong += read.tallies[kind * ANSWERS + each] * (each >= answer)
    return strong / (total + 1)


def width(read: Read) -> float:
    """The share of hands that they play as they have played this one. At worst, those are the best ones."""
    return read.width_before * read.width_now
