"""Every open table. A move waits its turn, goes through the rules, is committed, and only then is published."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.hand.cards import Shuffle
from bot.poker.people import Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table import deadlines
from bot.poker.table.confirmation import Unconfirmed, expect_confirmed
from bot.poker.table.moves import Close, Ending, Join, Rebuy, SeatComputers, Tick
from bot.poker.table.state import MoveContext, Table
from bot.poker.table.transition import Change, apply
from bot.services.clock import Clock
from bot.services.computers import ComputerPlayers
from bot.services.locks import Locks
from bot.services.requests import Closed, Request, Update
from bot.services.restoring import void_restored_hands
from bot.services.tasks import Tasks, log_bug
from bot.store import clubs, history, tables, wallets
from bot.store.batches import Statement, Unsaved
from bot.store.computers import computers
from bot.store.database import Database
from bot.store.wallets import GuildUser

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class Dealer(Struct, frozen=True):
    """Chance and pace, which tests and the demo replace."""

    shuffle: Shuffle
    random: Random  # For computers' choices.
    pause: float  # Seconds between hands.
    think: float = 1  # Seconds that a computer takes over a move.


class Tables:
    def __init__(
        self, db: Database, guild_locks: Locks, tasks: Tasks, time_of_day: Callable[[], float], dealer: Dealer
    ) -> None:
        self.clock = Clock(time_of_day, self._time_jumped)
        self._db, self._guild_locks, self._tasks, self._dealer = db, guild_locks, tasks, dealer
        self._locks = Locks()
        self._tables: dict[int, Table] = {}
        self._by_channel: dict[int, int] = {}
        self._last_hand: dict[int, int] = {}  # The number of each server's last deal.
        self._given_back: dict[int, float] = {}  # For tables that are committing: seconds given back meanwhile.
        self._closing: set[int] = set()
        self._computers = ComputerPlayers()
        self._subscribers: list[Callable[[Update], None]] = [lambda update: self._computers.watch(update.change)]

    def subscribe(self, subscriber: Callable[[Update], None]) -> None:
        """It is called with every update, in order, once the move's locks are released."""
        self._subscribers.append(subscriber)

    async def load(self) -> None:
        if await tables.is_restored(self._db):
            await void_restored_hands(self._db, self._context, self._dealer.random)
        self._last_hand = await clubs.hand_counts(self._db)
        for table in await tables.load(self._db):
            self._set_live(table)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._tables.values()))

    def __getitem__(self, table: int) -> Table:
        if table not in self._tables:
            raise Closed
        return self._tables[table]

    def in_channel(self, channel: int | None) -> Table | None:
        return self._tables.get(self._by_channel.get(channel or 0, 0))

    async def submit(self, request: Request) -> None:
        """Make a move, or raise `Refusal` or `Unconfirmed` with nothing changed."""
        async with self._hold(request.table):
            update = await self._apply_and_save(request)
        self._publish(update)

    async def open(self, table: Table, host: GuildUser, chips: int | None, origin: object = None) -> None:
        async with self._guild_locks.hold(table.guild):
            if table.channel in self._by_channel:
                raise Refusal("This channel already has a table. /poker table shows it.")
            if all(other.guild != table.guild for other in self._tables.values()):  # A season may have begun.
                self._last_hand[table.guild] = (await clubs.club(self._db, table.guild)).last_hand
            funds, wallet_writes = await wallets.funds(self._db, host, self.clock.now())
            update = await self._apply_and_save(
                Request(table.id, Join(funds, chips), host.user, origin), wallet_writes, new=table
            )
        self._publish(update)

    async def buy_in(
        self, table: int, member: GuildUser, move: type[Join | Rebuy], chips: int | None, origin: object = None
    ) -> None:
        async with self._hold(table), self._guild_locks.hold(self[table].guild):
            funds, wallet_writes = await wallets.funds(self._db, member, self.clock.now())
            update = await self._apply_and_save(Request(table, move(funds, chips), member.user, origin), wallet_writes)
        self._publish(update)

    async def seat_computers(self, table: int, user: int, skill: Skill, count: int | None, origin: object) -> None:
        async with self._hold(table), self._guild_locks.hold(self[table].guild):
            people, writes = await computers(self._db, self[table].guild, skill)
            update = await self._apply_and_save(
                Request(table, SeatComputers(tuple(people), count), user, origin), writes
            )
        self._publish(update)

    @asynccontextmanager
    async def _hold(self, table: int) -> AsyncIterator[None]:
        """The table's lock. Nobody is timed out for a move that we could not take."""
        try:
            async with self._locks.hold(table):
                yield
        except Unsaved:
            self.give_back(math.inf, only=table)
            raise

    def close(self, table: int, ending: Ending) -> None:
        """Close it as soon as that can be saved. Its clock does nothing meanwhile."""
        if table in self._tables and table not in self._closing:
            self._closing.add(table)
            self._tasks.start(self._close(table, ending))

    async def _close(self, table: int, ending: Ending) -> None:
        while table in self._tables:
            with suppress(Refusal):
                await self.submit(Request(table, Close(ending)))
            if table in self._tables:
                await asyncio.sleep(RETRY_SECONDS)

    def give_back(self, seconds: float, only: int | None = None) -> None:
        """Move the deadlines of every table, or `only` one, by time in which nobody could play.

        A restart gives back a whole clock anyway, so this needs no commit.
        """
        self.clock.now()  # Any jump is dealt with first.
        for before in list(self) if only is None else filter(None, [self._tables.get(only)]):
            self._set_live(table := deadlines.give_back(before, self._context(before), seconds))
            if table.id in self._given_back:
                self._given_back[table.id] += seconds
            self._publish(Update(Change(before, table, [], None, {})))

    def _time_jumped(self, seconds: float) -> None:
        log.info("The time of day moved by %d seconds in which nobody could play. The clocks move with it.", seconds)
        self.give_back(seconds)

    async def _apply_and_save(
        self, request: Request, writes: Sequence[Statement] = (), new: Table | None = None
    ) -> Update:
        """Apply the rules and save the result, along with `writes`. A bug closes this table, and no other."""
        self.clock.now()  # First, as a jump would move the table's deadlines.
        before = new or self[request.table]
        context = self._context(before)
        self._given_back[before.id] = 0
        try:
            change = self._apply(before, request, context)
            # The number is taken before the commit, so that the server's other tables need not wait for it.
            self._last_hand[before.guild] = max(change.table.number, context.next_hand - 1)
            if change.table.closed:
                tallied = change.table.tally | change.table.practice_tally
                change = replace(change, names=await history.names(self._db, tallied))
            if change.table != before:
                await tables.commit(self._db, change, context.now, *writes)
        except (Refusal, Unconfirmed):
            raise
        except Exception as error:
            log_bug(f"Closing table {before.id}", error)
            self.close(before.id, Ending.BUG)
            raise Refusal("Something went wrong on my side, so the table is closing. No chips are lost.") from None
        finally:
            seconds = self._given_back.pop(before.id)
        if seconds:
            change = replace(change, table=deadlines.give_back(change.table, self._context(before), seconds))
        self._set_live(change.table)
        return Update(change, request)

    def _apply(self, table: Table, request: Request, context: MoveContext) -> Change:
        player, move = table.player_of(request.user), request.move
        if isinstance(move, Tick) and table.id in self._closing:
            raise Closed
        if isinstance(move, Tick) and table.live and is_computer(table.live.actor.id) and context.now >= table.deadline:
            return self._computers.move(table, context, self._dealer.random)
        change = apply(table, player, move, context, request.expected)
        if request.user:
            expect_confirmed(change, player, move, request.confirmed)
        return change

    def _set_live(self, table: Table) -> None:
        if table.closed:
            del self._tables[table.id], self._by_channel[table.channel]
            self._closing.discard(table.id)
        else:
            self._tables[table.id], self._by_channel[table.channel] = table, table.id

    def _publish(self, update: Update) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(update)
            except Exception as error:  # The move is made, and the other subscribers must still hear of it.
                log_bug(f"An update of table {update.change.table.id} was not handled", error)

    def _context(self, table: Table) -> MoveContext:
        dealer, next_hand = self._dealer, self._last_hand.get(table.guild, 0) + 1
        return MoveContext(self.clock.now(), dealer.shuffle, dealer.pause, next_hand, dealer.think)
