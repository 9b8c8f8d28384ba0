"""A hundred fast tables on a disk that is slow to flush."""

import math

from tests.bench.figure import Figure, ms, percentile, waits
from tests.bench.load import failures, full_house, watch

TABLES, PRESSES_A_SECOND, SECONDS = 100, 150, 40
FLUSHES = {0.02: (0.47, 0.15), 0.05: (0.38, math.inf)}  # The players' pace that keeps up that rate, and the target.


async def disk():
    for flush, (think, target) in FLUSHES.items():
        async with full_house(TABLES, think, opening=20, delay=0, flush=flush, pause=1) as (rig, _, _):
            presses, _ = await watch(rig, SECONDS)
        times, rate, (late, refused) = waits(presses), len(presses) / SECONDS, failures(presses)
        slow = percentile(times, 99)
        yield Figure(
            f"A disk that flushes in {flush * 1000:.0f} ms: the bot's own time to answer",
            f"{rate:.0f} presses a second; {ms(percentile(times, 50))}; 99% in {ms(slow)}; "
            f"{late} late, {refused} refused",
            "none refused" + f", 99% in {ms(target)}" * (target < math.inf),
            rate >= PRESSES_A_SECOND and slow <= target and not late and not refused,
        )
