"""How many calls to Discord play costs, and how long a player waits for them."""

import asyncio
import math
import re
from itertools import pairwise

from tests.bench.figure import Figure, ms, percentile
from tests.bench.scene import AWAY, deal, is_bet, play, running, scene, seat
from tests.crowd import Crowd
from tests.loopback.rest import UPDATE

HANDS = 5
TABLES = 8
REAL_PACE = 3.4  # Seconds between presses, which makes a hand of about a minute and a half.


async def press_in_every_dm(party):
    for user in party.users:
        panel = await party.rig.until(lambda user=user: party.picker(user))
        for _ in range(2):
            await party.rig.press(user, panel, panel.buttons[4].custom_id)


async def calls():
    """Every request is put down to the press before it, at one table that deals only when asked."""
    async with scene(pause=600) as (rig, _):
        presses, per_bet, per_hand = [], [], []
        crowd = Crowd(rig, players=6, think=0.04, on_press=lambda press: presses.append((press, len(rig.requests))))
        (party,) = crowd.parties
        await seat(party)
        for _ in range(1 + HANDS):
            presses.clear()
            start = len(rig.requests)
            await deal(party)
            await rig.quiet()
            if not per_hand:
                await press_in_every_dm(party)
            await play(party, 1)
            await rig.quiet()
            presses.append((None, len(rig.requests)))
            panels = {str(party.picker(user).id) for user in party.users}
            caused = [rig.requests[before:after] for (press, before), (_, after) in pairwise(presses) if is_bet(press)]
            per_bet += [sum(not (r.files or r.path.get("message_id") in panels) for r in some) for some in caused]
            per_hand.append(sum(request.by == "bot" for request in rig.requests[start:]))
    first, most = per_hand[0], max(per_hand[1:])
    yield Figure("Calls that redraw the table for a betting button", f"{max(per_bet)}", "1", max(per_bet) == 1)
    yield Figure("Limited calls in a six-player hand, betting at the table", f"{most}", "at most 2", most <= 2)
    yield Figure("The same in six people's first hand ever, which opens their DMs", f"{first}")
    yield await calls_by_dm()


async def calls_by_dm():
    """At a real pace, as the table's edits are gathered by time, and with no token left from the channel."""
    async with scene() as (rig, bot):
        crowd = Crowd(rig, TABLES, players=6, think=REAL_PACE, patience=0.5, by_dm=True)
        bot.knows(crowd)
        for party in crowd.parties:
            await seat(party)
            await deal(party)
        await rig.quiet()
        rig.age_tokens(16 * 60)

        async def count(party):
            await press_in_every_dm(party)
            ours, counts = {str(place.id) for place in (party.channel, *(user.dm for user in party.users))}, []
            async with running([party.run()]):
                for hands in (1, 2):
                    start = len(rig.requests)
                    await rig.until(lambda hands=hands: party.hands >= hands, timeout=400)
                    await asyncio.sleep(9)  # To the next deal.
                    counts.append(sum(request.path.get("channel_id") in ours for request in rig.requests[start:]))
            return counts

        counts = [each for some in await asyncio.gather(*map(count, crowd.parties)) for each in some]
    result = f"{percentile(counts, 50)}; at most {max(counts)} in {len(counts)} hands"
    return Figure("The same with all six playing only by DM", result, "at most 20", max(counts) <= 20)


async def trip():
    """From a betting press leaving Discord to the next player's buttons arriving there."""
    for by_dm in (False, True):
        async with scene(delay=AWAY) as (rig, bot):
            presses, turns = [], []
            rig.on_message = lambda message, turns=turns: turns.append(message.now)
            crowd = Crowd(rig, TABLES, players=6, think=0.25, patience=5, by_dm=by_dm, on_press=presses.append)
            bot.knows(crowd)

            async def one_hand(party, start):
                await asyncio.sleep(start)
                await seat(party)
                await deal(party)
                await press_in_every_dm(party)
                await play(party, 1)

            await asyncio.gather(*(one_hand(party, place) for place, party in enumerate(crowd.parties)))
        bets = list(filter(is_bet, presses))
        times = list(to_next_panel(bets, turns)) if by_dm else [to_table(bet) for bet in bets]
        median, slow = percentile(times, 50), percentile(times, 95)
        name = f"From a bet to the next player's {'panel' if by_dm else 'buttons at the table'}, {ms(AWAY)} away"
        yield Figure(name, f"{ms(median)}; 95% in {ms(slow)}", "at most 95 ms", slow <= 0.095)


def to_table(bet):
    return bet.latency if bet.answered and bet.response["type"] == UPDATE else math.inf


def to_next_panel(bets, versions):
    for bet in bets:
        table = bet.data["custom_id"].split(":")[1]
        later = [each for each in versions if each.time > bet.dispatched and each.message.channel.recipient]
        shown = next(
            each
            for each in later
            if f":{table}:" in each.buttons[0].custom_id and re.search(r"\*\*Your turn|wins|split", each.text)
        )
        if "**Your turn" in shown.text:
            yield shown.time - bet.dispatched
