"""The real process starts on what the released one left: its database, and its messages in Discord."""

import asyncio
import json

from bot.poker.hand.state import Phase
from tests.crowd import GLANCE
from tests.loopback.messages import Message, Version
from tests.loopback.world import BOT, Channel, Guild, User
from tests.process import checks
from tests.process.house import eventually
from tests.store.test_released import RELEASED, load, rows


def rebuild(rig, name):
    """Put back Discord's side. Returns the newest message with buttons in each channel, as it then stood."""
    saved, old = json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8")), {}
    guild = rig.guilds[saved["guild"]] = Guild(saved["guild"], "Card room")
    for each in saved["channels"]:
        channel = rig.channels[each["id"]] = Channel(each["name"], None if each["user"] else guild, id=each["id"])
        if each["user"]:
            channel.recipient = rig.users[each["user"]] = User(each["name"], id=each["user"], dm=channel)
        else:
            guild.channels.append(channel)
        for id, body in each["messages"].items():
            message = channel.messages[int(id)] = Message(channel, BOT, id=int(id))
            message.versions.append(old.setdefault(channel, Version(message, body, {})))
    return old


async def test_format_1s_hands_are_finished_from_the_buttons_that_it_posted(rig, house):
    old, bot = rebuild(rig, "1-evening"), house.bot
    bot.environment["HAND_PAUSE_SECONDS"] = 600
    totals = dict(rows(load("1-evening", bot.database), "SELECT user, wallet + seated FROM players WHERE id > 0"))
    await bot.start()
    books = house.books
    named = {rig.channels[channel].name: table for channel, table in books.tables.items()}
    practice = {name for name, table in named.items() if table.practice}
    assert practice == {"computers", "computers at jacks", "computer waiting", "free tournament"}
    assert {user: sum(books.chips[user]) for user in totals} == totals

    async def finish(channel, number):
        board = old[channel]
        while (table := house.books.tables.get(channel.id)) and (hand := table.live):
            if user := rig.users.get(table.seat(hand.actor.id).person.user):
                if hand.phase is Phase.DRAW:
                    await rig.until(lambda dm=old[user.dm].message: "to draw" in dm.text or dm.deleted)
                    await asyncio.sleep(GLANCE)
                    press = await rig.press(user, old[user.dm], old[user.dm].buttons[5].custom_id)
                else:
                    [label] = [each.label for each in board.buttons if each.label.startswith(("Call", "Check"))]
                    press = await rig.press(user, board, label)
                assert not press.original.viewer, press.original

            def moved(log=hand.log):
                table = (books := house.books).tables[channel.id]
                assert table.hand.log != log
                checks.assert_current(rig, table, books)

            await eventually(moved)
            [board] = [copy.now for copy in checks.copies(rig, channel)]
        assert (channel.id, number) in house.books.finished

    await asyncio.gather(*(finish(rig.channels[t.channel], t.number) for t in named.values() if t.live))
    after = house.books
    for name in practice:
        for seat in named[name].people:
            assert after.chips[seat.person.user] == (totals[seat.person.user], 0)

    [(rude,)] = rows(bot.database, "SELECT user FROM players JOIN ledger ON player = players.id WHERE note = 'Sorry'")
    refused = await rig.press(rig.users[rude], old[rig.channels[named["kicked"].channel]], "Join")
    assert "You were removed" in refused.original.text
    [lobby] = [each for each in after.tournaments.values() if not each.started]
    for game in (lobby, named["paused"]):
        await rig.press(rig.users[game.person(game.host).user], old[rig.channels[game.channel]], "Deal")
        assert house.books.tables[game.channel].live
    assert (await bot.run("audit"))[0] == 0
    assert " ERROR " not in bot.log and rig.violations == []
