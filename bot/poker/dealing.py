"""Between hands: the button, the blinds, and chips moving into a hand and back out."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.poker import play
from bot.poker.cards import DECK, VALUE, Card, Shuffle
from bot.poker.hand import Hand, Player
from bot.poker.table import LAPSES, Seat, Table, World
from bot.poker.tournament import BIG_BLINDS, count_hand


def start_hand(table: Table, world: World) -> Table:
    summons = world.next_hand if table.paused or (table.tournament and not table.hand) else 0
    if tournament := table.tournament:
        table = replace(
            table,
            rules=replace(table.rules, stakes=BIG_BLINDS[tournament.level]),
            tournament=replace(tournament, entrants=table.entrants),
        )
    seats, last = table.ready, table.hand
    cut: tuple[tuple[int, Card], ...] = ()
    if last is None:
        button, cut = _high_card(seats, world.shuffle)
    else:
        button = _next_button(seats, last)
    seats = _clockwise(seats, button.number)
    players = [Player(s.person.id, s.number, s.person.name, s.stack, s.stack) for s in seats]
    blinds, carried = _blinds(table, players), sum(table.carried.values())
    hand = play.deal(world.next_hand, table.rules, players, blinds, world.shuffle(DECK), carried)
    emptied = tuple(replace(seat, stack=0) if seat in seats else seat for seat in table.seats)
    return replace(table, hand=hand, seats=emptied, cut=cut, paused=False, summons=summons)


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
    """With blinds it is the big blind that moves on, so nobody pays it twice or skips it."""
    if last.rules.ante:
        return _clockwise(seats, last.players[-1].seat)[0]
    from_big_blind = _clockwise(seats, last.players[0 if len(last.players) == 2 else 1].seat)
    return from_big_blind[-1 if len(seats) == 2 else -2]


def _blinds(table: Table, players: Sequence[Player]) -> list[int]:
    small, big = table.rules.small_blind, table.rules.stakes
    if len(players) == 2:
        return [big, small]
    blinds = [small, big] + [0] * (len(players) - 2)
    last = table.hand
    return [big if last and last.position(p.id) is None else blind for p, blind in zip(players, blinds, strict=True)]


def end_hand(table: Table, hand: Hand, now: float) -> tuple[Table, dict[int, int]]:
    """The table after `hand`, and what each player has won or lost from their wallet's chips."""
    table = replace(_return_stacks(table, hand, now), played=table.played + 1)
    if table.tournament:
        survivors = tuple(seat for seat in table.seats if seat.stack)
        return replace(table, seats=survivors, tournament=count_hand(table.tournament, hand)), {}
    staked = Counter(table.carried)
    staked.update({player.id: player.paid for player in hand.players})
    if hand.passed_out:
        return replace(table, carried=dict(staked)), {}
    return replace(table, carried={}), {player: hand.won(player) - chips for player, chips in staked.items()}


def _return_stacks(table: Table, hand: Hand, now: float) -> Table:
    """Return the stacks and winnings to the seats, and sit out the busted and the absent."""
    timed_out = {event.player for event in hand.log if event.timed_out}
    for player in hand.players:
        if seat := table.seat(player.id):
            stack = seat.stack + player.stack + hand.won(player.id)
            if not stack and seat.person.level and not table.tournament:
                stack = table.rules.buy_in  # A computer rebuys.
            # Still hurried means no move since the last timeout, as when the blinds are won without a turn.
            lapses = seat.lapses + 1 if player.id in timed_out else seat.lapses if seat.hurried else 0
            out = not stack or lapses >= LAPSES or seat.out_since is not None
            table = table.reseat(seat, stack=stack, lapses=lapses, novice=False, out_since=now if out else None)
    return table
