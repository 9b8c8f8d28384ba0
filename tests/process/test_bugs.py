"""A bug inside one table stays there."""

import pytest

from tests.process import patched
from tests.process.house import CALLERS, SOAK


@pytest.mark.parametrize("place", ["rules", "table", "store", "panel"] if SOAK else ["rules", "table"])
async def test_a_bug_voids_one_hand_and_spares_the_other_tables(rig, house, place):
    house.bot.launcher, house.bot.environment["PATCH"] = patched.__file__, place
    cursed, _ = house.gather(2, mix=CALLERS)
    cursed.start = {"stakes": patched.CURSED_STAKES}
    await house.start()
    before = house.books

    house.crowd.resume()
    await house.refunded(cursed, before)
    await rig.until(lambda: cursed.closed, 30)
    assert "is void" in cursed.board.text
    await house.verify(bugs=1)
