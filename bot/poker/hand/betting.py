"""One betting round: who must act, what they may do, and what it changes."""

from msgspec import Struct
from msgspec.structs import replace

from bot.language import Sentence
from bot.poker.hand.moves import AllIn, Bet, Call, Check, Fold, Raise
from bot.poker.hand.state import Event, Hand, Phase, Player, Verb, put
from bot.poker.refusal import Refusal

CAP = 4  # A bet and three raises.


class Options(Struct, frozen=True):
    """What the player to act may do: fold or call if `call` is anything, and check if not."""

    call: int
    raises: range  # The totals that they may bet or raise to. Often empty.
    opening: bool  # Nobody has bet, so a raise is called a bet.
    pot: int  # Outside fixed limit, the totals for a bet or raise of the pot and of half of it, legal or not.
    half_pot: int


def legal(hand: Hand) -> Options:
    """The one source of what is allowed. It reads only public facts."""
    player, rules = hand.actor, hand.rules
    call = to_call(hand, player)
    everything = player.bet + player.stack
    pot = 0 if rules.fixed else hand.pot + _short_blinds(hand) + hand.high - player.bet  # As it is after calling.
    raises = range(0)
    reopened = player.answered is None or _is_full(hand, hand.high - player.answered)
    if reopened and min(everything, _reach(hand, player)) > hand.high and not (rules.fixed and hand.bets >= CAP):
        least = hand.full_bet + _bet_size(hand) if rules.fixed else hand.high + _bet_size(hand)
        most = everything if rules.betting == "no-limit" else least if rules.fixed else max(least, hand.high + pot)
        raises = range(min(least, everything), min(most, everything) + 1)
    return Options(call, raises, hand.high == 0, hand.high + pot, hand.high + pot // 2)


def to_call(hand: Hand, player: Player) -> int:
    return max(0, min(_price(hand, player) - player.bet, player.stack))


def may_yet_bet(hand: Hand, player: Player) -> bool:
    """Whether a turn to bet can still come to them."""
    return not (hand.over or player.folded or not player.stack) and (
        not _alone(hand, player) or to_call(hand, player) > 0
    )


def _bet_size(hand: Hand) -> int:
    """A full bet or raise. In fixed limit it doubles after the second draw, or the only one."""
    if hand.rules.fixed:
        return hand.rules.stakes * (2 if hand.draws >= min(2, hand.rules.draws) else 1)
    return max(hand.rules.stakes, hand.step)


def _is_full(hand: Hand, increase: int) -> bool:
    """Whether it reopens the betting. In fixed limit, half a bet does."""
    return increase * (2 if hand.rules.fixed else 1) >= _bet_size(hand)


def _short_blinds(hand: Hand) -> int:
    """Before the draw, the pot is reckoned as if every blind were posted in full."""
    if hand.phase is not Phase.FIRST_ROUND:
        return 0
    full = {"small blind": hand.rules.small_blind, "big blind": hand.rules.stakes}
    return sum(full[event.verb] - event.amount for event in hand.log if event.verb in full)


def _reach(hand: Hand, player: Player) -> int:
    """The most that any opponent could put in this round."""
    return max([p.bet + p.stack for p in hand.players if not p.folded and p is not player])


def _alone(hand: Hand, player: Player) -> bool:
    return not any(p.stack and not p.folded and p is not player for p in hand.players)


def _price(hand: Hand, player: Player) -> int:
    """Against nothing but all-ins, even the big blind costs only what they put in."""
    return _reach(hand, player) if _alone(hand, player) else hand.high


def next_to_bet(hand: Hand, after: int) -> int | None:
    count = len(hand.players)
    for step in range(after + 1, after + 1 + count):
        player = hand.players[step % count]
        if player.folded or not player.stack:
            continue
        if _alone(hand, player):
            return step % count if player.bet < _reach(hand, player) else None
        if player.answered is None or player.bet < hand.high:
            return step % count
    return None


def place(hand: Hand, move: Bet, timed_out: bool = False) -> Hand:
    """Make the actor's move, leaving the turn where it is."""
    player = hand.actor
    verb, to = _resolve(player, legal(hand), move)
    chips = to - player.bet
    high, full_bet, bets = max(hand.high, to), hand.full_bet, hand.bets
    if to > hand.high and _is_full(hand, to - full_bet):
        full_bet, bets = to, bets + 1
    player = replace(
        player,
        stack=player.stack - chips,
        bet=to,
        paid=player.paid + chips,
        answered=high,
        folded=verb == "fold",
    )
    event = Event(player.id, verb, to if to > hand.high else chips, not player.stack, timed_out)
    players = put(hand.players, hand.turn, player)
    step = max(hand.step, to - hand.high)
    return replace(hand, players=players, high=high, full_bet=full_bet, step=step, bets=bets, log=(*hand.log, event))


def _resolve(player: Player, options: Options, move: Bet) -> tuple[Verb, int]:
    """What the move amounts to, and the player's bet after it."""
    aggression: Verb = "bet" if options.opening else "raise"
    match move:
        case Fold() if options.call:
            return "fold", player.bet
        case Check() if not options.call:
            return "check", player.bet
        case Call() if options.call:
            return "call", player.bet + options.call
        case Raise(None) if len(options.raises) == 1:
            return aggression, options.raises[0]
        case Raise(int(to)) if to in options.raises:
            return aggression, to
        case AllIn() if options.call == player.stack:
            return "call", player.bet + player.stack
        case AllIn() if player.bet + player.stack in options.raises:
            return aggression, player.bet + player.stack
    raise _refusal(options, move)


def _refusal(options: Options, move: Bet) -> Refusal:
    """Why an illegal move is illegal, and every move that is not."""
    match move:
        case Fold():
            return Refusal("Checking is free, so don't fold.", advice(options))
        case Check():
            return Refusal("You can't check, as there's a bet to match.", advice(options))
        case Call():
            return Refusal("There's no bet to call.", advice(options))
        case _ if not options.raises:
            return Refusal("You can't put in more here.", advice(options))
        case AllIn():
            return Refusal("The limit doesn't allow all your chips.", advice(options))
        case Raise(None):
            return Refusal("Say how much.", advice(options))
    return Refusal("That amount isn't allowed.", advice(options))


def advice(options: Options) -> Sentence:
    """Everything that the player to act may do."""
    call, raises = options.call, options.raises
    if not raises:
        return Sentence("You can fold, or call {call}.", call=call) if call else Sentence("You can only check.")
    amounts = {"call": call, "least": raises[0], "most": raises[-1]}
    if call and len(raises) == 1:
        return Sentence("You can fold, call {call}, or raise to {least}.", **amounts)
    if call:
        return Sentence("You can fold, call {call}, or raise to anything from {least} to {most}.", **amounts)
    if options.opening and len(raises) == 1:
        return Sentence("You can check, or bet {least}.", **amounts)
    if options.opening:
        return Sentence("You can check, or bet anything from {least} to {most}.", **amounts)
    if len(raises) == 1:
        return Sentence("You can check, or raise to {least}.", **amounts)
    return Sentence("You can check, or raise to anything from {least} to {most}.", **amounts)


def close_round(hand: Hand) -> Hand:
    """Give back what nobody matched, and clear the bets."""
    *_, second, top = sorted(player.paid for player in hand.players)
    players, log = [], hand.log
    for player in hand.players:
        uncalled = top - second if player.paid == top else 0
        if uncalled:
            log = (*log, Event(player.id, "return", uncalled))
        players.append(
            replace(player, stack=player.stack + uncalled, paid=player.paid - uncalled, bet=0, answered=None)
        )
    return replace(hand, players=tuple(players), high=0, full_bet=0, step=0, bets=0, log=log)
