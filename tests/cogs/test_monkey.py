"""Several people send any command and press any button ever shown, in every language, through restarts and faults."""

import os
from contextlib import suppress
from copy import deepcopy
from random import Random

import discord
import pytest
import simcord.env
from simcord.actors import _component_interaction  # The public way presses only what a message still has.
from simcord.backend.errors import SetupError

from bot.poker.hand.state import Phase
from bot.poker.people import is_computer
from bot.poker.table import deadlines
from bot.poker.tournament import deadlines as tournament_deadlines
from bot.store.audit import audit
from tests.loopback.messages import walk

SEEDS, STEPS = (range(20), 300) if os.environ.get("SOAK") else (range(2), 120)
LOCALES = dict(zip("Ana Ben Cy Di Ed Flo Gus Hal".split(), "en-US es-ES pt-BR fr de ru tr ja".split(), strict=True))
TEXTS = [
    "none",
    "all",
    "keep As",
    "7h 2c",
    "1 2",
    "in 15m",
    "in 11m",
    "20:00",
    "@everyone **x**",
    "ハート",
    "half",
    "40",
    " ",
]
SMALL = {
    "stakes": [2, 10, 50],
    "ante": [1, 2],
    "entry": [0, 0, 100],
    "players": [2, 6, 12],
    "seats": [2, 4, 4],
    "late": [0, 30],
}
SMALL |= {"clock": [15, 45, 900], "count": [1, 3], "draws": [1, 2, 3], "hand": [1, 2, 5]}
FAULTS = [(503, 0), (404, 10008), (403, 50007), (401, 50027), (400, 200000), (403, 50013)]
DAY = 86_400


