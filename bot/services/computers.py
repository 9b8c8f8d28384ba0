"""The computer players' turns, and what the expert remembers of each open table. That is never saved."""

from random import Random

from bot.computer.replay import Reads, learn
from bot.computer.skills import decide
from bot.poker.table.state import Table, public
from bot.poker.table.transition import Change
from bot.services.requests import Request, Update


class ComputerPlayers:
    def __init__(self) -> None:
        self._reads: dict[int, Reads] = {}  # By table.

    def request(self, table: Table, random: Random) -> Request:
        """The computer to act decides from what its own seat can see."""
        hand = public(table).live
        assert hand is not None
        seat, holding = table.seat(hand.actor.id), table.holding(hand.actor.id)
        assert seat and seat.person.skill and holding
        move = decide(seat.person.skill, hand, holding, random, self._reads.get(table.id, {}))
        return Request(table.id, move, seat.person.user)

    def watch(self, update: Update) -> None:
        for change in update.changes:
            self._learn(change)

    def _learn(self, change: Change) -> None:
        """Learn from each hand that ends while an expert is seated."""
        table = change.table
        if table.closed:
            self._reads.pop(table.id, None)
        elif change.record and change.before.live and any(seat.person.skill == "expert" for seat in table.seats):
            hand, reads = public(table).hand, self._reads.setdefault(table.id, {})
            assert hand is not None
            reads |= learn(hand, reads)
