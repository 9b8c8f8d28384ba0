"""`/poker-admin`, and being forgotten."""

import csv
import io

from bot.messages import exports
from bot.store import history
from tests.sim import said, text

DAY = 86_400


async def a_hand(club):
    await club.deal("Ana", "Ben")
    await club.bets("Fold")
    await club.slash("Ana", "poker stop")


def rows_left(club):
    tables = ("players", "ledger", "hands", "results", "standings", "totals", "users")
    return [table for table in tables if club.rows(f"SELECT 1 FROM {table}")]


async def sheet(message):
    return list(csv.DictReader(io.StringIO((await message.attachments[0].read()).decode("utf-8-sig"))))


async def test_manage_server_is_checked_even_if_the_server_hands_out_the_command(club):
    club.guild.set_command_permissions(club.app.command_ids["poker-admin"], {club.person("Ana"): True})
    adjustment = {"player": club.person("Ana"), "chips": 1, "reason": "mine"}
    options = {"give": adjustment, "take": adjustment, "ban": {"player": club.person("Ben")}}
    options["unban"] = options["ban"]
    for command in (each.name for each in club.bot.tree.get_command("poker-admin").commands):
        answer = await club.slash("Ana", f"poker-admin {command}", **options.get(command, {}))
        assert said(answer) == "That needs the Manage Server permission."


async def test_settings_apply_to_wallets_daily_chips_stakes_and_channels(club, admin):
    await admin("settings", starting_chips=5000, daily_chips=7, stakes=50)
    other = club.guild.create_text_channel("cards")
    assert "**5,000**" in said(await admin("settings", add_channel=other))
    assert "You now have 5,007" in said(await club.slash("Ana", "daily"))
    assert said(await club.slash("Ana", "poker start")) == f"In this server, tables open only in <#{other.id}>."
    assert "any channel" in said(await admin("settings", remove_channel=other, daily_chips=0))
    await club.slash("Ana", "poker start")
    assert "limit 50/100" in text(club.table) and "no daily chips" in said(await club.slash("Ben", "daily"))


async def test_gifts_are_recorded_but_are_not_winnings_and_stacks_are_safe(club, admin):
    await club.seat("=1+1")
    player = club.person("=1+1")
    assert "now has 2,100" in said(await admin("give", player=player, chips=500, reason='-2, "prize";@x'))
    assert "has only 2,100" in said(await admin("take", player=player, chips=2101, reason="fine"))
    await admin("take", player=player, chips=2100, reason="007")
    assert await club.chips("=1+1") == 400
    assert "No results between people" in text((await club.slash("Boss", "leaderboard")).response)
    [sent] = (await admin("ledger")).followups
    assert sent.ephemeral and [(r["name"], r["chips"], r["admin"], r["note"]) for r in (await sheet(sent))[-2:]] == [
        ("'=1+1", "500", "Boss", "'-2, \"prize\";'@x"),
        ("'=1+1", "2100", "Boss", "'007"),
    ]


async def test_a_long_ledger_is_split_into_whole_files(club, admin, monkeypatch):
    monkeypatch.setattr(exports, "MOST_BYTES", 400)
    monkeypatch.setattr(history, "ENTRIES_AT_A_TIME", 1)
    await a_hand(club)
    files = (await admin("ledger")).followups
    assert len(files) > 1 and all(sent.attachments[0].size <= 400 for sent in files)
    assert [row["entry"] for sent in files for row in await sheet(sent)] == list("12345678")


async def test_close_voids_the_hand_and_shows_no_card(club, admin):
    await club.deal("Ana", "Ben")
    await club.bets("Raise", "Raise")
    await club.press("Boss", "Close it now", (await admin("close")).response)
    assert "Hand #1 is void" in text(club.table) and await club.chips("Ana") == await club.chips("Ben") == 2000
    assert "no finished hand" in said(await club.slash("Boss", "history", hand=1))


async def test_a_reset_asks_first_waits_for_tables_and_happens_once(club, admin):
    await a_hand(club)
    await admin("settings", starting_chips=900)
    first, second = [(await admin("reset")).response for _ in range(2)]
    assert "1 hand of history" in text(first)
    await club.seat("Ana")
    assert "Close the open tables" in said(await club.press("Boss", "Delete", first))
    await admin("close")
    await club.press("Boss", "Delete", first)
    assert rows_left(club) == ["users"]
    assert await club.chips("Ana") == 900
    assert "already been reset" in said(await club.press("Boss", "Delete", second))
    await club.deal("Ana", "Ben")
    assert "Hand #1" in text(club.table)


async def test_erasing_forgets_a_person_and_keeps_others_histories(club, admin):
    await club.deal("Ana", "Ben")
    await admin("give", player=club.person("Ben"), chips=5, reason="Ben's birthday")
    assert "You're at the table" in said(await club.erase("Ben"))
    await club.bets("Fold")
    await club.press("Ben", "Leave")
    await club.erase("Ben")
    assert "Deleted player wins 10" in said(await club.slash("Ana", "history"))
    assert "Deleted" not in text((await club.slash("Ana", "leaderboard", by="chips")).response)
    stored = b"".join(
        file.read_bytes() for file in club.settings.database_path.parent.glob("*.db*") if "shm" not in file.name
    )
    assert b"Ben" not in stored and club.person("Ben").id.to_bytes(8) not in stored
    await club.slash("Ana", "poker stop")
    assert "Deleted player wins" in text(club.table) and "Deleted player · won 5" in text(club.channel.last_message)
    assert text((await club.erase("Ben")).response) == "Your data is erased."


async def test_a_servers_data_goes_thirty_days_after_the_bot_unless_it_comes_back(club):
    await a_hand(club)
    club.app.retention.sync_guilds(set())
    await club.restart(away=29 * DAY)  # It finds the server there again.
    await club.wait(2 * DAY)
    await club.bot.get_guild(club.guild.id).leave()
    club.people.clear()
    await club.wait(29 * DAY)
    assert "hands" in rows_left(club)
    await club.wait(2 * DAY)
    assert rows_left(club) == []
