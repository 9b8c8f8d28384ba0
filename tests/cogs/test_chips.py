"""`/balance`, `/daily`, `/leaderboard` and `/help`."""

import re

from tests.sim import labels, said, text


async def test_a_wallet_opens_with_two_thousand_chips(club):
    assert said(await club.slash("Ana", "balance")).startswith("You have 2,000 chips")


async def test_daily_pays_once_per_utc_day(club):
    await club.wait(86_400 - 60)
    assert "You now have 2,200" in said(await club.slash("Ana", "daily"))
    assert "You've had today's chips" in said(await club.slash("Ana", "daily"))
    await club.wait(60)
    assert "You now have 2,400" in said(await club.slash("Ana", "daily"))


async def test_the_leaderboard_pages_for_its_owner_and_privately_for_others(club):
    for number in range(11):
        await club.slash(f"P{number}", "daily")
    await club.slash("Ana", "balance")
    board = (await club.slash("Ana", "leaderboard", by="chips")).response
    assert "**12\\. Ana · even · 2,000 chips**" in text(board) and "Page 1 of 2" in text(board)
    assert "Page 2 of 2" in said(await club.press("P1", "Next", board))
    await club.press("Ana", "Next", board)
    assert "1\\. P10" in text(board) and "Page 2 of 2" in text(board)


async def test_an_empty_leaderboard_says_how_to_start(club):
    assert "/poker start" in text((await club.slash("Ana", "leaderboard", period="this week")).response)


async def test_help_teaches_the_game_and_mentions_every_command(club):
    answer = await club.slash("Ana", "help")
    await club.press("Ana", "Commands", answer.response)
    mentioned = set(re.findall(r"</([\w -]+):\d+>", text(answer.response)))
    await club.press("Ana", "How to play", answer.response)
    assert mentioned == set(club.person("Ana").available_commands(club.channel)) - {"help"}
    await club.press("Ana", "What beats what", answer.response)
    assert "Straight flush" in text(answer.response) and labels(answer.response) == [
        "How to play",
        "Deuces wild",
        "Ace-to-five lowball",
        "Deuce-to-seven lowball",
    ]
