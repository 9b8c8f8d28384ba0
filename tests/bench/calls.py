"""How many calls to Discord play costs, and how long a player waits for them."""

import asyncio
import math
from itertools import pairwise

from tests.bench.figure import Figure, ms, percentile
from tests.bench.scene import AWAY, deal, is_bet, play, scene, seat
from tests.crowd import Crowd
from tests.loopback.rest import UPDATE

HANDS = 5
TABLES = 8


async def calls():
    """Every request is put down to the press before it, at one table that deals only when asked."""
    async with scene(pause=600) as (rig, _):
        presses, per_bet, per_hand, uploads = [], [], [], []
        crowd = Crowd(rig, players=6, think=0.04, on_press=lambda press: presses.append((press, len(rig.requests))))
        (party,) = crowd.parties
        await seat(party)
        for _ in range(1 + HANDS):
            presses.clear()
            start = len(rig.requests)
            await deal(party)
            await rig.quiet()
            await play(party, 1)
            await rig.quiet()
            presses.append((None, len(rig.requests)))
            caused = [rig.requests[before:after] for (press, before), (_, after) in pairwise(presses) if is_bet(press)]
            per_bet += [sum(not request.files for request in requests) for requests in caused]
            uploads.append(sum(bool(request.files) for requests in caused for request in requests))
            per_hand.append(sum(request.by == "bot" for request in rig.requests[start:]))
    first, most = per_hand[0], max(per_hand[1:])
    yield Figure("Calls for a betting button", f"{max(per_bet)}", "1", max(per_bet) == 1)
    yield Figure("Pictures that a hand's bets add: the showdown's", f"{max(uploads)}", "at most 1", max(uploads) <= 1)
    yield Figure("Calls under the global limit in a six-player hand, drawing by DM", f"{most}", "at most 7", most <= 7)
    yield Figure("The same in six people's first hand ever, which opens their DMs", f"{first}")


async def trip():
    """From a betting press leaving Discord to the redrawn table arriving there."""
    async with scene(delay=AWAY) as (rig, bot):
        presses = []
        crowd = Crowd(rig, TABLES, players=6, think=0.25, patience=5, on_press=presses.append)
        bot.knows(crowd)

        async def one_hand(party, start):
            await asyncio.sleep(start)
            await seat(party)
            await deal(party)
            await play(party, 1)

        await asyncio.gather(*(one_hand(party, place / 4) for place, party in enumerate(crowd.parties)))
    bets = filter(is_bet, presses)
    times = [bet.latency if bet.answered and bet.response["type"] == UPDATE else math.inf for bet in bets]
    median, slow = percentile(times, 50), percentile(times, 95)
    result = f"{ms(median)}; 95% in {ms(slow)}"
    yield Figure(
        f"Press to updated table, with Discord {AWAY * 1000:.0f} ms away", result, "at most 90 ms", slow <= 0.09
    )
