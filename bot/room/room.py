"""Every open table. A move is applied, then committed, and only then kept and shown."""

import math
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from random import SystemRandom

from msgspec.structs import replace

from bot.computer.levels import decide
from bot.poker import clock
from bot.poker.cards import Shuffle
from bot.poker.game import Change, Seen, apply
from bot.poker.moves import Close, Join, Level, Move, Rebuy, SeatComputers, Tick, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import Table, World, public
from bot.room.alarms import Alarms
from bot.room.tasks import Tasks, log_bug
from bot.store import clubs, history, tables, wallets
from bot.store.computers import computers
from bot.store.database import Database, Unsaved, Writer
from bot.store.wallets import Visitor

RETRY_SECONDS = 10
BUG = "Something went wrong on my side."


class Closed(Refusal):
    def __init__(self) -> None:
        super().__init__("That table has closed. Open a new one with /poker start.")


class Room:
    """Moves take turns on the database's one writer, and that is the only lock: SQLite would queue them anyway."""

    def __init__(
        self, db: Database, tasks: Tasks, now: Callable[[], float], shuffle: Shuffle, pause: float, think: float = 1
    ) -> None:
        self.tables: dict[int, Table] = {}
        self.channels: dict[int, int] = {}  # Each channel's table.
        self.on_change: Callable[[Change], None] = lambda change: None
        self.in_touch: Callable[[Table], Awaitable[bool]] | None = None  # Whether its players could have moved.
        self._db, self._now, self._shuffle, self._pause, self._think = db, now, shuffle, pause, think
        self._alarms = Alarms(lambda table: tasks.start(self._tick(table)))
        self._random = SystemRandom()
        self.hands: dict[int, int] = {}  # The last hand number in each server.

    async def load(self) -> None:
        self.hands = await clubs.hand_counts(self._db.reader)
        for table in await tables.load(self._db.reader):
            self._keep(table)

    def stop_clocks(self) -> None:
        self._alarms.switch_off()

    def start_clocks(self, lost: float = math.inf) -> None:
        """Run the clocks, giving back `lost` seconds. A restart does the same, so this needs no commit."""
        self._alarms.on = True
        for table in list(self.tables.values()):
            self._keep(clock.restore(table, self._world(table), lost))

    def table(self, table: int) -> Table:
        if table not in self.tables:
            raise Closed
        return self.tables[table]

    async def open(self, table: Table, host: Visitor, chips: int | None) -> Change:
        async with self._db.writing() as db:
            if table.channel in self.channels:
                raise Refusal("This channel already has a table. Sit down with /poker join.")
            purse = await wallets.purse(db, host, self._now())
            return await self._apply(db, table, None, Join(purse, chips))

    async def buy(self, table: int, visitor: Visitor, move: type[Join | Rebuy], chips: int | None) -> Change:
        async with self._db.writing() as db:
            before = self.table(table)
            purse = await wallets.purse(db, visitor, self._now())
            return await self._apply(db, before, purse.person.id, move(purse, chips))

    async def seat_computers(self, table: int, user: int, level: Level, count: int | None) -> Change:
        async with self._db.writing() as db:
            before = self.table(table)
            move = SeatComputers(tuple(await computers(db, before.guild, level)), count)
            return await self._apply(db, before, before.player_of(user), move)

    async def play(self, table: int, user: int | None, move: Move, seen: Seen | None = None) -> Change:
        try:
            async with self._db.writing() as db:
                before = self.table(table)
                return await self._apply(db, before, before.player_of(user), move, seen)
        except Unsaved:
            self._give_time(table)
            raise

    async def rename(self, db: Writer, players: Collection[int], name: str) -> None:
        """Change a name where it lingers: in the last hand of a table that its owner has left."""
        for before in list(self.tables.values()):
            if (hand := before.hand) and any(player.id in players for player in hand.players):
                dealt = tuple(replace(p, name=name) if p.id in players else p for p in hand.players)
                change = Change(before, replace(before, hand=replace(hand, players=dealt)), [], None, {})
                await tables.commit(db, change, self._now())
                self._keep(change.table)
                self.on_change(change)

    async def close(self, table: int, reason: str) -> None:
        with suppress(Closed, Unsaved):
            await self.play(table, None, Close(reason))

    async def _tick(self, table: int) -> None:
        with suppress(Refusal):
            due = self.table(table)
            timing_out = due.live and self._now() >= due.deadline and not is_computer(due.live.actor.id)
            if timing_out and self.in_touch and not await self.in_touch(due):
                self._give_time(table)
            elif self._alarms.on:
                # The deadline may pass while this waits its turn, but nobody is timed out without that check.
                await self.play(table, None, Tick(time_out=bool(timing_out)))

    def _give_time(self, table: int) -> None:
        """Nobody is timed out for a move that we could not take."""
        if waiting := self.tables.get(table):
            self._keep(clock.restore(waiting, self._world(waiting), math.inf), RETRY_SECONDS)

    async def _apply(
        self, db: Writer, before: Table, player: int | None, move: Move, seen: Seen | None = None
    ) -> Change:
        world = self._world(before)
        try:
            change = (
                self._due(before, move, world) if isinstance(move, Tick) else apply(before, player, move, world, seen)
            )
            if change.table.closed:
                change = replace(change, names=await history.names(db, change.table.tally))
            if change.table != before:
                await tables.commit(db, change, world.now)
            if self.tables.get(before.id, before) is not before:  # Time was given back while we were committing.
                change = replace(change, table=clock.restore(change.table, world, math.inf))
            self._keep(change.table)
            self.on_change(change)
        except Refusal:
            raise
        except Exception as error:
            log_bug(f"Closing table {before.id}", error)
            if before.id in self.tables and not isinstance(move, Close):
                await self._apply(db, self.tables[before.id], None, Close(BUG))
            raise Refusal(f"{BUG} The table has closed, and everyone's chips are back in their wallets.") from None
        return change

    def _due(self, table: Table, tick: Tick, world: World) -> Change:
        """A computer's move, which it makes from its own seat's view, or else the clock's."""
        hand = public(table).live
        seat = table.seat(hand.actor.id) if hand else None
        holding = table.holding(hand.actor.id) if hand else None
        if not (hand and seat and holding and seat.person.level and world.now >= table.deadline):
            return apply(table, None, tick, world)
        move = decide(seat.person.level, hand, holding, self._random)
        try:
            return apply(table, seat.person.id, move, world)
        except Refusal as error:
            raise ValueError("a computer made an illegal move") from error

    def _keep(self, table: Table, quiet_for: float = 0) -> None:
        self.hands[table.guild] = max(table.number, self.hands.get(table.guild, 0))
        if table.closed:
            del self.tables[table.id], self.channels[table.channel]
            self._alarms.clear(table.id)
        else:
            self.tables[table.id], self.channels[table.channel] = table, table.id
            self._alarms.set(table.id, max(quiet_for, clock.alarm(table) - self._now()))

    def _world(self, table: Table) -> World:
        return World(self._now(), self._shuffle, self._pause, self.hands.get(table.guild, 0) + 1, self._think)
