"""A hand from the deal to the showdown."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.poker.hand import betting, draw, pots
from bot.poker.hand.cards import Cards, Shuffle
from bot.poker.hand.games import HIGH
from bot.poker.hand.moves import Bet, Call, Check, CheckOrFold, Fold, Pick, Play, Queue
from bot.poker.hand.ranking import Category
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Event, Hand, Holding, Phase, Player, Secrets, Verb
from bot.poker.refusal import Refusal, Stale

OPENERS = (Category.PAIR, (11,))  # Any pair of jacks ranks above this.


def deal(
    number: int, rules: Rules, players: Sequence[Player], blinds: Sequence[int], deck: Cards, carried: int = 0
) -> Hand:
    """Start a hand. `players` run clockwise from the button's left, and each takes the next five cards."""
    seated, log = [], []
    for player, blind in zip(players, blinds, strict=True):
        if chips := min(rules.ante or blind, player.stack):
            verb: Verb = "ante" if rules.ante else "big blind" if blind == rules.stakes else "small blind"
            log.append(Event(player.id, verb, chips, chips == player.stack))
        seated.append(replace(player, stack=player.stack - chips, bet=0 if rules.ante else chips, paid=chips))
    log.sort(key=lambda event: event.verb != "small blind")
    dealt, arrange = 5 * len(players), rules.game.arrange
    secrets = Secrets(tuple([Holding(arrange(deck[at : at + 5])) for at in range(0, dealt, 5)]), deck[dealt:])
    hand = Hand(number, rules, tuple(seated), secrets, carried=carried, log=tuple(log))
    if rules.ante:
        return _continue_round(hand, after=-1)
    big_blind = 0 if len(players) == 2 or blinds[0] == rules.stakes else 1  # First when the small blind is dead.
    hand = replace(hand, big_blind=big_blind, high=rules.stakes, full_bet=rules.stakes, bets=1)
    return _continue_round(hand, after=big_blind)


def act(hand: Hand, player: int, move: Play, shuffle: Shuffle) -> Hand:
    if isinstance(move, Pick):
        return _serve_queue(draw.pick(hand, _position(hand, player), move), shuffle)
    if isinstance(move, Queue):
        return _serve_queue(_queue(hand, _position(hand, player), move), shuffle)
    expect_turn(hand, player)
    if not isinstance(move, Check):
        expect_openers(hand)
    return _serve_queue(_bet(hand, move), shuffle)


def _queue(hand: Hand, position: int, move: Queue) -> Hand:
    """A player has one queued bet at most, so this replaces any other."""
    player = hand.players[position]
    check_or_fold, price = (move.on, 0) if isinstance(move, CheckOrFold) else (False, move.price)
    if (check_or_fold or price) and (move.round, move.acted) != (hand.round, hand.actions(player.id)):
        raise Stale("That turn has passed, so nothing is queued.")
    if price and price != betting.to_call(hand, player):
        raise Stale("The price has changed, so nothing is queued.")
    return hand.hold(position, check_or_fold=check_or_fold, will_call=price)


def expect_openers(hand: Hand) -> None:
    if hand.needs_openers and not can_open(hand.secrets.holdings[hand.turn]):
        raise Refusal("You need a pair of jacks or better to open. Check instead.")


def can_open(holding: Holding) -> bool:
    return HIGH.rank(holding.cards) > OPENERS


def expect_turn(hand: Hand, player: int) -> None:
    if _position(hand, player) != hand.turn:
        raise Refusal("It's {name}'s turn.", name=hand.actor.name)
    if hand.phase is Phase.DRAW:
        raise Refusal("It's your turn to draw, not to bet. Choose what to throw away, or stand pat.")


def _position(hand: Hand, player: int) -> int:
    position = hand.position(player)
    if position is None:
        raise Refusal("You're not in this hand.")
    if hand.players[position].folded:
        raise Refusal("You have folded this hand.")
    return position


def move_for(hand: Hand, shuffle: Shuffle, timed_out: bool) -> Hand:
    """Move for a player who is out of time, or away."""
    if hand.phase is Phase.DRAW:
        hand = _continue_draw(draw.exchange(hand, shuffle, timed_out))
    else:
        hand = _check_or_fold(hand, timed_out)
    return _serve_queue(hand, shuffle)


def _check_or_fold(hand: Hand, timed_out: bool = False) -> Hand:
    return _bet(hand, Fold() if betting.legal(hand).call else Check(), timed_out)


def _bet(hand: Hand, move: Bet, timed_out: bool = False) -> Hand:
    hand = betting.place(hand, move, timed_out)
    for position, holding in enumerate(hand.secrets.holdings):
        if holding.will_call and holding.will_call != betting.to_call(hand, hand.players[position]):
            hand = hand.hold(position, will_call=0)
    if hand.actor.folded:
        muck = hand.secrets.muck + hand.secrets.holdings[hand.turn].cards
        hand = replace(hand, secrets=replace(hand.secrets, muck=muck))
        if sum(not player.folded for player in hand.players) == 1:
            return pots.award(betting.close_round(hand))
    return _continue_round(hand, after=hand.turn)


def _continue_round(hand: Hand, after: int) -> Hand:
    turn = betting.next_to_bet(hand, after)
    if turn is not None:
        return replace(hand, turn=turn)
    if hand.needs_openers:
        return replace(hand, phase=Phase.OVER)
    hand = betting.close_round(hand)
    if hand.draws == hand.rules.draws:
        return pots.award(hand)
    for position, holding in enumerate(hand.secrets.holdings):
        if holding.check_or_fold:  # It was meant for this round.
            hand = hand.hold(position, check_or_fold=False)
    return _continue_draw(replace(hand, phase=Phase.DRAW, draws=hand.draws + 1))


def _continue_draw(hand: Hand) -> Hand:
    turn = draw.next_to_draw(hand)
    if turn is not None:
        return replace(hand, turn=turn)
    return _continue_round(replace(hand, phase=Phase.LATER_ROUND), after=-1)


def _serve_queue(hand: Hand, shuffle: Shuffle) -> Hand:
    """Make the moves that players have queued."""
    while not hand.over:
        holding = hand.secrets.holdings[hand.turn]
        if hand.phase is Phase.DRAW and holding.queued:
            hand = _continue_draw(draw.exchange(hand, shuffle))
        elif hand.phase is not Phase.DRAW and holding.check_or_fold:
            hand = _check_or_fold(hand.hold(hand.turn, check_or_fold=False))
        elif hand.phase is not Phase.DRAW and holding.will_call:
            hand = _bet(hand, Call())
        else:
            break
    return hand
