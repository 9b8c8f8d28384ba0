"""Pictures come with the text, and the game goes on without them."""

import discord

from tests.sim import labels, text

CARDS = ("Ks Kd Th 7c 3s", "9s 9d Ah 5c 2d", "4s")


def alt(message):
    return [file.description for file in message.attachments]


def pictures(club):
    return [message for message in club.channel.history() if message.attachments and not message.flags.ephemeral]


async def check_down(club):
    await club.bets("Call", "Check")
    await club.tap("Ben", "Stand pat")
    await club.tap("Ana", "Stand pat")
    await club.bets("Check", "Check")


async def test_a_mark_keeps_the_picture_and_a_draw_replaces_it(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    [before_restart] = club.dm("Ben").attachments
    await club.restart()
    [dealt] = club.dm("Ben").attachments
    assert dealt.description == "Your hand: K♠ K♦ 10♥ 7♣ 3♠."
    assert dealt != before_restart, "the old picture may be of other cards, so it never stays under new text"
    assert len(await club.calls(club.tap("Ben", "3♠"))) == 1
    assert club.dm("Ben").attachments == [dealt]
    await club.bets("Call", "Check")
    answer, *_ = await club.calls(club.tap("Ben", "Draw 1"))
    assert answer.json["data"]["attachments"] == []
    assert alt(club.dm("Ben")) == ["Your hand: K♠ K♦ 10♥ 7♣ 4♠. New: 4♠."]
    await club.press("Ben", "My cards")
    assert alt(club.panel("Ben")) == alt(club.dm("Ben"))


async def test_a_showdown_has_one_picture_and_a_fold_has_none(club):
    await club.deal("Ana", "Ben", cards=CARDS)
    await check_down(club)
    await club.wait(8)
    await club.bets("Fold")
    [picture] = pictures(club)
    assert alt(picture) == ["Hand #1. Ben wins 20: K♠ K♦ 10♥ 7♣ 3♠. Ana: 9♠ 9♦ A♥ 5♣ 2♦."]
    assert picture.edited_at is None and not picture.flags.components_v2


async def test_help_shows_the_rankings_as_a_picture(club):
    answer = (await club.slash("Ana", "help")).response
    await club.press("Ana", "What beats what", answer)
    assert "Full house: 8♠ 8♥ 8♣ K♦ K♣" in alt(answer)[0]
    await club.press("Ana", "How to play", answer)
    assert alt(answer) == []


async def test_refused_uploads_leave_the_text(club):
    club.env.inject_error(
        "POST", f"/channels/{club.person('Ben').user.dm_channel.id}/messages", status=400, code=400001
    )
    await club.deal("Ana", "Ben", cards=CARDS)
    assert "K♠" in labels(club.dm("Ben")) and alt(club.dm("Ben")) == []
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    await check_down(club)
    assert pictures(club) == [] and "Ben wins 20" in text(club.table)
    await club.wait(8)
    assert "Hand #2" in text(club.table)


async def test_without_attach_files_no_picture_goes_to_the_channel(club):
    barred = {club.guild.me: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=barred)
    await club.deal("Ana", "Ben", cards=CARDS)
    await check_down(club)
    await club.press("Ben", "My cards")
    assert pictures(club) == [] and alt(club.panel("Ben")) == [] and alt(club.dm("Ben"))