class Monkey:
    def __init__(self, club, seed):
        self.club, self.random, self.tables = club, Random(seed), lambda: club.app.tables
        self.shown = {}  # Every control so far, with its message as it then stood.
        self.pressed = 0

    async def step(self):
        acts = {
            self.play: 35,
            self.press: 25,
            self.type: 20,
            self.gather: 6,
            self.wait: 10,
            self.fault: 3,
            self.restart: 1,
        }
        await self.random.choices(list(acts), list(acts.values()))[0]()
        for channel in self.club.env.backend.messages.values():
            for message in channel.values():
                for part in walk(message.components):
                    if "custom_id" in part and (message.id, part["custom_id"]) not in self.shown:
                        self.shown[message.id, part["custom_id"]] = deepcopy(message), part
        await self.club._check_for_leaks()
        assert (await audit(self.club.settings.database_path)).problems == []
        now = self.club.env.now().timestamp()
        assert [alarm - now for alarm in self.alarms() if not -1 < alarm - now < 15 * DAY] == [], "A game is stuck"

    def alarms(self):
        """When each game next moves by itself."""
        tables = self.tables()
        yield from (deadlines.alarm(table) for table in tables if not table.tournament_id)
        for each in tables.tournaments:
            floor = tables.floor(each)
            soon = [self.club.env.now().timestamp()] * any(table.needs_thread for table in floor.tables)
            yield min([tournament_deadlines.alarm(each), *map(deadlines.alarm, floor.tables), *soon])

    def someone(self):
        return self.random.choice(list(LOCALES))

    async def send(self, name, command, channel=None, /, **options):
        place = next((each for each in self.club.threads if each.id == channel), self.club.channel)
        await self.club.person(name).slash(place, command, **options)

    def options(self, command, chance):
        def value(option):
            kinds = {
                "boolean": [True, False],
                "user": [self.club.person(self.someone())],
                "channel": [self.club.channel],
                "role": [self.club.guild.default_role],
                "string": TEXTS[5:] if option.name == "name" else TEXTS,  # A title of cards would look like a leak.
                "integer": SMALL.get(option.display_name, [2, 20, 60, 400]),
            }
            return self.random.choice([choice.value for choice in option.choices] or kinds[option.type.name])

        return {
            each.display_name: value(each)
            for each in command.parameters
            if each.required or self.random.random() < chance
        }

    def commands(self):
        return {each.qualified_name: each for each in self.club.bot.tree.walk_commands() if hasattr(each, "parameters")}

    async def type(self):
        name, command = self.random.choice(sorted(self.commands().items()))
        who = self.random.choice(["Ana", "Ben"]) if name.startswith("poker-admin") else self.someone()
        if name != "poker-admin ban" or self.random.random() < 0.3:
            place = self.random.choice([self.club.channel, *self.club.threads])
            await self.send(who, name, place.id, **self.options(command, 0.3))

    async def gather(self):
        """Open a game with any options, have most of them join it, and deal."""
        name, host = self.random.choice(["poker start", "poker tournament"]), self.someone()
        options = self.options(self.commands()[name], 0.3)
        if name == "poker tournament" and self.random.random() < 0.6:
            options = {key: value for key, value in options.items() if key != "role"} | {"players": 12, "seats": 4}
        before = {game.id for game in self.tables().in_guild(self.club.guild.id)}
        await self.send(host, name, **options)
        for game in [game for game in self.tables().in_guild(self.club.guild.id) if game.id not in before]:
            for message in list(self.club.env.backend.messages[game.channel].values()):
                if any(part.get("custom_id") == f"join:{game.id}" for part in walk(message.components)):
                    for who in self.random.sample(list(LOCALES), 7):
                        await self.click(who, message, {"custom_id": f"join:{game.id}", "type": 2})
                    await self.click(host, message, {"custom_id": f"deal:{game.id}:0", "type": 2})

    async def play(self):
        """Whoever is to act makes a move that may well be legal, so that the games get somewhere."""
        live = [table for table in self.tables() if table.live and not is_computer(table.live.actor.id)]
        if not live:
            return await (self.wait() if self.random.random() < 0.7 else self.gather())
        table = self.random.choice(live)
        hand = table.live
        if hand.phase is Phase.DRAW:
            return await self.send(
                hand.actor.name, "poker draw", table.channel, discard=" ".join(table.holding(hand.actor.id).cards[:2])
            )
        bets = ["call"] * 4 + ["fold"] * 2 if hand.high > hand.actor.bet else ["check"] * 4
        return await self.send(
            hand.actor.name, f"poker {self.random.choice([*bets, 'raise', 'allin', 'allin'])}", table.channel
        )

    async def press(self):
        controls = list(self.shown.values())
        if controls:
            message, part = self.random.choice(controls[-self.random.choice([8, 30, len(controls)]) :])
            await self.click(self.someone(), message, part)

    async def click(self, name, message, part):
        people = self.club.people.values()
        owner = next((each.user for each in people if each.user.dm_channel.id == message.channel_id), None)
        if message.is_ephemeral and not owner:
            owner = next(each for each in people if message.visible_to(each.id))
        if message.channel_id not in self.club.env.backend.channels:
            return
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        data |= {"values": [self.random.choice(part["options"])["value"]]} if "options" in part else {}
        result = await _component_interaction(actor := owner or self.club.person(name), message, data)
        self.pressed += 1
        if result.modal:
            with suppress(SetupError):  # Its message has gone.
                await actor.submit_modal(result, {"amount": self.random.choice(TEXTS[:-1])})

    async def wait(self):
        due = min(self.alarms(), default=0) - self.club.env.now().timestamp()
        await self.club.env.advance_time(self.random.choice([9, 50, min(max(due, 0), 1000) + 0.1]))

    async def fault(self):
        if self.club.threads and self.random.random() < 0.3:
            with suppress(discord.HTTPException):
                await self.club.bot.http.delete_channel(self.random.choice(self.club.threads).id)
            return await self.club.env.settle()
        status, code = self.random.choice(FAULTS)
        path = self.random.choice(["/channels/*", "/webhooks/*", "/interactions/*"])
        return self.club.env.inject_error(self.random.choice(["POST", "PATCH"]), path, status=status, code=code)

    async def restart(self):
        await self.club.restart(away=self.random.choice([0, 700]))


@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_people_do_the_chips_add_up_no_card_leaks_and_every_game_ends(club, speaks, seed, monkeypatch):
    # simcord sits out any timer that is due within its own time limit, and fails if one is due just at it.
    is_parked = simcord.env._callback_is_parked
    monkeypatch.setattr(
        simcord.env, "_callback_is_parked", lambda state, timer, _: is_parked(state, timer, state.loop.time())
    )
    club.expects_errors = True  # simcord lists the injected ones. A bug would be logged as an error, which fails.
    for name, locale in LOCALES.items():
        club.person(name, **{"manage_guild": True, "manage_messages": True} if name in ("Ana", "Ben") else {})
        speaks(name, locale)
    monkey = Monkey(club, seed)
    for _ in range(STEPS):
        await monkey.step()
    assert club.hands and monkey.pressed
    for _ in range(2000):  # Everyone walks away.
        if alarms := list(monkey.alarms()):
            await club.env.advance_time(max(0, min(alarms) - club.env.now().timestamp()) + 60)
    assert not alarms and club.rows("SELECT count(*) FROM players WHERE seated") == [(0,)]
