"""Reads PokerStars hand histories of Five Card Draw and deuce-to-seven, in any betting structure.

Money is counted in cents, and play chips as they are. A line that is not understood is an error.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal

CHIPS = r"[$€£]?[\d,]+(?:\.\d+)?"
GAMES = {
    "5 Card Draw": ("high", 1),
    "Single Draw 2-7 Lowball": ("deuce-to-seven", 1),
    "Triple Draw 2-7 Lowball": ("deuce-to-seven", 3),
}
HEADER = re.compile(
    rf"PokerStars (?:Game|Hand) #(\d+): +(?:Tournament #\d+, \d+\+0 )?({'|'.join(GAMES)}) (Limit|Pot Limit|No Limit) "
    rf"(?:- Level [IVX]+ )?\(({CHIPS})/({CHIPS})[^)]*\)"
)
TABLE = re.compile(r"Table '(.*)' (\d+)-max.* Seat #(\d+) is the button")
SEAT = re.compile(rf"Seat (\d+): (.+) \(({CHIPS}) in chips\)")
TOTAL = re.compile(rf"Total pot ({CHIPS}).*\| Rake ({CHIPS})")
SIDE_POT = re.compile(rf"(?:Main|Side) pot(?:-\d+)? ({CHIPS})")
DEALT = re.compile(r"Dealt to (.+?) \[([^]]*)\](?: \[([^]]*)\])?")
RETURNED = re.compile(rf"Uncalled bet \(({CHIPS})\) returned to (.+)")
COLLECTED = re.compile(rf"(.+) collected ({CHIPS}) from (?:main |side )?pot(?:-\d+)?")
SHOWN = re.compile(r"Seat (\d+): .* (?:showed|mucked) \[([^]]*)\].*")
ACTIONS = {
    "ante": rf"posts the ante (?P<chips>{CHIPS})",
    "small blind": rf"posts small blind (?P<chips>{CHIPS})",
    "big blind": rf"posts big blind (?P<chips>{CHIPS})",
    "fold": r"folds",
    "check": r"checks",
    "call": rf"calls (?P<chips>{CHIPS})",
    "bet": rf"bets (?P<chips>{CHIPS})",
    "raise": rf"raises {CHIPS} to (?P<chips>{CHIPS})",
    "draw": r"(?:stands pat(?: on \[[^]]*\])?|discards (?P<count>\d) cards?(?: \[(?P<cards>[^]]*)\])?)",
}
CHATTER = re.compile(
    r"\*\*\* .* \*\*\*|The deck is reshuffled|Betting is capped|.+: (shows \[.*|mucks hand|doesn't show hand|sits out)"
    r"|.+ (is sitting out|has timed out|has returned|leaves the table|joins the table at seat #\d+"
    r"|will be allowed to play after the button|was removed from the table for failing to post)"
)


@dataclass(frozen=True)
class Seat:
    number: int
    name: str
    stack: int


@dataclass(frozen=True)
class Action:
    name: str
    verb: str  # A key of `ACTIONS`, or "return" for an uncalled bet.
    amount: int = 0  # Cards for a draw; the total for a bet or raise; otherwise the chips that moved.
    all_in: bool = False
    cards: tuple[str, ...] = ()  # The discards, where the history gives them.


@dataclass
class History:
    number: int
    game: str  # A key of `GAMES`.
    structure: str  # "Limit", "Pot Limit" or "No Limit".
    stakes: tuple[int, int]  # The two bet sizes in limit; otherwise the blinds.
    table: str
    size: int
    button: int  # A seat's number.
    seats: list[Seat] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    dealt: dict[str, tuple[str, ...]] = field(default_factory=dict)
    drawn: dict[str, tuple[str, ...]] = field(default_factory=dict)  # The new cards only, over all draws.
    shown: dict[str, tuple[str, ...]] = field(default_factory=dict)  # At showdown, mucked or not.
    collected: dict[str, int] = field(default_factory=dict)  # After the rake.
    pots: list[int] = field(default_factory=list)  # After the rake, the main pot first.
    total: int = 0  # Before the rake.
    rake: int = 0


def read(text):
    return [_read_hand(hand) for hand in re.split(r"(?m)^(?=PokerStars )", text) if hand.strip()]


def _read_hand(text):
    body, summary = text.split("*** SUMMARY ***")
    header, table, *lines = _lines(body)
    number, game, structure, low, high = HEADER.match(header).groups()
    name, size, button = TABLE.fullmatch(table).groups()
    history = History(int(number), game, structure, (_chips(low), _chips(high)), name, int(size), int(button))
    for line in lines:
        _read_line(history, line)
    _read_summary(history, *_lines(summary))
    return history


def _read_line(history, line):
    if found := SEAT.fullmatch(line):
        history.seats.append(Seat(int(found[1]), found[2], _chips(found[3])))
    elif found := DEALT.fullmatch(line):
        if found[1] in history.dealt:  # The kept cards come first, unless there are none.
            history.drawn[found[1]] = history.drawn.get(found[1], ()) + tuple((found[3] or found[2]).split())
        else:
            history.dealt[found[1]] = tuple(found[2].split())
    elif found := RETURNED.fullmatch(line):
        history.actions.append(Action(found[2], "return", _chips(found[1])))
    elif found := COLLECTED.fullmatch(line):
        history.collected[found[1]] = history.collected.get(found[1], 0) + _chips(found[2])
    elif action := _read_action(line):
        history.actions.append(action)
    elif not CHATTER.fullmatch(line):
        raise ValueError(f"hand #{history.number}: cannot read {line!r}")


def _read_action(line):
    for verb, words in ACTIONS.items():
        if found := re.fullmatch(rf"(?P<name>.+): {words}(?P<all_in> and is all-in)?", line):
            parts = found.groupdict("")
            amount = _chips(parts.get("chips") or parts.get("count") or "0")
            return Action(parts["name"], verb, amount, bool(parts["all_in"]), tuple(parts.get("cards", "").split()))
    return None


def _read_summary(history, total, *seats):
    history.total, history.rake = map(_chips, TOTAL.fullmatch(total).groups())
    history.pots = [_chips(pot) for pot in SIDE_POT.findall(total)] or [history.total - history.rake]
    names = {seat.number: seat.name for seat in history.seats}
    for found in filter(None, map(SHOWN.fullmatch, seats)):
        history.shown[names[int(found[1])]] = tuple(found[2].split())


def _lines(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def _chips(text):
    text = text.replace(",", "")
    return int(text) if text[0].isdigit() else int(Decimal(text[1:]) * 100)
