"""What every measure starts from: the real process on one core, a loopback Discord, and people to seat."""

import asyncio
import os
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.loopback import BotProcess, Loopback
from tests.slow_disk import slow_disk

AWAY = 0.08  # Seconds for a round trip to a distant Discord.


def pin(pid):
    """Keep a process, and the threads that it has yet to start, on one core."""
    os.sched_setaffinity(pid, {max(os.sched_getaffinity(0))})


def cpu_seconds(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


class Bot(BotProcess):
    async def spawn(self, *arguments):
        await super().spawn(*arguments)
        pin(self.process.pid)

    @property
    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    @property
    def database_bytes(self):
        with self.sql() as db:
            return db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]

    @contextmanager
    def sql(self):
        with closing(sqlite3.connect(self.database)) as db, db:
            yield db

    def knows(self, crowd):
        """Make them returning players, whose DM channels are already open."""
        rows = [(user.id, user.dm.id) for party in crowd.parties for user in party.users]
        with self.sql() as db:
            db.executemany("INSERT INTO users (id, dm_channel) VALUES (?, ?)", rows)


@asynccontextmanager
async def scene(*, delay=0, pause=None, flush=0):
    """Figures from a bot that misbehaved mean nothing, so this raises if it did."""
    with TemporaryDirectory() as folder:
        async with Loopback(delay=delay, schema=False, history=False) as rig:
            rig.guild()
            rig.wire.follow_up_limits = True
            disk = slow_disk(Path(folder), flush) if flush else {}
            async with Bot(rig, Path(folder), HAND_PAUSE_SECONDS=pause, **disk) as bot:
                await asyncio.sleep(2.5)  # discord.py waits two seconds for more servers, and only then do clocks run.
                yield rig, bot
                assert not rig.violations, rig.violations[:5]
                assert " ERROR " not in bot.log, bot.log[-5000:]


async def seat(party):
    host, *others = party.users
    started = await party.rig.slash(host, party.channel, "poker start")
    assert party.board, started.original
    for user in others:
        await party.rig.press(user, party.board, "Join")


async def deal(party):
    await party.rig.press(party.users[0], party.board, "Deal")


@asynccontextmanager
async def running(coroutines):
    """Run endless work for the length of the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in coroutines]
        yield
        for task in tasks:
            task.cancel()


async def play(party, hands):
    """Play exactly this many hands to their end."""
    goal = party.hands + hands
    async with running([party.run()]):
        await party.rig.until(lambda: party.hands >= goal, timeout=30 * hands)


def is_bet(interaction):
    return interaction.data.get("custom_id", "").startswith("bet:")
