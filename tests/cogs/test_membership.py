"""Finding a game, waiting for a seat, and being banned."""

from tests.sim import labels, said, text


async def test_the_ninth_waits_is_called_and_sits(club):
    await club.seat("Ana", "Ben", seats=2)
    assert "number 1 on its waiting list" in text((await club.press("Cy", "Join")).followups[0])
    assert "Waiting for a seat: Cy" in text(club.table)
    assert "on the waiting list" in said(await club.erase("Cy"))
    await club.press("Ben", "Leave")
    call = club.channel.last_message
    assert [user.id for user in call.mentions] == [club.person("Cy").id] and labels(call) == ["Join", "Leave"]
    await club.restart()
    await club.press("Cy", "Join", call)
    assert "Cy · 400" in text(club.table) and call.id not in [message.id for message in club.channel.history()]


async def test_the_list_of_games_has_links_and_only_what_the_caller_can_see(club):
    assert "no table open that you can see" in said(await club.slash("Cy", "poker tables"))
    hidden, empty = club.hidden_channel("Ana"), club.guild.create_text_channel("chat")
    await club.slash("Ana", "poker start", channel=hidden, stakes=50)
    await club.slash("Ben", "poker tournament", starts="in 1d", name="Sunday")
    listing = said(await club.slash("Cy", "poker join", channel=empty))
    assert f"/{club.channel.id}/{club.table.id} · **Sunday**\n-# Entry 100 · 1 entrant · starts <t:" in listing
    assert str(hidden.id) not in listing and listing.startswith("There's no table in this channel, but")
    assert "1 of 8 seats taken\n-# limit 50/100" in said(await club.slash("Ana", "poker tables"))


async def test_a_ban_clears_every_game_and_ranking_and_outlasts_erasing_and_a_new_season(club, admin):
    other = club.guild.create_text_channel("other")
    await club.slash("Ana", "poker tournament", channel=other)
    await club.slash("Ben", "poker join", channel=other)
    await club.deal("Ana", "Ben")
    assert "is banned" in said(await admin("ban", player=club.person("Ben")))
    await club.play_out(fold=True)
    assert said(await club.slash("Ben", "balance")) == "You have 2,005 chips: 2,005 in your wallet and 0 at tables."
    assert said(await club.press("Ben", "Join")) == "An admin has banned you from poker in this server."
    for by in ("winnings", "chips"):
        assert "Ben" not in text((await club.slash("Ana", "leaderboard", by=by)).response)

    await club.erase("Ben")
    assert str(club.person("Ben").id) not in club.dump()
    for channel in (club.channel, other):
        await club.slash("Ana", "poker stop", channel=channel)
    await club.press("Boss", "Delete it all", (await admin("reset")).response)
    await club.chips("Ben")
    assert "banned" in said(await club.slash("Ben", "poker start"))
    assert "Ben" not in text((await club.slash("Ana", "leaderboard", by="chips")).response)

    assert said(await admin("unban", player=club.person("Ben"))) == "Ben can play here again."
    assert said(await admin("unban", player=club.person("Ben"))) == "Ben isn't banned."
    assert "Ben" in text((await club.slash("Ana", "leaderboard", by="chips")).response)
    await club.slash("Ben", "poker start")
    assert club.state


async def test_someone_who_joins_mid_game_is_told_that_cards_come_by_dm(club):
    await club.deal("Ana", "Ben")
    [note] = (await club.press("Cy", "Join")).followups
    assert note.ephemeral and "come by DM" in text(note)
