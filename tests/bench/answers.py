"""The bot's own time to answer each command and button, with Discord no distance away."""

import asyncio
import re
from collections import defaultdict

from discord import Permissions

from tests.bench.figure import Figure, ms, percentile
from tests.bench.scene import scene
from tests.bench.veteran import beside, big_server
from tests.crowd import GLANCE, Crowd

ROUNDS = 5
TARGET = 0.05
REFUSED = re.compile("That's too fast|You've opened a lot|Something went wrong|Only |You need|Choose |It's ")


def typed(command, by=None, **options):
    """A slash command from the player in seat `by`, or else from whoever's turn it is."""

    def step(party):
        user = party.turn[0] if by is None else party.users[by]
        assert user, (command, party.board)
        people = {"player": party.users[options["player"]]} if "player" in options else {}
        return party.rig.slash(user, party.channel, command, **options | people)

    return f"/{command}", step


def pressed(label, by=None):
    def step(party):
        return party.rig.press(party.turn[0] if by is None else party.users[by], party.board, label)

    return label, step


def then(label):
    """A button on the answer to the step before."""
    return label, lambda party: party.rig.press(party.answer.user, party.answer.original, label)


def picked(name, kind):
    def step(party):
        user = party.turn[0]
        picker = party.picker(user)
        return party.rig.press(user, picker, next(b.custom_id for b in picker.buttons if b.custom_id.startswith(kind)))

    return name, step


def shown(party):
    [winner] = [user for user in party.users if f"**{user.name} wins" in party.board.text]
    return party.rig.press(winner, party.board, "Show")


# One evening, in order. Seat 0 is an admin. To time another command, add it where it is legal.
SCRIPT = [
    typed("help", by=0),
    then("Commands"),
    then("How to play"),
    then("What beats what"),
    typed("poker tournament", by=2, players=20, starts="in 2h", name="Night"),
    ("Join in a lobby", lambda party: party.rig.press(party.users[3], party.answer.original, "Join")),
    typed("poker tables", by=4),
    ("/poker join with no table", typed("poker join", by=4)[1]),
    ("/poker deal before the start time", typed("poker deal", by=2)[1]),
    then("Start it now"),
    typed("poker-admin close", by=0),
    then("Close it now"),
    typed("poker start", by=4, seats=2),
    pressed("Join", by=5),
    ("Join at a full table", pressed("Join", by=3)[1]),
    typed("poker stop", by=4),
    typed("poker start", by=3),
    pressed("Add a computer player", by=3),
    typed("poker computer", by=3, remove=True),
    typed("poker stop", by=3),
    typed("poker start", by=0, betting="no-limit", chips=200),
    typed("poker rules", by=0, last_card=False),
    *(typed("poker join", by=seat, chips=200) for seat in (1, 2)),
    *(pressed("Join", by=seat) for seat in (3, 4, 5)),
    pressed("Deal", by=0),
    typed("poker table", by=1),
    pressed("Other…"),
    ("An amount in the box", lambda party: party.rig.submit(party.answer, "20")),
    ("A bet in the panel", lambda party: party.rig.press(party.turn[0], party.picker(party.turn[0]), "Call")),
    typed("poker call"),
    *[pressed("Call")] * 3,
    picked("Marking a card", "mark:"),
    picked("Drawing by button", "draw:"),
    *[typed("poker draw", discard="all")] * 5,
    typed("poker cards", by=2),
    pressed("My cards", by=2),
    typed("poker check"),
    typed("poker bet", amount=10),
    typed("poker raise", to=20),
    *[typed("poker fold")] * 4,
    pressed("Fold"),
    ("Show", shown),
    typed("poker rebuy", by=1, chips=10),
    typed("poker sitout", by=1),
    typed("poker pause", by=0),
    typed("poker kick", by=0, player=5),
    typed("poker leave", by=4),
    pressed("Leave", by=3),
    typed("poker stop", by=0),
    typed("poker tournament", by=1),
    typed("poker join", by=2),
    typed("poker deal", by=1),
    typed("poker-admin close", by=0),
    then("Close it now"),
    typed("balance", by=3),
    typed("daily", by=3),
    typed("leaderboard", by=3),
    (
        "/leaderboard by:points",
        lambda party: party.rig.slash(party.users[3], party.channel, "leaderboard", by="points"),
    ),
    typed("poker-admin ban", by=0, player=5),
    ("/leaderboard with a ban", typed("leaderboard", by=3)[1]),
    typed("poker-admin unban", by=0, player=5),
    typed("history", by=4),
    then("Post here"),
    typed("history", by=4),
    then("Review"),
    typed("stats", by=4),
    typed("preferences", by=5),
    then("No ping"),
    then("Ping me"),
    (
        "Choosing a language",
        lambda party: party.rig.press(party.answer.user, party.answer.original, custom_id="language", values=["en"]),
    ),
    typed("poker-admin settings", by=0),
    typed("poker-admin give", by=0, player=1, chips=500, reason="Luck"),
    typed("poker-admin take", by=0, player=1, chips=1, reason="Tax"),
    typed("poker-admin reset", by=0),
    typed("poker-admin check", by=0),
    then("Test a press"),
]


async def answers():
    async with scene(pause=600) as (rig, bot):
        crowd = Crowd(rig, ROUNDS, players=6)
        bot.knows(crowd)
        small = await run(rig, crowd.parties)
    async with big_server() as (rig, bot, veterans, started):
        large = await run(rig, [veterans] * ROUNDS, rest=10)
        for name in small:
            medians = [percentile(times[name], 50) for times in (small, large)]
            result = f"{ms(medians[0])}, {ms(medians[1])}; slowest {ms(max(small[name] + large[name]))}"
            yield Figure(f"{name}: new server, huge one", result, "50 ms", max(medians) <= TARGET)
        yield Figure(f"Start-up with that server ({bot.database_bytes / 1e9:.1f} GB)", f"{started:.1f} s")
        async for figure in beside(rig, bot, veterans):
            yield figure


async def run(rig, parties, rest=0):
    """`rest` keeps the same people under the limit on presses."""
    times, rig.wire.follow_up_limits = defaultdict(list), False  # No real evening is this fast.
    for party in parties:
        party.users[0].permissions |= Permissions(manage_guild=True).value
        for name, step in SCRIPT:
            await asyncio.sleep(GLANCE * ("in the panel" in name or "Drawing" in name))
            party.answer = await step(party)
            said = party.answer.original.text if party.answer.original else ""
            assert not REFUSED.match(said), (name, said)
            times[name].append(party.answer.latency)
            await rig.quiet(
                0.2 if name in ("Deal", "/poker deal", "Start it now", "Close it now", "Test a press") else 0.06
            )
        await rig.until(lambda report=party.answer.original: "Checking" not in report.text, 120)
        await asyncio.sleep(rest)
    return times
