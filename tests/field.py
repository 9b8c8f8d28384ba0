"""A tournament's entrants for the loopback Discord. They play from their DMs alone, whichever table they are at."""

import asyncio
import random
import time

from tests.crowd import GLANCE, is_table

MIX = {"Fold": 5, "Check": 6, "Call": 4, "Bet": 2, "Raise": 1, "All-in": 1, "Stand": 1, "Join": 1}


class Field:
    def __init__(self, rig, size, seed=0, mix=MIX):
        self.rig, self.channel, self.random, self.mix = rig, rig.channel(guild=rig.guild()), random.Random(seed), mix
        self.users = [rig.user(f"Player{number}") for number in range(size)]
        self.presses = 0

    @property
    def lobby(self):
        return [message for message in self.rig.sees(None, self.channel) if is_table(message)][-1]

    @property
    def threads(self):
        return [each for each in self.channel.guild.channels if each.parent is self.channel and not each.deleted]

    def panel(self, user):
        return next((each for each in reversed(self.rig.sees(user, user.dm)) if each.buttons), None)

    async def enter(self, seconds=0, **options):
        """The first of them opens it, and the others enter over so many seconds."""
        await self.rig.slash(self.users[0], self.channel, "poker tournament", players=len(self.users), **options)
        for user in self.users[1:]:
            await asyncio.sleep(seconds / len(self.users))
            await self.rig.press(user, self.lobby, "Join")
        await self.rig.until(lambda: f"{len(self.users)} entrants" in self.lobby.text)

    async def run(self):
        """For ever. Whoever has read their turn presses, and again in a second if nothing came of it."""
        pressed = {}
        while True:
            await asyncio.sleep(0.02)
            for user in self.users:
                panel, now = self.panel(user), time.monotonic()
                due = panel and ("**Your turn" in panel.text or "Join" in panel.offered)
                if due and now - panel.now.time > GLANCE and now - pressed.get(user, 0) > 1:
                    weights = [self.mix.get(label.split()[0], 0) for label in panel.offered]
                    self.rig.press(user, panel, self.random.choices(panel.offered, weights)[0])
                    pressed[user], self.presses = now, self.presses + 1
