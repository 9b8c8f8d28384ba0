"""Nothing is lost, kept or shown that should not be."""

import asyncio
import csv
import io
import shutil
from random import Random

import pytest

from bot.messages import exports
from bot.store import backups, history
from bot.store.restoring import restore
from tests.sim import labels, offered, said, text

PEOPLE = ["Anastasia", "Benedict", "Cyprian", "Dorothea"]


def any_command(club, random):
    """Mostly what cannot work: the wrong person, moment or amount."""
    chips = random.choice([-1, 0, 1, 60, 500, 10**9])
    someone = club.person(random.choice([*PEOPLE, f"Stranger{random.randrange(99)}"]))
    return random.choice(
        [
            *(
                (f"poker {word}", {})
                for word in "check call fold allin deal leave sitout pause cards join rebuy".split()
            ),
            *((f"poker {word}", {"chips": chips}) for word in ("start", "join", "rebuy")),
            ("poker start", {"stakes": random.choice([2, 5000]), "ante": random.choice([1, 9999])}),
            ("poker tournament", {"entry": random.choice([0, 100, 10**6])}),
            ("poker computer", {"count": 7, "remove": random.random() < 0.3}),
            ("poker raise", {"to": chips}),
            ("poker draw", {"discard": random.choice(["none", "zz", "2h"])}),
            ("poker kick", {"player": someone}),
            ("poker-admin take", {"player": someone, "chips": 10**9, "reason": "fine"}),
            ("poker-admin settings", {"stakes": 7, "remove_channel": club.channel}),
            ("poker-admin reset", {}),
            ("history", {"hand": 999}),
            ("daily", {}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
async def test_a_refused_request_leaves_the_database_as_it_was(club, admin, seed, monkeypatch):
    random, refusals, fail = Random(seed), [], club.app.router.fail
    monkeypatch.setattr(
        club.app.router, "fail", lambda interaction, error: refusals.append(error) or fail(interaction, error)
    )
    for step in range(70):
        command, options = any_command(club, random)
        name = "Boss" if "admin" in command else random.choice([*PEOPLE[:3], f"Newcomer{step % 4}"])
        before, count = club.dump(), len(refusals)
        await club.slash(name, command, **options)
        assert len(refusals) == count or club.dump() == before, (command, options, str(refusals[-1]))
    assert len({str(refusal) for refusal in refusals}) > 7


@pytest.mark.parametrize("seed", range(4))
async def test_after_an_erasure_the_persons_id_and_name_are_in_no_row(club, admin, seed):
    random, name = Random(seed), PEOPLE[1]
    person = club.person(name)
    await club.deal(*PEOPLE, **random.choice([{}, {"betting": "no-limit", "chips": 50}]))
    happenings = [
        lambda: admin("give", player=person, chips=5, reason=f"{name}'s birthday"),
        lambda: admin("give", player=club.person(PEOPLE[0]), chips=5, reason=f"Beat <@{person.id}>, that is {name}"),
        lambda: club.slash(name, "daily"),
        lambda: club.wait(50),
        lambda: club.wait(50),
        club.play_out,
        club.restart,
    ]
    for happening in random.sample(happenings, len(happenings)):
        await happening()
    await (club.slash(PEOPLE[0], "poker kick", player=person) if seed % 2 else club.slash(name, "poker leave"))
    await club.play_out()
    assert name in club.dump() and str(person.id) in club.dump()
    assert text((await club.erase(name)).response) == "Your data is erased."
    for _ in range(2):  # Nor does anything that the bot remembers bring them back.
        assert not any(str(mark) in club.dump() for mark in (name, person.id, person.user.dm_channel.id))
        await club.slash(PEOPLE[0], "poker table")


async def test_a_restored_backup_voids_its_hands_and_its_old_buttons_do_nothing(club, tmp_path):
    await club.deal("Ana", "Ben", "Cy")
    await club.bets("Raise", "Fold")
    await club.press("Ben", "Leave")
    backup = await backups.backup(club.settings.database_path, club.settings.database_path.parent)
    await club.play_out()
    await club.wait(8)
    seen = club.dm("Ana")
    await club.bot.close()
    shutil.copyfile(backup, club.settings.database_path)
    await club.restart(away=60)

    assert "restored from a backup, so hand #1 is void" in text(club.table)
    assert [await club.chips(name) for name in ("Ana", "Ben", "Cy")] == [2000] * 3
    assert [table for table in club.tables if labels(table)] == [club.table]
    await club.press("Ana", "Deal")
    before = club.state
    assert "Hand #2" in text(club.table) and "Hand #2" in text(seen)
    assert "That game has ended" in said(await club.press("Ana", "Stand pat", seen)) and club.state == before
    await club.restart()
    assert club.state.hand == before.hand


async def test_a_restored_tournament_plays_on_from_the_stacks_before_its_hand(club):
    await club.deal("Ana", "Ben", command="poker tournament")
    await club.bets("Fold")
    await club.wait(8)
    backup = await backups.backup(club.settings.database_path, club.settings.database_path.parent)
    await club.bot.close()
    shutil.copyfile(backup, club.settings.database_path)
    await club.restart()
    assert "Ana (host) · 1,490\nBen · 1,510" in text(club.table) and "Deal" in offered(club.table)
    await club.wait(86_400)
    assert club.state.live


async def test_an_export_is_whole_though_the_season_is_reset_under_it(club, admin, monkeypatch):
    monkeypatch.setattr(exports, "MOST_BYTES", 300)
    monkeypatch.setattr(history, "ENTRIES_AT_A_TIME", 1)
    for name in PEOPLE:
        await club.slash(name, "daily")
    whole = history.ledger

    async def interrupted(db, season):
        async for entries in whole(db, season):
            if entries[0].id == 3:
                await club.app.retention.reset(club.guild.id, season)
                await asyncio.sleep(0.2)
            yield entries

    monkeypatch.setattr(history, "ledger", interrupted)
    answer = await admin("ledger")
    sheets = [(await sent.attachments[0].read()).decode("utf-8-sig") for sent in answer.followups]
    assert [row["entry"] for sheet in sheets for row in csv.DictReader(io.StringIO(sheet))] == list("12345678")
    assert "are the whole export" in text(answer.response) and "ledger" not in club.dump()


async def test_taking_a_word_as_a_name_and_erasing_it_rewrites_no_earlier_note(club, admin):
    await admin("give", player=club.person("Ana"), chips=5, reason=f"prize from <@{club.person('prize').id}>")
    await club.slash("prize", "balance")
    await club.erase("prize")
    assert "'prize from …'" in club.dump()


async def test_a_restore_keeps_the_bans_and_erasures_made_since_the_backup(club, admin):
    path = club.settings.database_path
    await club.seat("Ana", "Ben", "Cy")
    backup = await backups.backup(path, path.parent)
    await club.press("Ben", "Leave")
    await club.erase("Ben")
    await admin("ban", player=club.person("Cy"))
    await club.bot.close()
    await restore(path, backup)
    await club.restart()
    assert [seat.person.name for seat in club.state.seats] == ["Ana"] and "Ben" not in club.dump()
    assert "banned" in said(await club.press("Cy", "Join"))
    assert "Cy" not in text((await club.slash("Ana", "leaderboard", by="chips")).response)


async def test_the_check_after_each_step_notices_a_leak_in_the_channel_or_in_a_dm(club):
    await club.deal("Ana", "Ben", cards=["Ks Kd Th 7c 3s"])
    for place in (club.channel, club.person("Ana").user.dm_channel):
        await club.bot.get_partial_messageable(place.id).send("Hand #1 K♠")
        with pytest.raises(AssertionError, match="A hidden card"):
            await club.wait(0)
