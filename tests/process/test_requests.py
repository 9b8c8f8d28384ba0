"""Calls to Discord fail."""

import pytest

from tests.process.house import SOAK, soak_only


@pytest.mark.parametrize("seed", range(5 if SOAK else 1))
async def test_tables_catch_up_with_one_request_in_ten_failing(rig, house, seed):
    await house.open(4, seed=seed, slash=0.2, panels=0.3)
    rig.wire.fault_rate = 0.1
    for _ in range(10 if SOAK else 1):
        house.crowd.resume()
        goal = house.crowd.presses + 60
        await rig.until(lambda goal=goal: house.crowd.presses >= goal, 100)
        await house.caught_up()
    assert any(request.fault for request in rig.requests)
    rig.wire.heal()
    await house.verify()


@pytest.mark.parametrize("fault", ["429", "5xx", "reset", "lost"] if SOAK else ["lost"])
async def test_a_table_catches_up_after_a_failed_answer(rig, house, fault):
    pressing, typing = await house.open(2)
    rig.wire.fault_rate, rig.wire.faults = 1, [fault]
    answers = [
        rig.press(pressing.turn[0], pressing.board, "Call"),
        rig.slash(typing.turn[0], typing.channel, "poker call"),
    ]
    await rig.until(lambda: all(answer.confused for answer in answers))
    rig.wire.heal()
    await house.caught_up()
    assert [house.books.log(party.channel)[-1].verb for party in (pressing, typing)] == ["call", "call"]
    await house.verify()


async def test_the_game_plays_on_with_every_token_failing(rig, house):
    rig.wire.tokens_fail = True
    await house.open(2, slash=0.3, think=0.03)
    await house.crowd.play(20 if SOAK else 1, timeout=600 if SOAK else 60)
    await house.verify()
    tried = [request.path["interaction_token"] for request in rig.requests if request.by == "token"]
    assert len(tried) == len(set(tried)) > 0  # Each failure counts toward a ban, so no token is tried twice.
    assert not any(interaction.answered for interaction in rig.interactions.values())


@soak_only
async def test_the_game_plays_on_after_its_tokens_expire(rig, house):
    (party,) = await house.open()
    rig.age_tokens(16 * 60)
    await rig.slash(party.turn[0], party.channel, "poker call")
    await house.caught_up()
    assert any(request.code == 50027 for request in rig.requests)
    await house.verify()


async def test_a_press_on_a_copy_whose_reply_was_lost_counts(rig, house):
    (party,) = await house.open()
    rig.wire.delay, rig.wire.fault_rate, rig.wire.faults = 0.4, 1, ["lost"]
    command = await rig.slash(party.users[0], party.channel, "poker table")
    rig.wire.heal()
    await rig.press(party.turn[0], command.original, "Call", late=0.15)  # It arrives while the bot posts another.
    rig.wire.delay = 0
    await rig.until(lambda: command.original.deleted, 30)
    assert house.books.log(party.channel)[-1].verb == "call"
    await house.verify()
