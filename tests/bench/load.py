"""A thousand six-player tables, with Discord far away and its rate limits on."""

import asyncio
import math
import time
from contextlib import asynccontextmanager, suppress

from tests.bench.figure import Figure, busiest_second, ms, percentile, waits
from tests.bench.scene import AWAY, cpu_seconds, deal, running, scene, seat
from tests.crowd import Crowd
from tests.loopback.messages import ANSWER_SECONDS

TABLES, PRESSES_A_SECOND = 1000, 200
THINK = 4.45  # With the round trip and the pause between hands, this makes a little over that many presses.
OPENING_SECONDS = 280  # Two hands. Until someone has pressed in their DM, their cards and turns cost limited calls.
BUSY_SECONDS = 75
RESTART_SECONDS = 55  # Long enough for the bot to repaint every table.


async def load():
    """Both measures at once, as the tables take minutes to fill."""
    async with full_house() as (rig, bot, crowd):
        for figure in [*await busy(rig, bot, crowd), *await restart(rig, bot)]:
            yield figure


async def load_by_dm():
    async with full_house(by_dm=True) as (rig, bot, crowd):
        for figure in [*await busy(rig, bot, crowd), *await restart(rig, bot)]:
            yield figure._replace(measure=f"By DM, {figure.measure}")


@asynccontextmanager
async def full_house(tables=TABLES, think=THINK, opening=OPENING_SECONDS, by_dm=False, delay=AWAY, **disk):
    async with scene(delay=delay, **disk) as (rig, bot):
        crowd = Crowd(rig, tables, players=6, think=think, patience=8, by_dm=by_dm)
        bot.knows(crowd)

        async def arrive(party, start):
            await asyncio.sleep(start)
            with suppress(AssertionError, LookupError, TimeoutError):  # If the bot is swamped, they try again below.
                await seat(party)
                await deal(party)
            await party.run()

        step = opening / tables
        async with running(arrive(party, 1 + place * step) for place, party in enumerate(crowd.parties)):
            await asyncio.sleep(opening + think)
            yield rig, bot, crowd


async def watch(rig, seconds):
    """The interactions and the requests of the next while."""
    start = time.monotonic()
    await asyncio.sleep(seconds + ANSWER_SECONDS)
    presses = [each for each in rig.interactions.values() if start <= each.dispatched < start + seconds]
    return presses, [each for each in rig.requests if start <= each.time < start + seconds]


def failures(presses):
    """How many were answered too late, and how many with a refusal."""
    answers = (press.original for press in presses if press.original)
    return waits(presses).count(math.inf), sum(bool(each.viewer and not each.buttons) for each in answers)


def traffic(name, requests, seconds):
    limited = [request for request in requests if request.by == "bot"]
    peak, rejected = busiest_second(limited), sum(request.status == 429 for request in requests)
    result = f"{len(limited) / seconds:.0f} a second, {peak} in the busiest; {rejected} got a 429"
    return Figure(f"{name}: calls under the global limit", result, "at most 50, no 429", peak <= 50 and not rejected)


async def busy(rig, bot, crowd):
    start, hands = cpu_seconds(bot.process.pid), crowd.hands
    presses, requests = await watch(rig, BUSY_SECONDS)
    watched = BUSY_SECONDS + ANSWER_SECONDS
    share, hands = (cpu_seconds(bot.process.pid) - start) / watched, (crowd.hands - hands) / watched
    times, rate, memory = waits(presses), len(presses) / BUSY_SECONDS, bot.megabytes
    slow, (late, refused) = percentile(times, 99), failures(presses)
    return [
        Figure(
            f"{TABLES:,} busy tables: load",
            f"{rate:.0f} presses and {hands:.1f} hands a second, on {share:.0%} of one core",
            f"{PRESSES_A_SECOND} presses",
            rate >= PRESSES_A_SECOND,
        ),
        Figure(
            f"{TABLES:,} busy tables: answers, with the round trip",
            f"{ms(percentile(times, 50))}; 99% in {ms(slow)}; slowest {ms(max(times))}; {late} late, {refused} refused",
            "99% in 250 ms, none late",
            slow <= 0.25 and not late,
        ),
        Figure(f"{TABLES:,} busy tables: memory", f"{memory:.0f} MB", "under 250 MB", memory < 250),
        traffic(f"{TABLES:,} busy tables", requests, BUSY_SECONDS),
    ]


async def restart(rig, bot):
    """Kill it, and start it again while everyone goes on pressing."""
    killed = time.monotonic()
    await bot.restart()
    connected = time.monotonic()
    presses, _ = await watch(rig, RESTART_SECONDS)
    requests = [each for each in rig.requests if killed <= each.time < connected + RESTART_SECONDS]
    first = min((press.answered for press in presses if press.answered), default=math.inf) - connected
    late, refused = failures(presses)
    return [
        Figure("Restart: from the kill to connected", f"{connected - killed:.1f} s"),
        Figure(
            "Restart: answers after connecting",
            f"the first after {ms(first)}; slowest {ms(max(waits(presses)))}; {late} late, {refused} refused",
            "within 5 s",
            first <= 5 and not late,
        ),
        traffic("Restart", requests, connected + RESTART_SECONDS - killed),
    ]
