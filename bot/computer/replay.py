"""Going through a hand's public log, to get its `Facts` and what it shows of each player."""

from collections.abc import Iterator, Mapping, Sequence

from bot.computer import facts as known
from bot.computer import reads as habits
from bot.computer.facts import FOLDED, Facts
from bot.computer.reads import Read
from bot.poker.hand.state import Event, Hand, Phase

Reads = dict[int, Read]  # By player.


def turns(facts: Facts, players: Sequence[int], log: Sequence[Event]) -> Iterator[tuple[Event, int]]:
    """Each move, with its count or its amount. While one is being looked at, `facts` stand as they did before it."""
    for event in log:
        seat = players.index(event.player)
        if event.verb in ("ante", "small blind", "big blind"):
            known.post(facts, seat, event.amount)
        elif event.verb == "draw":
            known.give_turn(facts, seat, True)
            yield event, event.amount
            known.draw(facts, event.amount)
        elif event.verb != "return":
            known.give_turn(facts, seat, False)
            to = FOLDED if event.verb == "fold" else event.amount + facts.bet[seat] * (event.verb in ("check", "call"))
            yield event, to
            known.place(facts, to)


def before_deal(hand: Hand) -> tuple[Facts, list[int]]:
    facts = known.start(hand.rules, [player.began for player in hand.players], hand.carried)
    return facts, [player.id for player in hand.players]


def facts_of(hand: Hand) -> Facts:
    """The facts as the hand stands."""
    facts, players = before_deal(hand)
    for _ in turns(facts, players, hand.log):
        pass
    return _at_its_turn(facts, hand)


def follow(hand: Hand, earlier: Mapping[int, Read]) -> tuple[Facts, list[Read]]:
    """The facts as the hand stands, and by seat, the `earlier` reads with this hand's moves added."""
    facts, players = before_deal(hand)
    reads = [Read(earlier[player].tallies.copy()) if player in earlier else Read() for player in players]
    for _, move in turns(facts, players, hand.log):
        habits.note_move(reads[facts.turn], facts, move)
    return _at_its_turn(facts, hand), reads


def _at_its_turn(facts: Facts, hand: Hand) -> Facts:
    if not hand.over:
        known.give_turn(facts, hand.turn, hand.phase is Phase.DRAW)
    return facts


def learn(hand: Hand, earlier: Reads) -> Reads:
    """The reads on those who were dealt a finished hand."""
    return {player.id: read for player, read in zip(hand.players, follow(hand, earlier)[1], strict=True)}
