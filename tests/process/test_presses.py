"""Presses come doubled, out of order, late, all at once, and far too fast."""

import asyncio
import random

from tests.process import checks
from tests.process.house import SOAK, soak_only


async def test_ten_people_pressing_at_once_make_one_move(rig, house):
    (party,) = await house.open(players=8)
    people = [*party.users, rig.user("Ida"), rig.user("Jo")]
    rig.wire.jitter = 0.05
    for _ in range(3):
        before, seen = house.books.log(party.channel), party.board.now
        actor = house.books.ids[party.turn[0].id]
        await asyncio.gather(*(rig.press(user, seen, "Call", copies=2) for user in people * 2))
        await house.caught_up()
        assert [(event.player, event.verb) for event in house.books.log(party.channel)[len(before) :]] == [
            (actor, "call")
        ]
    rig.wire.jitter = 0
    await house.verify()


async def test_ten_people_joining_at_once_fill_the_seats(rig, house):
    (party,) = await house.open(players=2)
    people = [rig.user(f"Guest{number}") for number in range(10)]
    presses = await asyncio.gather(*(rig.press(user, party.board, "Join", copies=2) for user in people))
    books = house.books
    assert sorted(books.chips.get(user.id, (0, 0))[1] for user in people) == [0] * 4 + [400] * 6
    await rig.until(lambda: sum("is full" in note.text for press in presses for note in press.followups) == 4)
    await asyncio.gather(*(rig.slash(user, party.channel, "poker leave") for user in people))
    await house.verify()


async def test_a_doubled_command_counts_once(rig, house):
    (party,) = await house.open()
    user = party.users[0]
    await rig.slash(user, party.channel, "poker rebuy", chips=50, copies=3)
    await rig.slash(user, party.channel, "balance")
    assert house.books.chips[user.id] == (1550, 450)
    await house.verify()


@soak_only
async def test_a_press_too_late_to_answer_still_shows_on_the_table(rig, house):
    (party,) = await house.open()
    seen = party.board.now
    press = rig.press(party.turn[0], seen, "Call", late=3.1)
    await rig.until(lambda: "calls" in party.board.text, 30)
    assert not press.answered
    await house.verify()


async def test_doubled_reordered_and_repeated_presses_make_one_move_each(rig, house):
    chance, bets = random.Random(1), {}

    def repeat(press):
        if press.pressed:
            address = press.data["custom_id"]
            if address.startswith("bet:"):
                _, _, hand, turn, move = address.split(":")
                bets.setdefault((press.channel.id, int(hand), int(turn)), set()).add((press.user.id, move))
            if chance.random() < 0.2:
                rig.press(press.user, press.pressed, custom_id=address, late=chance.uniform(0, 1))

    def delivery():
        return {"copies": chance.randint(1, 3), "late": chance.uniform(0, 0.05)}

    rig.wire.jitter = 0.05
    await house.open(3, 4, on_press=repeat, delivery=delivery)
    await house.crowd.play(30 if SOAK else 1, timeout=600 if SOAK else 60)
    await house.verify()
    await rig.until(lambda: not rig.unanswered)
    books = house.books
    for (channel, number), hand in books.hands.items():
        for turn, event in enumerate(hand.log):
            if event.verb in ("fold", "check", "call", "bet", "raise"):
                move = str(event.amount) if event.verb in ("bet", "raise") else event.verb
                assert (event.player, move) in {(books.ids[user], it) for user, it in bets[channel, number, turn]}


async def test_hammering_is_refused_and_holds_nobody_else_up(rig, house):
    party, _ = await house.open(2)
    pest, stale = rig.user("Pest"), party.board.now
    house.crowd.resume()
    for _ in range(30 if SOAK else 1):
        presses = await asyncio.gather(*(rig.press(pest, stale, "Call") for _ in range(100)))
        assert all(press.original.viewer is pest for press in presses)
        assert sum("too fast" in press.original.text for press in presses) >= 40  # Two spans' allowance at most.
    await house.verify()
    await rig.until(lambda: not rig.unanswered)
    assert {each.message.viewer for each in house.shown() if "too fast" in each.text} == {pest}
    assert not [request for request in rig.requests if request.status in (401, 403, 429)]


async def test_opening_tables_without_end_is_refused(rig, house):
    await house.open()
    pest, channels = rig.user("Pest"), [rig.channel() for _ in range(25)]
    starts = await asyncio.gather(
        *(rig.slash(pest, channel, "poker start", stakes=2, chips=10) for channel in channels)
    )
    opened = [channel for channel in channels if checks.copies(rig, channel)]
    assert 10 <= len(opened) <= 20  # Two spans' allowance at most.
    assert sum("a lot of tables" in start.original.text for start in starts) == 25 - len(opened)
    await house.verify()
    assert not [request for request in rig.requests if request.status in (401, 403, 429)]


async def test_a_second_tap_on_check_or_fold_does_not_carry_into_the_next_round(rig, house):
    (party,) = await house.open(players=2)
    small = party.turn[0]
    [big] = [user for user in party.users if user is not small]
    seen = party.picker(big).now
    await rig.press(big, seen, "Check or fold")
    await rig.press(small, party.board, "Call")
    await rig.press(big, seen, "Check or fold")
    for user in party.users:
        await rig.slash(user, party.channel, "poker draw", discard="none")
    await rig.until(lambda: party.turn[1] == "act")
    assert party.turn == (big, "act")
    await house.verify()


async def test_a_press_on_an_old_panel_is_answered_with_the_current_one(rig, house):
    (party,) = await house.open(players=2)
    user = party.turn[0]
    old = party.picker(user)
    seen = old.now
    await rig.press(user, party.board, "Fold")
    await house.reach("act")
    before = house.books
    answer = await rig.press(user, seen, "Call")
    assert answer.original is old and "Hand #2" in old.text and "did nothing" in old.text

    stray = rig.post(user.dm, seen.body | {"attachments": []}, {})
    await rig.press(user, stray, "Call")
    await rig.until(lambda: old.deleted)
    assert "Hand #2" in stray.text and house.books.hands == before.hands
    await house.verify()


async def test_people_who_play_only_by_dm_go_on_through_a_restart_and_with_every_token_failing(rig, house):
    house.gather(players=2, by_dm=True, mix={"Fold": 1, "Call": 1, "Check": 1})
    await house.bot.start()
    await house.crowd.play()
    await house.bot.restart()
    rig.wire.tokens_fail = True
    await house.crowd.play()
    await house.verify()
    for user in house.crowd.parties[0].users:
        assert sum(bool(message.buttons) for message in rig.sees(user, user.dm)) == 1
