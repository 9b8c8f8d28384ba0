"""Tournaments in threads, as their players see them."""

import re

import discord
import pytest

from bot.poker.hand.state import Phase
from tests.sim import labels, offered, said, text

NAMES = "Ana Ben Cy Di Ed Flo Gus Hal Ivy".split()


async def open_night(club, count=9, **options):
    await club.slash("Ana", "poker tournament", **{"players": 20, "betting": "no-limit", "clock": 3000} | options)
    lobby = club.tables[-1].id
    for name in NAMES[1:count]:
        await club.press(name, "Join")
    return lambda: next(message for message in club.channel.history() if message.id == lobby)


def table_of(club, name):
    return next(table for table in club.app.tables if table.seat_of(club.person(name).id))


def thread_of(club, name):
    return next(thread for thread in club.threads if thread.id == table_of(club, name).channel)


def board(thread):
    return [message for message in thread.history() if text(message).startswith("-# Five")][-1]


async def play_hand(club, table, shove=True):
    """By DM. Everyone is all-in, or else folds."""
    while club.app.tables.is_open(table.id) and (
        hand := next((t.live for t in club.app.tables if t.id == table.id), None)
    ):
        wanted = (
            ["Stand pat"] if hand.phase is Phase.DRAW else ["All-in", "Call", "Check"] if shove else ["Fold", "Check"]
        )
        name = hand.actor.name
        await club.tap(
            name, next(label for want in wanted for label in offered(club.dm(name)) if label.startswith(want))
        )


async def test_nine_friends_play_from_two_threads_to_the_prizes_and_the_league(club):
    await club.wait(15 * 86_400)  # The middle of a month.
    lobby = await open_night(club, name="Friday @everyone **night**")
    assert "9 entrants" in text(lobby()) and "Friday @\u200beveryone \\*\\*night" in text(lobby())
    await club.press("Ana", "Deal")
    assert [thread.name for thread in club.threads] == [f"Friday @everyone **night** · Table {n}" for n in (1, 2)]
    first, second = club.threads
    assert f"<#{first.id}> · Ana, Cy, Ed, Gus, Ivy\n<#{second.id}> · Ben, Di, Flo, Hal" in text(lobby())
    assert re.search(r"9 of 9 left\*\*\nLevel 1 · blinds 10/20 · 15/30 <t:.*\nPrizes: 492 / 245 / 163", text(lobby()))
    assert labels(lobby()) == ["Join", "Deal", "Leave"]
    assert len(second.history()[-1].mentions) == 4 and f"<#{second.id}>" in text(club.dm("Ben"))
    await club.slash("Zed", "poker start")  # The channel's own table is free.
    assert club.state.seat_of(club.person("Zed").id)

    await play_hand(club, table_of(club, "Ben"))
    [survivor] = [name for name in ("Ben", "Di", "Flo", "Hal") if "You've moved" in text(club.dm(name))]
    assert f"You've moved to <#{first.id}>." in text(club.dm(survivor)) and len(club.dms(survivor)) == 1
    assert f"{survivor} has moved to <#{first.id}>." in text(board(second)) and not labels(board(second))
    loser = next(name for name in ("Ben", "Di") if name != survivor)
    assert "You're out of the tournament, and your place is 7." in text(club.dm(loser))

    while club.app.tables.tournaments:
        await play_hand(club, next(table for table in club.app.tables if table.tournament_id))
        await club.wait(8)
    # Four share third place, and their odd chips go to first.
    assert "The tournament is over" in text(lobby()) and " · **495** · 30 points" in text(lobby())
    assert sum([await club.chips(name) for name in NAMES]) == 9 * 2000
    ranking = text((await club.slash("Ana", "leaderboard", by="points")).response)
    assert re.search(r"1\\. \w+ · 30 points · 2,395 chips", ranking)
    await club.wait(20 * 86_400)
    assert "No league points" in text(
        (await club.slash("Ana", "leaderboard", by="points", period="this month")).response
    )
    assert "30 points" in text((await club.slash("Ana", "leaderboard", by="points", period="last month")).response)


