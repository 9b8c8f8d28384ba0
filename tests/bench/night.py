"""The start of a tournament of 120, beside 500 busy tables."""

import asyncio
import time

from tests.bench.figure import Figure, ms, percentile, waits
from tests.bench.load import OPENING_SECONDS, full_house, traffic, watch
from tests.bench.scene import running
from tests.field import Field

TABLES, PLAYERS, WATCHED_SECONDS = 500, 120, 20


async def night():
    async with full_house(TABLES, opening=OPENING_SECONDS / 2) as (rig, _bot, _crowd):
        field = Field(rig, PLAYERS)
        await field.enter(30)

        def others(presses, percent=99):
            return percentile(waits([press for press in presses if press.user not in field.users]), percent)

        quiet, _ = await watch(rig, WATCHED_SECONDS)
        start = time.monotonic()
        watching = asyncio.create_task(watch(rig, WATCHED_SECONDS))
        await rig.press(field.users[0], field.lobby, "Deal")
        async with running([field.run()]):
            await rig.until(lambda: all(user.dm.messages for user in field.users), 60)
            dealt = time.monotonic() - start
            presses, requests = await watching
        opened = sum(request.route == "/users/@me/channels" for request in requests)
        yield Figure(
            f"{PLAYERS} players: from Deal to everyone's first cards",
            f"{dealt:.1f} s; {opened} DMs opened then",
            "10 s",
            dealt <= 10 and not opened,
        )
        yield Figure(
            f"{PLAYERS} players: {TABLES} other tables' answers",
            f"{ms(others(quiet, 50))}, 99% in {ms(others(quiet))} before; "
            f"{ms(others(presses, 50))}, 99% in {ms(others(presses))} during the start",
            "not slowed by a fifth",
            others(presses) <= 1.2 * others(quiet),
        )
        yield traffic(f"{PLAYERS} players", requests, WATCHED_SECONDS)
