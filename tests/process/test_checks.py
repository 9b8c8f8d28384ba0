"""The checks that follow each fault can fail."""

import pytest

from tests.process import checks


async def test_a_leak_a_lost_move_and_a_stale_table_are_noticed(rig, house):
    (party,) = await house.open()
    ana, ben, _ = party.users
    for channel in (party.channel, ben.dm):
        leak = rig.post(channel, {"content": party.picker(ana).text}, {})
        with pytest.raises(AssertionError):
            checks.assert_no_leaks(leak.versions, house.books)
        rig.delete_message(leak)

    before = house.books
    await rig.press(party.turn[0], party.board, "Call")
    await house.caught_up()
    with pytest.raises(AssertionError):
        checks.assert_kept([party.board.now], before)
    with pytest.raises(AssertionError):
        checks.assert_current(rig, before.tables[party.channel.id], before)