async def test_someone_who_plays_in_the_channel_is_called_to_their_new_table(club):
    await open_night(club)
    await club.press("Ana", "Deal")
    first, second = club.threads
    while labels(board(second)):
        hand = table_of(club, "Ben").live
        if hand.phase is Phase.DRAW:
            await club.slash(hand.actor.name, "poker draw", channel=second, discard="none")
        else:
            await club.slash(hand.actor.name, "poker allin", channel=second)
    [ping] = [message for message in first.history() if "your table is now" in text(message)]
    [name] = [name for name in NAMES if club.person(name).mention in text(ping)]
    assert f"Your table is in <#{first.id}>." == said(await club.slash(name, "poker cards"))
    assert f"Your table is in <#{first.id}>." == said(await club.slash(name, "poker call"))
    assert f"Your table is in <#{first.id}>." == said(await club.slash(name, "poker cards", channel=second))


async def test_a_scheduled_one_reminds_and_starts_by_itself_without_its_organiser(club):
    lobby = await open_night(club, 3, players=8, starts="in 2h", play=False)
    assert "2 entrants** · run by Ana" in text(lobby()) and await club.chips("Ana") == 2000
    await club.wait(110 * 60)
    reminder = club.channel.last_message
    assert "Your tournament starts <t:" in text(reminder) and str(lobby().id) in text(reminder)
    assert {user.id for user in reminder.mentions} == {club.person("Ben").id, club.person("Cy").id}
    await club.wait(600)
    assert "to act" in text(board(club.threads[0])) and club.dms("Ben") and not club.dms("Ana")
    assert reminder.id not in [message.id for message in club.channel.history()]


async def test_with_too_few_it_is_cancelled_and_they_are_told_and_refunded(club):
    await open_night(club, 1, starts="in 20m")
    await club.wait(1200)
    notice = text(club.channel.last_message)
    assert "cancelled.** Too few had entered by the start. Every entry is back" in notice
    assert club.person("Ana").mention in notice and await club.chips("Ana") == 2000
    await club.restart()
    assert text(club.channel.last_message) == notice


async def test_one_that_came_due_while_the_bot_was_off_gives_notice_first(club):
    await open_night(club, 2, starts="in 1h")
    await club.restart(away=7200)
    await club.wait(1)
    assert "Your tournament starts" in text(club.channel.last_message) and not club.threads
    await club.wait(300)
    assert club.dms("Ben")


async def test_a_late_entrant_is_told_where_to_go(club):
    lobby = await open_night(club, late=5)
    await club.press("Ana", "Deal")
    joined = await club.press("Jo", "Join", lobby())
    assert f"You're in from the next hand in <#{club.threads[1].id}>." in text(joined.followups[0])
    assert "10 of 10 left · late entry ends" in text(lobby())
    await club.wait(300)
    assert "Late entry to this tournament is over" in said(await club.press("Kit", "Join", lobby()))
    assert said(await club.press("Jo", "Join", lobby())) == f"Your table is in <#{club.threads[1].id}>."


async def test_a_deleted_thread_is_replaced_and_its_hand_goes_on(club):
    await open_night(club)
    await club.press("Ana", "Deal")
    before = table_of(club, "Ben")
    await club.bot.get_channel(before.channel).delete()
    await club.wait(1)
    after = table_of(club, "Ben")
    assert after.hand == before.hand and after.channel != before.channel
    assert f"<#{after.channel}>" in text(club.dm("Ben")) and "to act" in text(board(thread_of(club, "Ben")))
    await play_hand(club, after, shove=False)
    assert table_of(club, "Ben").played == 1


async def test_a_moderator_removes_a_player_from_any_of_its_channels(club, admin):
    await open_night(club)
    await club.press("Ana", "Deal")
    assert "only someone with Manage Messages" in said(await club.slash("Ana", "poker kick", player=club.person("Ben")))
    kicked = await club.slash("Boss", "poker kick", channel=thread_of(club, "Ana"), player=club.person("Ben"))
    assert text(kicked.response) == "Ben was removed from this tournament, and will be blinded off."
    assert "You were removed" in said(await club.slash("Ben", "poker join", channel=thread_of(club, "Ben")))


async def test_a_restart_keeps_every_message_and_hand(club):
    await open_night(club)
    await club.press("Ana", "Deal")
    places = [club.channel, *club.threads, *(club.person(name).user.dm_channel for name in NAMES)]
    before = [[message.id for message in place.history()] for place in places]
    await club.restart(away=5000)
    assert [[message.id for message in place.history()] for place in places] == before
    await play_hand(club, table_of(club, "Ben"), shove=False)
    assert club.app.tables.tournaments[0].level == 0


