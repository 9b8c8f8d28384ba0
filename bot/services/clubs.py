"""Each server's settings and wallets. Whatever reads a wallet in order to change it holds the server's lock."""

from collections.abc import Callable

from bot.services.clock import Clock
from bot.services.locks import Locks
from bot.store import clubs, wallets
from bot.store.clubs import Club, Policy
from bot.store.database import Database
from bot.store.wallets import GuildUser, Wallet


class Clubs:
    def __init__(self, db: Database, guild_locks: Locks, clock: Clock) -> None:
        self._db, self._locks, self._clock = db, guild_locks, clock

    async def club(self, guild: int) -> Club:
        return await clubs.club(self._db, guild)

    async def change_policy(self, guild: int, change: Callable[[Policy], Policy]) -> Policy:
        async with self._locks.hold(guild):
            policy = change((await self.club(guild)).policy)
            await clubs.keep_policy(self._db, guild, policy)
        return policy

    async def wallet(self, member: GuildUser) -> Wallet:
        async with self._locks.hold(member.guild):
            return await wallets.wallet(self._db, member, self._clock.now())

    async def claim_daily(self, member: GuildUser) -> tuple[int, Wallet, int]:
        """The chips granted, the wallet afterwards, and when there will be more."""
        async with self._locks.hold(member.guild):
            now = self._clock.now()
            return *await wallets.claim_daily(self._db, member, now), wallets.tomorrow(now)

    async def adjust(self, admin: GuildUser, owner: GuildUser, chips: int, note: str) -> Wallet:
        async with self._locks.hold(admin.guild):
            return await wallets.adjust(self._db, admin, owner, chips, note, self._clock.now())

    def fingerprint(self, guild: int, user: int) -> str:
        return self._db.fingerprint(guild, user)
