"""A bug inside one table stays there, and one in a view ends nothing."""

import pytest

from tests.process import patched
from tests.process.house import CALLERS, SOAK, eventually


async def curse(house, place, **options):
    house.bot.launcher, house.bot.environment["PATCH"] = patched.__file__, place
    cursed, _ = house.gather(2, mix=CALLERS)
    cursed.start = {"stakes": patched.CURSED_STAKES, **options}
    await house.start()
    return cursed


@pytest.mark.parametrize("place", ["rules", "store"] if SOAK else ["rules"])
async def test_a_bug_voids_one_hand_and_spares_the_other_tables(rig, house, place):
    cursed = await curse(house, place)
    before = house.books
    house.crowd.resume()
    await house.refunded(cursed, before)
    await rig.until(lambda: cursed.closed, 30)
    assert "is void" in cursed.board.text
    await house.verify(bugs=1)


@pytest.mark.parametrize("place", ["table", "panel"] if SOAK else ["table"])
async def test_a_mistake_in_a_view_is_logged_once_and_the_game_waits_and_goes_on(rig, house, place):
    cursed = await curse(house, place, clock=15)
    await rig.slash(cursed.turn[0], cursed.channel, "poker call")
    for user in cursed.users:
        answer = await rig.slash(user, cursed.channel, "poker draw", discard="none")
        assert "I couldn't show it" in answer.original.text
    (house.bot.folder / "cured").touch()
    await eventually(house.assert_current)
    assert house.books.log(cursed.channel)[-1].verb == "call"
    await house.verify(bugs=1)
