"""The words that the rules' tests are written in.

Players A, B, C... sit in seats 1, 2, 3... and the last has the first button. So with blinds A posts the
small one and B the big, except that of two players A posts the big.
"""

import os
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.poker.hand import betting
from bot.poker.hand.cards import DECK
from bot.poker.hand.moves import AllIn, Call, Check, Draw, Fold, Raise
from bot.poker.hand.play import act
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Phase
from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table import deadlines, transition
from bot.poker.table.moves import BuyInFunds, Deal, Join, Tick
from bot.poker.table.state import MoveContext, Seat, Table

NAMES = dict(enumerate(["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"], start=1))
A, B, C, D, E, F, G, H, NINTH = NAMES
WALLET = 2000
PAUSE = 8
STRUCTURES = ("fixed-limit", "pot-limit", "no-limit")
ORACLE_HANDS = int(os.environ.get("ORACLE_HANDS", "300"))  # `make oracle` asks for many more.
LONG_RUN = "ORACLE_HANDS" in os.environ

long_run = pytest.mark.skipif(not LONG_RUN, reason="compiles for minutes, so it runs in `make oracle`")


def cards(text):
    return tuple(text.split())


def deck(top):
    """A whole deck with these cards on top."""
    return (*cards(top), *(card for card in DECK if card not in top))


def person(player):
    return Person(player, 1000 + player, NAMES.get(player, f"Player {player}"))


def refusal(attempt, *arguments, kind=Refusal):
    """The words with which `attempt` is refused."""
    with pytest.raises(kind) as refused:
        attempt(*arguments)
    return str(refused.value)


# One hand.


def dealt(stacks, hands=(), top="", **rules):
    """A first hand, just dealt. `top` follows `hands` in the deck."""
    return Game(stacks, **rules).deal(hands, top).hand


def at_the_draw(stacks, hands=(), top="", **rules):
    hand = dealt(stacks, hands, top, **rules)
    while hand.phase is Phase.FIRST_ROUND:
        hand = play(hand, passive(hand))
    return hand


def after_the_draw(stacks, hands=(), **rules):
    """All have paid 10 and stood pat, and have these stacks left."""
    return play(at_the_draw([stack + 10 for stack in stacks], hands, **rules), ", ".join(["pat"] * len(stacks)))


def checked_down(hand):
    while not hand.over:
        hand = play(hand, passive(hand))
    return hand


def passive(hand):
    return "pat" if hand.phase is Phase.DRAW else "call" if betting.legal(hand).call else "check"


def play(hand, moves, shuffle=tuple):
    """Make each move for whoever is to act: "call, raise to 20, fold, pat, draw 3, throw 7h 4s"."""
    for words in moves.split(", "):
        hand = act(hand, hand.actor.id, move(hand, words), shuffle)
    return hand


def move(hand, words):
    match words.split():
        case ["bet" | "raise", *amount]:
            return Raise(int(amount[-1]) if amount else None)
        case ["draw", count]:
            return Draw(held(hand, hand.actor.id)[5 - int(count) :])
        case ["throw", *discards]:
            return Draw(tuple(discards))
    return {"fold": Fold(), "check": Check(), "call": Call(), "all-in": AllIn(), "pat": Draw(())}[words]


def any_move(hand, random):
    if hand.phase is Phase.DRAW:
        return Draw(held(hand, hand.actor.id)[random.randint(0, 5) :])
    options = betting.legal(hand)
    if options.raises and random.random() < 0.2:
        return Raise(random.choice(options.raises[: random.choice([1, 100, 10_000])]))
    return random.choice([Fold(), Call()]) if options.call else Check()


def legal(hand):
    assert hand.phase in (Phase.FIRST_ROUND, Phase.LATER_ROUND)
    options = betting.legal(hand)
    verb = "bet" if options.opening else "raise to"
    staying = ["fold", f"call {options.call}"] if options.call else ["check"]
    ends = sorted({*options.raises[:1], *options.raises[-1:]})
    return staying + ([f"{verb} {'-'.join(map(str, ends))}"] if ends else [])


def held(hand, player):
    return hand.secrets.holdings[hand.position(player)].cards


def did(hand, *verbs):
    """Who did any of these things, and for how much, in order."""
    return [(event.player, event.amount) for event in hand.log if event.verb in verbs]


def button(hand):
    return hand.players[-1].id


def pots(hand):
    return [pot.chips for pot in hand.pots]


def stacks(hand):
    return [player.stack + hand.won(player.id) for player in hand.players]


# A whole table.


class Game:
    """A table with a clock, and a ledger that knows only the transfers."""

    def __init__(self, stacks=(), seed=0, **rules):
        seats = tuple(Seat(player, person(player), stack) for player, stack in enumerate(stacks, start=A))
        self.now = 1000.0
        self.decks = []  # What the next shuffles give.
        self.random = Random(seed)  # For the shuffles after those.
        self.table = Table(1, 1, 1, Rules(**rules), host=A, seats=seats)
        self.change = None
        self.ledger = Counter({("wallet", player): WALLET for player in NAMES})
        for seat in seats:
            self.ledger["table", seat.person.id] = seat.stack
        if seats:
            self.table = deadlines.set_deadline(replace(self.table, seats=()), self.table, self.context)

    @property
    def context(self):
        return MoveContext(self.now, self.shuffle, PAUSE, self.table.number + 1)

    @property
    def hand(self):
        return self.table.hand

    @property
    def seated(self):
        return [seat.person.id for seat in self.table.seats]

    @property
    def dealt_in(self):
        return sorted(player.id for player in self.hand.players)

    @property
    def seconds_left(self):
        return self.table.deadline - self.now

    def shuffle(self, cards):
        return self.decks.pop(0) if self.decks else tuple(self.random.sample(cards, len(cards)))

    def wallet(self, player):
        return self.ledger["wallet", player]

    def funds(self, player, top_up=0):
        return BuyInFunds(person(player), self.wallet(player), top_up)

    def do(self, player, move, seen=None):
        self.change = self.outcome(player, move, seen)
        self.table = self.change.table
        return self._book()

    def outcome(self, player, move, seen=None):
        return transition.apply(self.table, player, move, self.context, seen)

    @property
    def alarm(self):
        return deadlines.alarm(self.table)

    def _book(self):
        for transfer in self.change.transfers:
            self.ledger[transfer.source, transfer.player] -= transfer.chips
            self.ledger[transfer.target, transfer.player] += transfer.chips
        return self

    def join(self, player, chips=None):
        return self.do(player, Join(self.funds(player), chips))

    def deal(self, hands=(), top=""):
        """`hands` go clockwise from the button's left."""
        cut = [DECK[::4]] if self.hand is None else []  # Rising ranks, so the last player draws highest.
        self.decks = [*cut, deck(" ".join([*hands, top]))]
        return self.do(self.table.host, Deal())

    def play(self, moves):
        for words in moves.split(", "):
            self.do(self.hand.actor.id, move(self.hand, words))
        return self

    def check_down(self):
        while self.table.live:
            self.play(passive(self.hand))
        return self

    def wait(self, seconds):
        """Let time pass, ticking whenever the table asks for it."""
        until = self.now + seconds
        while not self.table.closed and self.alarm <= until:
            self.tick()
        self.now = until
        return self

    def tick(self):
        self.now = max(self.now, self.alarm)
        return self.do(None, Tick())

    def time_out(self):
        return self.wait(self.seconds_left)
