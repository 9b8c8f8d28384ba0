"""Every open table. A move is applied, then committed, and only then kept and shown."""

import logging
import math
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from random import SystemRandom

from msgspec.structs import replace

from bot.computer.skills import decide
from bot.language import N_
from bot.poker.hand.cards import Shuffle
from bot.poker.hand.moves import Move
from bot.poker.people import Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import clock
from bot.poker.table.confirmation import Unconfirmed, expect_confirmed
from bot.poker.table.moves import Close, Ending, Join, Rebuy, SeatComputers, Tick, Void
from bot.poker.table.state import MoveContext, Table, public
from bot.poker.table.transition import Change, ExpectedTurn, apply
from bot.room.alarms import Alarms
from bot.room.clock import Clock
from bot.room.tasks import Tasks, log_bug
from bot.store import clubs, erasure, history, tables, wallets
from bot.store.computers import computers
from bot.store.database import Database, Statement, Unsaved, Writer
from bot.store.wallets import GuildUser

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
DISCORD_EPOCH_MS = 1_420_070_400_000


class Closed(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That table has closed. /poker table shows any that is open here now."))


class Room:
    """Moves take turns on the database's one writer, and that is the only lock: SQLite would queue them anyway."""

    def __init__(
        self, db: Database, tasks: Tasks, now: Callable[[], float], shuffle: Shuffle, pause: float, think: float = 1
    ) -> None:
        self.tables: dict[int, Table] = {}
        self.channels: dict[int, int] = {}  # Each channel's table.
        self.on_change: Callable[[Change], None] = lambda change: None
        self.in_touch: Callable[[Table], Awaitable[bool]] | None = None  # Whether its players could have moved.
        self.on_jump: Callable[[], object] = lambda: None
        self.clock = Clock(now, self._time_jumped)
        self._db, self._now, self._shuffle, self._pause, self._think = db, self.clock.now, shuffle, pause, think
        self._closing: dict[int, Ending] = {}  # Tables whose closing could not yet be saved.
        self._alarms = Alarms(lambda table: tasks.start(self._tick(table)))
        self._random = SystemRandom()
        self.hands: dict[int, int] = {}  # The last hand number in each server.

    async def load(self) -> None:
        self.hands = await clubs.hand_counts(self._db.reader)
        if await tables.is_restored(self._db.reader):
            await self._void_restored_hands()
        for table in await tables.load(self._db.reader):
            self._keep(table)

    async def _void_restored_hands(self) -> None:
        """Each table also takes a new id, so that no button from before the restore works on it."""
        changes = []
        for table in await tables.load(self._db.reader):
            change = apply(table, None, Void(), self._world(table))
            snowflake = int(self._now() * 1000 - DISCORD_EPOCH_MS) << 22
            renewed = replace(change.table, id=max(table.id, snowflake) + self._random.randrange(1, 1 << 22))
            changes.append(replace(change, table=renewed))
        async with self._db.writing() as db:
            await tables.commit_restored(db, changes, self._now())
        log.info("This database is a backup, so its hands in progress are void and its tables are paused")

    def _time_jumped(self, lost: float) -> None:
        log.info("The time of day moved by %d seconds in which nobody could play. The clocks move with it.", lost)
        self._restore(lost)
        self.on_jump()

    def stop_clocks(self) -> None:
        self._alarms.switch_off()

    def start_clocks(self, lost: float = math.inf) -> None:
        """Run the clocks, giving back `lost` seconds. A restart does the same, so this needs no commit."""
        self._alarms.on = True
        self._restore(lost)

    def _restore(self, lost: float) -> None:
        self._now()  # Any jump is dealt with first.
        for table in list(self.tables.values()):
            self._keep(clock.give_back(table, self._world(table), lost))

    def table(self, table: int) -> Table:
        if table not in self.tables:
            raise Closed
        return self.tables[table]

    async def open(self, table: Table, host: GuildUser, chips: int | None) -> Change:
        async with self._db.writing() as db:
            if table.channel in self.channels:
                raise Refusal("This channel already has a table. /poker table shows it.")
            funds, unsaved = await wallets.funds(db, host, self._now())
            return await self._apply(db, table, None, Join(funds, chips), unsaved=unsaved)

    async def buy(self, table: int, visitor: GuildUser, move: type[Join | Rebuy], chips: int | None) -> Change:
        async with self._db.writing() as db:
            before = self.table(table)
            funds, unsaved = await wallets.funds(db, visitor, self._now())
            return await self._apply(db, before, funds.person.id, move(funds, chips), unsaved=unsaved)

    async def seat_computers(self, table: int, user: int, level: Skill, count: int | None) -> Change:
        async with self._db.writing() as db:
            before = self.table(table)
            people, unsaved = await computers(db, before.guild, level)
            move = SeatComputers(tuple(people), count)
            return await self._apply(db, before, before.player_of(user), move, unsaved=unsaved)

    async def play(
        self,
        table: int,
        user: int | None,
        move: Move,
        expected: ExpectedTurn | None = None,
        confirmed: int | None = None,
    ) -> Change:
        """`user` is None for the bot's own moves, which need no confirmation."""
        try:
            async with self._db.writing() as db:
                before = self.table(table)
                return await self._apply(
                    db, before, before.player_of(user), move, expected, (), user and (confirmed or -1)
                )
        except Unsaved:
            self._give_time(table)
            raise

    async def erase(self, db: Writer, user: int, players: Collection[int]) -> None:
        """Their name lingers in the last hand of any table that they have left."""
        changes = []
        for before in self.tables.values():
            if (hand := before.hand) and any(player.id in players for player in hand.players):
                dealt = tuple(replace(p, name=erasure.ERASED) if p.id in players else p for p in hand.players)
                changes.append(Change(before, replace(before, hand=replace(hand, players=dealt)), [], None, {}))
        now = self._now()
        await erasure.erase(db, user, now, *(each for change in changes for each in tables.statements(change, now)))
        for change in changes:
            self._keep(change.table)
            self.on_change(change)

    async def close(self, table: int, reason: Ending) -> None:
        """If that cannot be saved, the table's alarm tries again, and times nobody out meanwhile."""
        if table in self.tables:
            self._closing[table] = reason
            with suppress(Closed, Unsaved):
                await self.play(table, None, Close(reason))

    async def _tick(self, table: int) -> None:
        if table in self._closing:
            await self.close(table, self._closing[table])
            return
        with suppress(Refusal):
            now = self._now()  # First, as it may move the deadlines.
            due = self.table(table)
            timing_out = due.live and now >= due.deadline and not is_computer(due.live.actor.id)
            if timing_out and self.in_touch and not await self.in_touch(due):
                self._give_time(table)
            elif self._alarms.on:
                # The deadline may pass while this waits its turn, but nobody is timed out without that check.
                await self.play(table, None, Tick(time_out=bool(timing_out)))

    def _give_time(self, table: int) -> None:
        """Nobody is timed out for a move that we could not take."""
        if waiting := self.tables.get(table):
            self._keep(clock.give_back(waiting, self._world(waiting), math.inf), RETRY_SECONDS)

    async def _apply(
        self,
        db: Writer,
        before: Table,
        player: int | None,
        move: Move,
        expected: ExpectedTurn | None = None,
        unsaved: Sequence[Statement] = (),
        confirmed: int | None = None,
    ) -> Change:
        context = self._world(before)
        before = self.tables.get(before.id, before)  # Reading the time may have moved its deadlines.
        try:
            change = (
                self._due(before, move, context)
                if isinstance(move, Tick)
                else apply(before, player, move, context, expected)
            )
            if confirmed:
                expect_confirmed(change, player, move, confirmed)
            if change.table.closed:
                change = replace(
                    change, names=await history.names(db, change.table.tally | change.table.practice_tally)
                )
            if change.table != before:
                await tables.commit(db, change, context.now, *unsaved)
            if self.tables.get(before.id, before) is not before:  # Time was given back while we were committing.
                change = replace(change, table=clock.give_back(change.table, context, math.inf))
            self._keep(change.table)
            self.on_change(change)
        except (Refusal, Unconfirmed):
            raise
        except Exception as error:
            log_bug(f"Closing table {before.id}", error)
            if before.id in self.tables and not isinstance(move, Close):
                self._closing[before.id] = Ending.BUG
                await self._apply(db, self.tables[before.id], None, Close(Ending.BUG))
            raise Refusal("Something went wrong on my side, so the table has closed. No chips were lost.") from None
        return change

    def _due(self, table: Table, tick: Tick, context: MoveContext) -> Change:
        """A computer's move, which it makes from its own seat's view, or else the clock's."""
        hand = public(table).live
        seat = table.seat(hand.actor.id) if hand else None
        holding = table.holding(hand.actor.id) if hand else None
        if not (hand and seat and holding and seat.person.skill and context.now >= table.deadline):
            return apply(table, None, tick, context)
        move = decide(seat.person.skill, hand, holding, self._random)
        try:
            return apply(table, seat.person.id, move, context)
        except Refusal as error:
            raise ValueError("a computer made an illegal move") from error

    def _keep(self, table: Table, quiet_for: float = 0) -> None:
        self.hands[table.guild] = max(table.number, self.hands.get(table.guild, 0))
        if table.closed:
            del self.tables[table.id], self.channels[table.channel]
            self._closing.pop(table.id, None)
            self._alarms.clear(table.id)
        else:
            self.tables[table.id], self.channels[table.channel] = table, table.id
            wait = max(quiet_for, clock.alarm(table) - self._now())
            self._alarms.set(table.id, RETRY_SECONDS if table.id in self._closing else wait)

    def _world(self, table: Table) -> MoveContext:
        return MoveContext(self._now(), self._shuffle, self._pause, self.hands.get(table.guild, 0) + 1, self._think)
