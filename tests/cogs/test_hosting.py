"""The right person is in charge of a table."""

import pytest

from tests.sim import said, text

ACES, KINGS, JUNK = "As Ad Ah Ac 3s", "Ks Kd Kh 7c 3d", "Qh 8d 6c 4h 2c"
HOUR = 3600


@pytest.mark.parametrize("busts", [False, True])
async def test_the_hosts_role_is_only_lent_while_she_is_out(club, busts):
    await club.deal("Ana", "Ben", cards=[ACES, KINGS], betting="no-limit")
    await club.bets("All-in" if busts else "Fold")
    await (club.play_out() if busts else club.slash("Ana", "poker sitout"))
    assert "Ben (host)" in text(club.table)
    for command, options in (("kick", {"player": club.person("Ana")}), ("stop", {}), ("computer", {})):
        refused = await club.slash("Ben", f"poker {command}", **options)
        assert said(refused) == "This is Ana's table. You're host only until they're back."
    await club.press("Ana", "Join")
    assert "Ana (host)" in text(club.table) and "Only Ana" in said(await club.slash("Ben", "poker stop"))


async def test_the_role_passes_on_for_good_when_the_host_leaves_or_is_kicked(club):
    await club.seat("Ana", "Ben", "Cy")
    await club.press("Ana", "Leave")
    await club.press("Ana", "Join")
    assert "Ben (host)" in text(club.table)
    club.person("Mod", manage_messages=True)
    await club.slash("Mod", "poker kick", player=club.person("Ben"))
    assert "Ana (host)" in text(club.table)


async def test_a_kick_bars_someone_who_has_already_left(club):
    await club.seat("Ana", "Ben")
    await club.press("Ben", "Leave")
    kick = await club.slash("Ana", "poker kick", player=club.person("Ben"))
    assert text(kick.response) == "Ben can't join this table any more."
    await club.restart()
    assert "You were removed" in said(await club.press("Ben", "Join"))


async def test_a_tournaments_pauses_add_up_to_a_day_at_most(club):
    await club.deal("Ana", "Ben", command="poker tournament")
    await club.slash("Ana", "poker pause")
    await club.bets("Fold")
    await club.wait(20 * HOUR)
    await club.press("Ana", "Deal")
    await club.slash("Ana", "poker pause")
    await club.bets("Fold")
    await club.wait(4 * HOUR)
    assert "Hand #3" in text(club.table)
    assert "whole day of pauses" in said(await club.slash("Ana", "poker pause"))


async def test_a_tournament_ends_when_one_person_has_busted_and_the_other_leaves(club):
    await club.seat("Ana", "Ben", command="poker tournament", entry=0, betting="no-limit")
    await club.slash("Ana", "poker computer")
    club.dealer.stack(KINGS, JUNK, ACES)
    await club.press("Ana", "Deal")
    await club.bets("All-in", "Call")
    await club.play_out()
    await club.leave("Ana")
    assert club.state is None and "Only computers were left" in text(club.table)


async def test_join_takes_back_leaving_a_tournament_of_computers(club):
    await club.seat("Ana", command="poker tournament", entry=0)
    await club.slash("Ana", "poker computer", count=2)
    club.dealer.stack(KINGS, ACES, JUNK)
    await club.press("Ana", "Deal")
    await club.bets("Call")
    assert "unless you press **Join** first" in text((await club.leave("Ana")).response)
    await club.press("Ana", "Join")
    await club.play_out()
    await club.wait(8)
    assert "Hand #2" in text(club.table) and club.state.live