async def test_commands_in_a_channel_with_several_games_are_told_how_to_pick(club, admin):
    await open_night(club, 2, name="Early")
    await open_night(club, 1, name="Late", starts="in 3h")
    assert "several tournaments" in said(await club.slash("Ana", "poker stop"))
    assert said(await club.slash("Ben", "poker leave")) == "You left, and your entry of 100 is back in your wallet."
    await club.slash("Cy", "poker start")
    choices = await club.person("Ana").autocomplete(club.channel, "poker stop", "tournament", "la")
    assert [choice["name"] for choice in choices] == ["Late · 1 entrant · in 3 hours"]
    await club.slash("Ana", "poker stop", tournament=choices[0]["value"])
    await admin("close", tournament="early")
    assert (club.app.tables.tournaments, await club.chips("Ana"), bool(club.state)) == ([], 2000, True)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"starts": "20:00"}, "I can't tell which time zone that is in. Type `in 2 hours`, or type `@time`"),
        ({"players": 9, "seats": 3}, "Several tables need at least 4 seats each."),
    ],
)
async def test_a_tournament_that_cannot_be_is_refused_and_costs_nothing(club, options, why):
    assert said(await club.slash("Ana", "poker tournament", **options)).startswith(why)
    assert club.rows("SELECT * FROM players") == []


async def test_where_no_thread_can_be_made_the_organiser_is_told_at_once(club):
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = club.guild.create_text_channel("plain", overwrites={club.guild.me: no_threads})
    refused = await club.slash("Ana", "poker tournament", channel=channel, players=20)
    assert said(refused).startswith("I need Create Public Threads in this channel.")
    await open_night(club)
    await club.press("Ana", "Deal")
    refused = await club.slash("Zed", "poker tournament", channel=club.threads[0], starts="in 1h")
    assert said(refused).startswith("No thread can be made here.")


async def test_a_role_is_pinged_once_and_only_by_someone_who_could(club):
    quiet, loud = club.guild.create_role("Staff"), club.guild.create_role("Poker", mentionable=True)
    deny = discord.PermissionOverwrite(mention_everyone=False)
    club.channel = club.guild.create_text_channel("cards", overwrites={club.guild.default_role: deny})
    assert "You can't ping that role" in said(await club.slash("Ana", "poker tournament", role=quiet))
    calls = await club.calls(club.slash("Ana", "poker tournament", role=loud))
    [ping] = [call.json for call in calls if "<@&" in str(call.json)]
    assert (ping["allowed_mentions"], ping.get("flags", 0)) == ({"parse": [], "roles": [loud.id]}, 0)
    await club.restart()
    assert sum("<@&" in text(message) for message in club.channel.history()) == 1


async def test_a_one_table_tournament_takes_late_entries_in_its_own_channel(club):
    await club.deal("Ana", "Ben", command="poker tournament", late=10)
    assert len(club.tables) == 1 and not club.threads
    await club.press("Cy", "Join")
    assert "Cy · 1,500 · in next hand" in text(club.table) and "Prize so far: 300" in text(club.table)


async def test_starting_or_cancelling_a_scheduled_one_asks_first(club):
    lobby = await open_night(club, 2, starts="in 3 days")
    assert "This cancels the tournament that starts" in said(await club.slash("Ana", "poker stop"))
    asked = await club.press("Ana", "Deal", lobby())
    assert "is due to start" in said(asked) and not club.threads
    await club.press("Ana", "Start it now", asked.response)
    assert club.dms("Ben")


async def test_with_closed_dms_a_panel_comes_only_in_the_players_own_thread(club):
    club.close_dms("Ben")
    await open_night(club)
    await club.press("Ana", "Deal")
    second = thread_of(club, "Ben")
    assert club.panel("Ben") is None
    assert (await club.press("Ben", "My cards", board(second))).response.message.channel.id == second.id


async def test_join_in_the_lobbys_channel_brings_back_an_entrant_who_is_away(club):
    await open_night(club)
    await club.press("Ana", "Deal")
    await club.press("Ben", "Sit out anyway", (await club.slash("Ben", "poker sitout")).response)
    await club.slash("Ben", "poker join")
    assert table_of(club, "Ben").seat_of(club.person("Ben").id).present
