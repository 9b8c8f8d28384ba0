"""The turns of a finished hand at which the expert would clearly have done otherwise."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.computer.advice import BetAdvice, DrawAdvice, Turn
from bot.computer.choices import NATURAL
from bot.computer.odds import outcomes
from bot.poker.hand import play
from bot.poker.hand.cards import Cards
from bot.poker.hand.moves import Bet, Call, Check, Draw, Fold, Raise
from bot.poker.hand.state import Event, Hand, Holding, Player
from bot.poker.table.record import PlayerRecord, Record

SELDOM = 0.05  # A move that the expert makes more often than this is part of its mix.
NEARBY = 40  # Hands within one part in this many of the range of buckets are too close to call.
CLEARLY = 0.025  # A better draw makes some kind of hand this much more often, and none that much less.
MOST_REMARKS = 6
UNSEEN: Cards = ("As",) * 200  # Stands for every card but the player's own. Five of them can open.


class Remark(Struct, frozen=True):
    made: Bet | Draw
    holding: Holding
    advice: BetAdvice | DrawAdvice


def review(record: Record, part: PlayerRecord) -> list[Remark]:
    remarks = (_remark(Turn(hand, holding), made) for hand, holding, made in _turns(record, part))
    return list(islice(filter(None, remarks), MOST_REMARKS))


def _turns(record: Record, part: PlayerRecord) -> Iterator[tuple[Hand, Holding, Bet | Draw]]:
    """Deal the hand again with nobody else's cards, and stop at each move that the player chose."""
    rules, exchanges, holding = record.rules, iter(record.exchanges(part)), Holding(record.dealt(part))
    posted = {"small blind": rules.small_blind, "big blind": rules.stakes}
    blinds = {event.player: posted[event.verb] for event in record.log if event.verb in posted}
    players = [Player(each.player, each.seat, "", each.began, each.began) for each in record.players]
    hand = play.deal(record.number, rules, players, [blinds.get(p.id, 0) for p in players], UNSEEN, record.carried)
    for event in record.log:
        if event.verb in ("ante", "return", *posted):
            continue
        chosen = event.player == part.player and not (event.timed_out or event.absent)
        if event.verb != "draw":
            if chosen:
                yield hand, holding, _bet(event)
            hand = play.act(hand, event.player, _bet(event), tuple)
            continue
        if event.player == part.player:
            exchange = next(exchanges)
            if chosen:
                yield hand, holding, Draw(exchange.thrown)
            cards = rules.game.arrange(exchange.kept + exchange.fresh)
            holding = replace(holding, cards=cards, thrown=holding.thrown + exchange.thrown)
        hand = play.move_for(hand.hold(hand.turn, marks=tuple(range(event.amount))), tuple, timed_out=False)


def _bet(event: Event) -> Bet:
    plain: dict[str, Bet] = {"fold": Fold(), "check": Check(), "call": Call()}
    return plain.get(event.verb) or Raise(event.amount)


def _remark(turn: Turn, made: Bet | Draw) -> Remark | None:
    if isinstance(made, Draw):
        better = turn.draw(NATURAL)
        usual = [move for move, share in turn.moves(turn.bucket).items() if share > SELDOM and isinstance(move, Draw)]
        if {*made.discards} in [{*move.discards} for move in usual] or not _is_clearly_better(turn, better, made):
            return None
        return Remark(made, turn.holding, DrawAdvice(turn.hand, turn.holding, better))
    buckets = len(turn.trained.hands.dealt)
    reach = max(1, buckets // NEARBY)
    for bucket in range(max(0, turn.bucket - reach), min(buckets, turn.bucket + reach + 1)):
        if sum(share for move, share in turn.moves(bucket).items() if type(move) is type(made)) > SELDOM:
            return None
    advice = turn.advice()
    return None if type(advice.move) is type(made) else Remark(made, turn.holding, advice)


def _is_clearly_better(turn: Turn, better: Draw, made: Draw) -> bool:
    ours, theirs = _chances(turn, better), _chances(turn, made)
    return _gain(ours, theirs) >= CLEARLY > _gain(theirs, ours)


def _chances(turn: Turn, draw: Draw) -> dict[int, float]:
    """Of ending with each kind of hand."""
    held = turn.holding
    kept = tuple(card for card in held.cards if card not in draw.discards)
    ways = outcomes(turn.hand.rules.game, kept, held.cards + held.thrown)
    total = sum(ways.values())
    return {kind: each / total for kind, each in ways.items()}


def _gain(one: dict[int, float], other: dict[int, float]) -> float:
    """The most by which one draw is likelier than the other to reach any kind of hand."""
    return max(sum(one.get(kind, 0) - other.get(kind, 0) for kind in other | one if kind >= least) for least in one)
