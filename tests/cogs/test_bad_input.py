"""Each mistake gets a private answer that says what to do, and changes nothing."""

import discord
import pytest

from bot.views import actions
from tests.sim import labels, said, text


async def test_mistakes_in_a_hand(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s"], draw="three")
    before = club.state
    for name, command, options, answer in [
        ("Ben", "call", {}, "It's Ana's turn."),
        ("Cy", "fold", {}, "You're not at this table. Press Join to sit down."),
        ("Cy", "cards", {}, "You're not at this table. Press Join to sit down."),
        ("Ana", "check", {}, "You can't check, as there's a bet to match. You can fold, call 5, or raise to 20."),
        ("Ana", "allin", {}, "The limit doesn't allow all your chips. You can fold, call 5, or raise to 20."),
        *[
            ("Ana", "raise", {"to": to}, "That amount isn't allowed. You can fold, call 5, or raise to 20.")
            for to in (-50, 0, 21, 5000)
        ],
        ("Ben", "draw", {"discard": "2h"}, "You don't hold `2♥`. Your cards are `K♠ K♦ 10♥ 7♣ 3♠`."),
        ("Ben", "draw", {"discard": "all"}, "At this table you can throw away at most 3 cards."),
        ("Ben", "draw", {"discard": "@everyone {}"}, "Name each card by rank and suit"),
        ("Ben", "draw", {"discard": "1 2"}, "Numbers alone could be ranks, positions or a count"),
        ("Cy", "start", {}, "This channel already has a table. /poker table shows it."),
        ("Ben", "join", {}, "You're already seated."),
        ("Cy", "join", {"chips": 49}, "Choose 50 to 2,000 chips."),
        ("Ana", "deal", {}, "A hand is already being played."),
    ]:
        assert answer in said(await club.slash(name, f"poker {command}", **options))
        assert club.state == before
    assert said(await club.press("Ben", "Fold")) == "It's Ana's turn."
    assert "at most 3" in text((await club.tap("Ben", "3♠", "7♣", "10♥", "K♦")).response)
    assert "Draw 3" in labels(club.dm("Ben"))


async def test_mistakes_before_a_hand(club):
    assert "Open one with /poker start" in said(await club.slash("Ana", "poker call"))
    assert "Choose 1 to 10" in said(await club.slash("Ana", "poker start", ante=11))
    assert "You need 5,000 chips" in said(await club.slash("Ana", "poker start", stakes=1000))
    assert club.state is None
    await club.seat("Ana", seats=2)
    assert "It takes two players" in said(await club.slash("Ana", "poker deal"))
    assert "no cards yet" in said(await club.slash("Ana", "poker cards"))
    await club.press("Ben", "Join")
    await club.slash("Cy", "poker join")
    assert "already on the waiting list" in said(await club.slash("Cy", "poker join"))


@pytest.mark.parametrize("command", ["poker start", "poker call", "poker draw", "balance", "daily", "leaderboard"])
async def test_a_command_in_a_dm_points_to_the_channel(club, command):
    assert "not in DMs" in said(await club.person("Ana").user.slash(command))


async def test_a_missing_permission_is_named(club):
    muted = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("quiet", overwrites=muted)
    assert "I need Send Messages in this channel" in said(await club.slash("Ana", "poker start", channel=channel))
    assert list(club.app.tables) == []


async def test_a_nickname_never_pings_or_formats(club):
    await club.deal("@everyone **{0}** <@1>", "Ben")
    safe = "@\u200beveryone \\*\\*{0}\\*\\* \\<\u200b@\u200b1\\>"
    assert safe in text(club.table) and said(await club.press("Ben", "Fold")) == f"It's {safe}'s turn."
    bodies = [call.json.get("data", call.json) for call in club.env.http_requests if isinstance(call.json, dict)]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if "components" in body)


async def test_autocomplete_offers_only_ones_own_cards(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s"])

    async def offers(name, typed):
        choices = await club.person(name).autocomplete(club.channel, "poker draw", "discard", typed)
        return [choice["value"] for choice in choices]

    assert (await offers("Ben", ""))[:5] == ["pick", "none", "3♠", "7♣ 3♠", "10♥ 7♣ 3♠"]
    assert (await offers("Ben", "7c 3s"))[:3] == ["7c 3s", "7♣ 3♠", "10♥ 7♣ 3♠"]
    assert await offers("Cy", "") == []


async def test_a_nickname_is_escaped_on_every_screen(club):
    name = "x**<@1>"
    await club.seat(name, "Ben", command="poker tournament")
    seen = [text(club.table)]
    await club.slash(name, "poker stop")
    await club.deal(name, "Ben", cards=["9s 9d Ah 5c 2d", "Ks Kd Th 7c 3s"])
    await club.bets("Call", "Check")
    await club.tap("Ben", "Stand pat")
    await club.tap(name, "Stand pat")
    seen.append(text(club.table))
    await club.bets("Check", "Check")
    seen.append(text(club.table))
    for command in ("leaderboard", "history", "stats", "poker stop"):
        seen.append(text((await club.slash(name, command)).response))
    seen.append(text(club.channel.last_message))
    assert all("x\\*\\*" in screen and name not in screen for screen in seen)


async def test_every_kind_of_button_has_a_handler(club):
    assert set(club.app.router._handlers) == set(actions.KINDS.values())
