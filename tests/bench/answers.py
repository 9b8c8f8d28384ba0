"""The bot's own time to answer each command and button, with Discord no distance away."""

from collections import defaultdict

from tests.bench.figure import Figure, ms, percentile
from tests.bench.scene import scene
from tests.crowd import Crowd

ROUNDS = 15


def typed(command, by=None, **options):
    """A slash command from the player in seat `by`, or else from whoever's turn it is."""

    def step(party):
        user = party.turn[0] if by is None else party.users[by]
        return party.rig.slash(user, party.channel, command, **options)

    return f"`/{command}`", step


def pressed(label, by=None):
    def step(party):
        return party.rig.press(party.turn[0] if by is None else party.users[by], party.board, label)

    return f"The `{label}` button", step


def picked(name, place):
    def step(party):
        user = party.turn[0]
        picker = party.picker(user)
        return party.rig.press(user, picker, picker.buttons[place].custom_id)

    return name, step


# One six-player hand, in order. To time another command, add it where it is legal.
SCRIPT = [
    typed("help", by=0),
    typed("poker start", by=0),
    *(typed("poker join", by=seat) for seat in (1, 2)),
    *(pressed("Join", by=seat) for seat in (3, 4, 5)),
    pressed("Deal", by=0),
    typed("poker table", by=1),
    typed("poker raise"),
    *[typed("poker call")] * 2,
    *[pressed("Call")] * 3,
    picked("Marking a card", 0),
    picked("Drawing by button", 5),
    *[typed("poker draw", discard="all")] * 5,
    typed("poker cards", by=2),
    typed("poker check"),
    typed("poker bet"),
    *[typed("poker fold")] * 5,
    typed("balance", by=3),
    typed("daily", by=3),
    typed("poker leave", by=4),
]


async def answers():
    times = defaultdict(list)
    async with scene(pause=600) as (rig, bot):
        crowd = Crowd(rig, ROUNDS, players=6)
        bot.knows(crowd)
        for party in crowd.parties:
            for name, step in SCRIPT:
                interaction = await step(party)
                times[name].append(interaction.latency)
                if name == "The `Deal` button":
                    times["Dealing, to the last of six DMs"].append(await last_dm(party) - interaction.dispatched)
                await rig.quiet(0.005)
            assert party.hands == 1, f"The script did not finish its hand: {party.board}"
    for name, seconds in times.items():
        yield Figure(name, f"{ms(percentile(seconds, 50))}; slowest {ms(max(seconds))}")


async def last_dm(party):
    await party.rig.until(lambda: all(map(party.picker, party.users)))
    return max(party.picker(user).now.time for user in party.users)
