"""Between hands: the button, the blinds, and chips moving into a hand and back out."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.poker.hand import play
from bot.poker.hand.cards import DECK, VALUE, Card, Shuffle
from bot.poker.hand.state import Hand, Player
from bot.poker.table.state import LAPSES, MoveContext, Seat, Table


def start_hand(table: Table, context: MoveContext) -> Table:
    rules = table.next_rules or table.rules
    quickened = table.rules.slow and rules.clock < table.rules.clock  # People may have gone away until their turn.
    summons = context.next_hand if table.paused or quickened or (table.tournament_id and not table.hand) else 0
    for seat in table.seats if rules.idle < table.rules.idle else ():  # The shorter allowance starts now.
        table = table if seat.out_since is None else table.reseat(seat, out_since=context.now)
    table = replace(table, rules=rules, next_rules=None, new_rules=table.next_rules is not None)
    if table.tournament_id:
        table = replace(table, rules=replace(rules, stakes=context.big_blind), moved={})
    seats, last = table.ready, table.hand
    cut: tuple[tuple[int, Card], ...] = ()
    if last is None:
        button, cut = _high_card(seats, context.shuffle)
    else:
        button = _next_button(seats, last)
    seats = _clockwise(seats, button.number)
    stacks = [seat.stack or table.rules.buy_in for seat in seats]  # A computer that has busted rebuys.
    players = [Player(s.person.id, s.number, s.person.name, n, n) for s, n in zip(seats, stacks, strict=True)]
    blinds, carried = _blinds(table, seats), sum(table.carried.values())
    hand = play.deal(context.next_hand, table.rules, players, blinds, context.shuffle(DECK), carried)
    hand = replace(hand, practice=table.practice)
    emptied = tuple(replace(seat, stack=0) if seat in seats else seat for seat in table.seats)
    return replace(table, hand=hand, seats=emptied, cut=cut, paused=False, summons=summons, voided=0)


def _clockwise(seats: Sequence[Seat], after: int) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.number <= after, seat.number))


def _high_card(seats: Sequence[Seat], shuffle: Shuffle) -> tuple[Seat, tuple[tuple[int, Card], ...]]:
    drawn: list[tuple[int, Card]] = []
    while len(seats) > 1:
        cards = list(zip(seats, shuffle(DECK), strict=False))
        drawn += [(seat.person.id, card) for seat, card in cards]
        best = max(VALUE[card] for _, card in cards)
        seats = [seat for seat, card in cards if VALUE[card] == best]
    return seats[0], tuple(drawn)


def _next_button(seats: Sequence[Seat], last: Hand) -> Seat:
    """With blinds it is the big blind that moves on, and the button is whoever sits before the blinds."""
    if last.rules.ante:
        return _clockwise(seats, last.players[-1].seat)[0]
    from_big_blind = _clockwise(seats, last.players[last.big_blind].seat)
    return from_big_blind[-2 if len(seats) > 2 and _was_big_blind(from_big_blind[-1], last) else -1]


def _was_big_blind(seat: Seat, last: Hand) -> bool:
    player = last.players[last.big_blind]
    return (player.id, player.seat) == (seat.person.id, seat.number)


def _blinds(table: Table, seats: Sequence[Seat]) -> list[int]:
    """What each posts, from the button's left. The small blind is the last big blind's, or else is dead."""
    small, big, last = table.rules.small_blind, table.rules.stakes, table.hand
    if len(seats) == 2:
        return [big, small]
    blinds = [small, big] if last is None or last.rules.ante or _was_big_blind(seats[0], last) else [big]
    posts = [last and not table.tournament_id and last.position(seat.person.id) is None for seat in seats]
    return blinds + [big if missed else 0 for missed in posts[len(blinds) :]]


def end_hand(table: Table, hand: Hand, now: float) -> tuple[Table, dict[int, int]]:
    """The table after `hand`, and what each player has won or lost, unless the chips were a tournament's."""
    table = replace(_return_stacks(table, hand, now), played=table.played + 1)
    if table.tournament_id:
        return replace(table, seats=tuple(seat for seat in table.seats if seat.stack)), {}
    staked = Counter(table.carried)
    staked.update({player.id: player.paid for player in hand.players})
    if hand.passed_out:
        return replace(table, carried=dict(staked)), {}
    return replace(table, carried={}), {player: hand.won(player) - chips for player, chips in staked.items()}


def void_hand(table: Table) -> Table:
    """Put back every chip of the hand in progress, as if it had never been dealt."""
    if (hand := table.live) is None:
        return table
    for player in hand.players:
        if seat := table.seat(player.id):
            table = table.reseat(seat, stack=seat.stack + player.stack + player.paid)
    return replace(table, hand=None, cut=(), voided=hand.number)


def _return_stacks(table: Table, hand: Hand, now: float) -> Table:
    """Return the stacks and winnings to the seats, and sit out the busted and the absent."""
    timed_out = {event.player for event in hand.log if event.timed_out}
    for player in hand.players:
        if seat := table.seat(player.id):
            stack = seat.stack + player.stack + hand.won(player.id)
            # Still hurried means no move since the last timeout, as when the blinds are won without a turn.
            lapses = seat.lapses + 1 if player.id in timed_out else seat.lapses if seat.hurried else 0
            out = not (stack or seat.is_computer) or lapses >= LAPSES or seat.out_since is not None
            table = table.reseat(seat, stack=stack, lapses=lapses, out_since=now if out else None, arrived=False)
    return table
