"""The bot's own time for a page of `/leaderboard`, asked for by those ranked last, whose rank costs most to find."""

from itertools import product

from tests.bench.figure import Figure, ms, percentile
from tests.bench.scene import scene

SIZES = (100, 100_000)
ROUNDS = 9


async def leaderboard():
    async with scene() as (rig, bot):
        servers = {size: populate(rig, bot, size) for size in SIZES}
        for size, by in product(SIZES, ("winnings", "chips")):
            channel, viewers = servers[size]
            rounds = [await browse(rig, viewer, channel, by, size // 10) for viewer in viewers]
            result = ", ".join(ms(percentile(times, 50)) for times in zip(*rounds, strict=True))
            yield Figure(f"`/leaderboard` of {size:,} by {by}: first, middle and last page", result)


def populate(rig, bot, size):
    channel, viewers = rig.channel(guild=rig.guild()), [rig.user("Ana") for _ in range(ROUNDS)]
    guild, users = channel.guild.id, [viewer.id for viewer in viewers] + list(range(1, size - ROUNDS + 1))
    scores = [*range(ROUNDS), *(ROUNDS + user * 7919 % size for user in users[ROUNDS:])]  # Not in the rows' order.
    with bot.sql() as db:
        club = db.execute("INSERT INTO clubs (guild, policy) VALUES (?, ?)", (guild, b"{}")).lastrowid
        db.executemany(
            "INSERT INTO players (club, user, name, total) VALUES (?, ?, ?, ?)",
            [(club, user, f"Player {user}", score) for user, score in zip(users, scores, strict=True)],
        )
        db.execute(
            "INSERT INTO standings (player, period, ranking, club, score)"
            " SELECT id, 'all', 0, club, total - 2000 FROM players WHERE club = ?",
            (club,),
        )
    return channel, viewers


async def browse(rig, viewer, channel, by, pages):
    first = await rig.slash(viewer, channel, "leaderboard", by=by)
    board, times = first.original, [first.latency]
    route = board.buttons[-1].custom_id.rpartition(":")[0]
    for page in (pages // 2, pages):
        turned = await rig.press(viewer, board, custom_id=f"{route}:{page - 1}")
        assert f"Page {page:,} of {pages:,}" in board.text, board
        times.append(turned.latency)
    return times
