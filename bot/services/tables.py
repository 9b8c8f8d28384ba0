"""Every move waits its turn, goes through the rules, is committed, and only then is published."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bot.poker.hand.cards import Shuffle, secure_shuffle
from bot.poker.hand.moves import Move
from bot.poker.people import Skill, is_computer
from bot.poker.refusal import Refusal
from bot.poker.table.confirmation import Unconfirmed
from bot.poker.table.moves import BuyInFunds, Close, Ending, Join, Rebuy, SeatComputers, Tick
from bot.poker.table.state import Lots, MoveContext, Table
from bot.poker.tournament import deadlines
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.moves import CheckClock, LoseThread
from bot.poker.tournament.state import Tournament
from bot.services import moves
from bot.services.clock import Clock
from bot.services.computers import ComputerPlayers
from bot.services.games import Game, OpenGames
from bot.services.locks import Locks
from bot.services.requests import Closed, Request, Update
from bot.services.restoring import void_restored_hands
from bot.services.tasks import Tasks, log_bug
from bot.store import clubs, history, stamp, tables, tournaments, wallets
from bot.store.batches import Statement, Unsaved
from bot.store.computers import computers
from bot.store.database import Database
from bot.store.wallets import GuildUser

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
MOST_IN_THREADS = 25  # Tournaments in one server.


class Dealer(Struct, frozen=True):
    """Chance and pace, which tests and the demo replace."""

    shuffle: Shuffle
    random: Random  # For computers' choices.
    pause: float  # Seconds between hands.
    think: float = 1  # Seconds that a computer takes over a move.
    lots: Lots = secure_shuffle


class Tables(OpenGames):
    def __init__(
        self, db: Database, guild_locks: Locks, tasks: Tasks, time_of_day: Callable[[], float], dealer: Dealer
    ) -> None:
        super().__init__()
        self.clock = Clock(time_of_day, self._time_jumped)
        self._db, self._guild_locks, self._tasks, self._dealer = db, guild_locks, tasks, dealer
        self._locks = Locks()
        self._last_hand: dict[int, int] = {}  # The number of each server's last deal.
        self._given_back: dict[int, list[tuple[float, int | None]]] = {}  # Meanwhile, to games that are committing.
        self._closing: set[int] = set()
        self._computers = ComputerPlayers()
        self._subscribers: list[Callable[[Update], None]] = [self._computers.watch]

    def subscribe(self, subscriber: Callable[[Update], None]) -> None:
        """It is called with every update, in order, once the move's locks are released."""
        self._subscribers.append(subscriber)

    async def load(self) -> None:
        if await stamp.is_restored(self._db):
            await void_restored_hands(self._db, self._context(0), self._dealer.random)
        self._last_hand = await clubs.hand_counts(self._db)
        for table in await tables.load(self._db):
            self._keep_table(table)
        for tournament in await tournaments.load(self._db):  # A press can come before the clocks are given back.
            self._keep_tournament(deadlines.give_back(tournament, self.clock.now(), math.inf))

    async def submit(self, request: Request) -> None:
        """Make a move, or raise `Refusal` or `Unconfirmed` with nothing changed."""
        async with self._hold(request.game):
            update = await self._apply_and_save(request)
        self._publish(update)

    async def open(
        self, game: Game, host: GuildUser, move: Callable[[BuyInFunds], Move], origin: object = None
    ) -> None:
        async with self._guild_locks.hold(game.guild):
            others = self.in_guild(game.guild)
            if isinstance(game, Table) or not game.in_threads:
                if self.occupant(game.channel):
                    raise Refusal("This channel already has a table. /poker table shows it.")
            elif sum(isinstance(other, Tournament) and other.in_threads for other in others) >= MOST_IN_THREADS:
                raise Refusal("A server can have {most} such tournaments open at once.", most=MOST_IN_THREADS)
            if not others:  # A season may have begun.
                self._last_hand[game.guild] = (await clubs.club(self._db, game.guild)).last_hand
            funds, writes = await wallets.funds(self._db, host, self.clock.now())
            request = Request(game.id, move(funds), host.user, origin)
            update = await self._apply_and_save(request, writes, game if isinstance(game, Table) else Floor(game))
        self._publish(update)

    async def buy_in(
        self, game: int, member: GuildUser, move: type[Join | Rebuy], chips: int | None, origin: object = None
    ) -> None:
        async with self._hold(game), self._guild_locks.hold(self.game(game).guild):
            funds, writes = await wallets.funds(self._db, member, self.clock.now())
            update = await self._apply_and_save(Request(game, move(funds, chips), member.user, origin), writes)
        self._publish(update)

    async def seat_computers(self, game: int, user: int, skill: Skill, count: int | None, origin: object) -> None:
        async with self._hold(game), self._guild_locks.hold(guild := self.game(game).guild):
            people, writes = await computers(self._db, guild, skill)
            update = await self._apply_and_save(
                Request(game, SeatComputers(tuple(people), count), user, origin), writes
            )
        self._publish(update)

    def _key(self, game: int) -> int:
        """A tournament's tables share its lock, as a move at one can change them all."""
        return self._tournament_ids.get(game, game)

    def _state(self, game: int) -> Table | Floor:
        return self.floor(tournament) if (tournament := self.tournament_of(game)) else self[game]

    @asynccontextmanager
    async def _hold(self, game: int) -> AsyncIterator[None]:
        """The game's lock. Nobody is timed out for a move that we could not take."""
        try:
            async with self._locks.hold(self._key(game)):
                yield
        except Unsaved:
            self.give_back(math.inf, only=game)
            raise

    def close(self, game: int, ending: Ending) -> None:
        """Close a cash table or a whole tournament as soon as that can be saved. Its clocks do nothing meanwhile."""
        if self.is_open(game) and (key := self._key(game)) not in self._closing:
            self._closing.add(key)
            self._tasks.start(self.insist(Request(key, Close(ending))))

    def lose_channel(self, table: int, channel: int) -> None:
        """We cannot post there any more. A table in a tournament's thread moves to a new one, and any other closes."""
        if (tournament := self.tournament_of(table)) and tournament.in_threads:
            self._tasks.start(self.insist(Request(table, LoseThread(channel))))
        else:
            self.close(table, Ending.CHANNEL_LOST)

    def lose_lobby(self, tournament: int) -> None:
        """Once it has started, a tournament can do without its scoreboard."""
        if (found := self.tournament_of(tournament)) and not found.started:
            self.close(tournament, Ending.CHANNEL_LOST)

    async def insist(self, request: Request) -> None:
        """Ask until the move is saved, or its game has closed."""
        while self.is_open(request.game):
            with suppress(Refusal):
                await self.submit(request)
                return
            if self.is_open(request.game):
                await asyncio.sleep(RETRY_SECONDS)

    def give_back(self, seconds: float, only: int | None = None) -> None:
        """Move every deadline, or `only` one table's, by time in which nobody could play.

        A restart gives back a whole clock anyway, so this needs no commit.
        """
        self.clock.now()  # Any jump is dealt with first.
        games = [*self._tables, *self._tournaments] if only is None else filter(self.is_open, [only])
        for key in dict.fromkeys(map(self._key, games)):
            update = moves.give_back(moves.unchanged(self._state(key)), self._context(0), seconds, only)
            self._given_back.get(key, []).append((seconds, only))
            self._keep(update)
            self._publish(update)

    def _time_jumped(self, seconds: float) -> None:
        log.info("The time of day moved by %d seconds in which nobody could play. The clocks move with it.", seconds)
        self.give_back(seconds)

    async def _apply_and_save(
        self, request: Request, writes: Sequence[Statement] = (), new: Table | Floor | None = None
    ) -> Update:
        """Apply the rules and save the result, along with `writes`. A bug closes this game, and no other."""
        self.clock.now()  # First, as a jump would move the deadlines.
        before, key = new or self._state(request.game), self._key(request.game)
        guild = before.guild if isinstance(before, Table) else before.tournament.guild
        context, self._given_back[key] = self._context(guild), []
        try:
            update = self._apply(before, request, context)
            # The numbers are taken before the commit, so that the server's other tables need not wait for it.
            self._last_hand[guild] = max([context.next_hand - 1, *(change.table.number for change in update.changes)])
            if isinstance(before, Table) and (table := update.changes[0].table).closed:
                names = await history.names(self._db, table.tally | table.practice_tally)
                update = Update([replace(update.changes[0], names=names)], request)
            saving = moves.statements(update, context.now)
            if any(rows for _, rows in saving):
                await self._db.commit(*writes, *saving)
        except (Refusal, Unconfirmed):
            raise
        except Exception as error:
            log_bug(f"Closing table {key}", error)
            self.close(key, Ending.BUG)
            raise Refusal("Something went wrong on my side, so the table is closing. No chips are lost.") from None
        finally:
            missed = self._given_back.pop(key)
        for seconds, only in missed:
            update = moves.give_back(update, self._context(guild), seconds, only)
        self._keep(update)
        if not self.is_open(key):
            self._closing.discard(key)
        return update

    def _apply(self, game: Table | Floor, request: Request, context: MoveContext) -> Update:
        if isinstance(request.move, Tick | CheckClock) and self._key(request.game) in self._closing:
            raise Closed
        table = self._tables.get(request.game) if isinstance(request.move, Tick) else None
        if table and table.live and is_computer(table.live.actor.id) and context.now >= table.deadline:
            try:
                return moves.apply(game, self._computers.request(table, self._dealer.random), context)
            except Refusal as error:
                raise ValueError("a computer made an illegal move") from error
        return moves.apply(game, request, context)

    def _keep(self, update: Update) -> None:
        for change in update.changes:
            self._keep_table(change.table)
        if update.tournament:
            self._keep_tournament(update.tournament.tournament)

    def _publish(self, update: Update) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(update)
            except Exception as error:  # The move is made, and the other subscribers must still hear of it.
                log_bug("An update was not handled", error)

    def _context(self, guild: int) -> MoveContext:
        dealer, next_hand = self._dealer, self._last_hand.get(guild, 0) + 1
        return MoveContext(self.clock.now(), dealer.shuffle, dealer.pause, next_hand, dealer.think, dealer.lots)
