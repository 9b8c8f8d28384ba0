"""A tournament for the rules' tests, in the words of `kit`."""

import math

from msgspec.structs import replace

from bot.poker.hand.rules import Rules
from bot.poker.table import deadlines as table_deadlines
from bot.poker.table.moves import Tick
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import Change
from bot.poker.tournament import deadlines, directing, seating, transition
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.moves import CheckClock, GiveThread, Open
from bot.poker.tournament.state import Tournament
from tests.poker.kit import PAUSE, WALLET, A, Game

ID = 1 << 40


class Contest(Game):
    """A opens it. With `stacks`, those players are seated with them and the first hand is still to be dealt.

    `table` is its first open table, or before the start, its lobby as if that were one.
    """

    def __init__(
        self,
        stacks=(),
        seed=0,
        entry=100,
        players=None,
        speed="turbo",
        starts=None,
        late=0,
        play=True,
        lots=tuple,
        **rules,
    ):
        super().__init__(seed=seed)
        self.lots, self.hands, rules = lots, 0, Rules(**{"stakes": 20} | rules)
        for player in range(1, 121):
            self.ledger["wallet", player] = WALLET
        self.floor = Floor(Tournament(ID, 1, 1, rules, entry, players or rules.seats, speed, "", starts, late))
        self.do(A, Open(self.funds(A), play))
        for player in range(A + 1, len(stacks) + 1):
            self.join(player)
        if stacks:
            floor = seating.draw_seats(self.floor.changed(deadline=None), lots)
            for table in floor.tables:
                seats = tuple(replace(seat, stack=stacks[seat.person.id - 1]) for seat in table.seats)
                floor = floor.with_table(replace(table, seats=seats, needs_thread=False, channel=table.id))
            self._keep(
                directing.set_tables_clocks(self.floor, directing.put_in_order(floor, self.context), self.context)
            )

    @property
    def tournament(self):
        return self.floor.tournament

    @property
    def context(self):
        return MoveContext(self.now, self.shuffle, PAUSE, self.hands + 1, lots=self.lots)

    @property
    def sizes(self):
        return [len(table.seats) for table in self.floor.open]

    def _keep(self, floor):
        whole = floor.tournament
        self.floor = floor if whole.closed else Floor(whole, tuple(floor.open))
        lobby = Table(
            ID,
            1,
            1,
            whole.rules,
            host=whole.host,
            seats=() if whole.closed else tuple(floor.seats),
            closed=whole.closed,
        )
        self.table = next(iter(self.floor.tables), lobby)

    def outcome(self, player, move, seen=None, at=None):
        at = at or (self.floor.table_of(player) or self.table).id
        return transition.apply(self.floor, at, player, move, self.context, seen)

    def do(self, player, move, seen=None, at=None):
        self.whole, before = self.outcome(player, move, seen, at), self.table
        self._keep(self.whole.floor)
        self.hands = max([self.hands, *(change.table.number for change in self.whole.changes)])
        record = next((change.record for change in self.whole.changes), None)
        self.change = Change(before, self.table, self.whole.transfers, record, self.whole.nets)
        return self._book()

    def give_threads(self):
        for table in self.floor.open:
            if table.needs_thread and self.floor.table(table.id) and not self.tournament.closed:
                self.do(None, GiveThread(table.id + table.threads_lost), at=table.id)
        return self

    @property
    def alarm(self):
        return min([deadlines.alarm(self.tournament), *map(table_deadlines.alarm, self.floor.open)])

    def tick(self):
        assert self.alarm < math.inf, "Nothing will ever happen"
        self.now = max(self.now, self.alarm)
        due = [table for table in self.floor.open if table_deadlines.alarm(table) <= self.now]
        return self.do(None, Tick(), at=due[0].id) if due else self.do(None, CheckClock())
