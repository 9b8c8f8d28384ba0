"""The real cogs in simcord's Discord. After every step, what each person can see is checked for hidden cards."""

import random
import re
import sqlite3
from contextlib import asynccontextmanager, closing

import discord
import simcord
from simcord.results import to_discord_message

from bot.client import StandPat
from bot.poker.people import is_computer
from bot.poker.refusal import Refusal
from bot.poker.table.confirmation import Unconfirmed
from bot.poker.table.record import record
from bot.services.rate_limits import Limits
from bot.services.tables import Dealer
from bot.settings import Settings
from bot.store.audit import audit
from bot.views.text import plain
from tests import leaks

THINK = 200  # simcord really waits for short timers, and time otherwise stands still there.
NO_LIMITS = Limits(presses=10**6, tables=10**6, burst=1000, unwatched_seconds=0, glance_seconds=0)
TITLE = re.compile(r"-# (Five Card Draw|\*\*)")
AS_TEXT = "\ufe0e"  # Follows each suit.


def walk(components):
    for part in components:
        yield part
        yield from walk(getattr(part, "children", ()))


def text(message):
    message = getattr(message, "message", message)
    blocks = [part.content for part in walk(message.components) if isinstance(part, discord.TextDisplay)]
    return "\n".join(filter(None, [message.content, *blocks])).replace(AS_TEXT, "")


def buttons(message):
    message = getattr(message, "message", message)
    return [part for part in walk(message.components) if isinstance(part, discord.Button)]


def labels(message):
    return [button.label.replace(AS_TEXT, "") for button in buttons(message)]


def is_panel(message):
    return any(button.custom_id.startswith("mark:") for button in buttons(message))


def offered(message):
    """The labels of the buttons that are on."""
    return [button.label.replace(AS_TEXT, "") for button in buttons(message) if not button.disabled]


def said(result):
    """The private answer to a command or a press."""
    assert result.ephemeral, text(result.response)
    return text(result.response)


class Shuffler:
    """Shuffles to order. With a stacked deck, the first seat wins the cut and has the button."""

    def __init__(self):
        self.decks = []
        self.random = random.Random(0)

    def stack(self, *hands, cut=True):
        """The cards of the next hand: five each from the button's left, then those to be drawn."""
        if cut:
            self.decks.append("As Ks Qs Js Ts 9s 8s 7s".split())
        self.decks.append(" ".join(hands).split())

    def __call__(self, cards):
        top = self.decks.pop(0) if self.decks else []
        return (*top, *(card for card in self.random.sample(cards, len(cards)) if card not in top))


class Club:
    """A server with one channel. People appear when first named."""

    def __init__(self, env, make_bot, dealer, settings):
        self.env, self.dealer, self.settings, self._make_bot = env, dealer, settings, make_bot
        self.guild = env.create_guild("Card Club")
        self.channel = self.guild.create_text_channel("poker")
        self.people, self.expects_errors = {}, False
        self.hands = {}
        self._checked, self._players = set(), {}
        self._watch()

    def _watch(self):
        def remember(update):
            for hand in filter(None, (change.table.hand for change in update.changes)):
                self.hands[hand.number] = hand

        self.app.tables.subscribe(remember)

    @property
    def app(self):
        return self.env.bot.app

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, **permissions):
        if name not in self.people:
            roles = (
                [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
            )
            user = self.env.create_user(f"user{len(self.people)}")
            self.people[name] = self.guild.add_member(user, nick=name, roles=roles)
        return self.people[name]

    def hidden_channel(self, *names):
        sees = discord.PermissionOverwrite(view_channel=True)
        overwrites = {self.guild.default_role: discord.PermissionOverwrite(view_channel=False), self.guild.me: sees}
        return self.guild.create_text_channel(
            "back room", overwrites=overwrites | {self.person(n): sees for n in names}
        )

    @property
    def threads(self):
        return self.channel.threads

    @property
    def state(self):
        return self.app.tables.in_channel(self.channel.id)

    @property
    def tables(self):
        return [message for message in self.channel.history() if TITLE.match(text(message))]

    @property
    def table(self):
        return self.tables[-1]

    @property
    def actor(self):
        """Whoever the table says is next."""
        shown = text(self.table)
        return next(name for name in self.people if re.search(rf"\*\*{re.escape(plain(name))} to (act|draw)", shown))

    @property
    def showdowns(self):
        return [message for message in self.channel.history() if text(message).startswith("-# Hand #")]

    def dms(self, name):
        return self.person(name).user.dm_channel.history()

    def dm(self, name):
        """Their newest panel by DM."""
        return [message for message in self.dms(name) if is_panel(message)][-1]

    def private(self, name):
        return [message for message in self.channel.history(viewer=self.person(name)) if message.flags.ephemeral]

    def panel(self, name):
        return next((message for message in reversed(self.private(name)) if is_panel(message)), None)

    def close_dms(self, name, status=403):
        path = f"/channels/{self.person(name).user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=status, code=50007, times=None)

    async def slash(self, name, command, /, channel=None, **options):
        return await self._step(self.person(name).slash(channel or self.channel, command, **options))

    async def press(self, name, label, message=None):
        message = getattr(message, "message", message) or self.table
        [button] = [b for b in buttons(message) if b.label.replace(AS_TEXT, "") == label] or [
            b for b in buttons(message) if label in b.label
        ]
        person = (
            self.person(name) if message.channel.id != self.person(name).user.dm_channel.id else self.person(name).user
        )
        return await self._step(person.click(message, custom_id=button.custom_id))

    async def submit(self, name, opened, amount):
        return await self._step(self.person(name).submit_modal(opened, {"amount": amount}))

    async def tap(self, name, *labels):
        """Press buttons on their newest DM."""
        for label in labels:
            result = await self.press(name, label, self.dm(name))
        return result

    async def bets(self, *labels):
        for label in labels:
            await self.press(self.actor, label)

    async def leave(self, name):
        """Leave a running tournament, which asks first."""
        return await self.press(name, "Leave anyway", (await self.press(name, "Leave")).response)

    async def erase(self, name):
        screen = (await self.slash(name, "preferences")).response
        await self.press(name, "Erase my data", screen)
        return await self.press(name, "Erase it all", screen)

    async def play_out(self, fold=False):
        """Call or check, and stand pat, to the end of the hand."""
        while hand := self.state and self.state.live:
            if is_computer(hand.actor.id):
                await self.wait(self.state.deadline - self.env.now().timestamp() + 0.01)
            elif "Pick discards" in labels(self.table):
                await self.slash(self.actor, "poker draw", discard="none")
            else:
                await self.bets(next(b for b in labels(self.table) if re.match("Check|Call" + "|Fold" * fold, b)))

    def expect_bug(self, caplog):
        """The test has caused one error on purpose, and it was logged."""
        records = caplog.get_records("call")
        [bug] = [record for record in records if record.levelname == "ERROR"]
        records.remove(bug)
        self.expects_errors = True

    def rows(self, sql):
        with closing(sqlite3.connect(self.settings.database_path)) as db:
            return db.execute(sql).fetchall()

    def dump(self):
        """Every row of the database, as text."""
        tables = self.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return "\n".join(f"{name} {row}" for (name,) in tables for row in self.rows(f"SELECT * FROM {name}"))

    async def wait(self, seconds):
        await self._step(self.env.advance_time(seconds))

    async def seat(self, *names, command="poker start", **options):
        await self.slash(names[0], command, **options)
        for name in names[1:]:
            await self.press(name, "Join")

    async def deal(self, *names, cards=(), **options):
        self.dealer.stack(*cards)
        await self.seat(*names, **options)
        await self.press(names[0], "Deal")

    async def chips(self, name):
        return int(re.match(r"You have ([\d,]+) chip", said(await self.slash(name, "balance")))[1].replace(",", ""))

    async def restart(self, away=0):
        await self.bot.close()
        await self.env.advance_time(away)
        await self._step(self.env.restart_bot(self._make_bot()))
        self._watch()

    async def calls(self, step):
        """The requests to Discord that a step causes."""
        before = len(self.env.http_requests)
        await step
        return self.env.http_requests[before:]

    async def channel_calls(self, step):
        """The same, less the edits that keep other people's DMs current."""
        panels = [f"/messages/{self.dm(name).id}" for name in self.people if self.dms(name)]
        return [call for call in await self.calls(step) if not call.path.endswith(tuple(panels))]

    async def _step(self, action):
        result = await action
        assert result is None or result.acknowledged
        await self._check_for_leaks()
        return result

    async def _check_for_leaks(self):
        """Each version of each message is checked once, against what all who can see it may know."""
        for stored in [each for channel in self.env.backend.messages.values() for each in channel.values()]:
            version = stored.id, stored.content, str(stored.components), str(stored.attachments)
            if version not in self._checked:
                self._checked.add(version)
                self._check_message(stored)

    def _check_message(self, stored):
        message = to_discord_message(self.env, stored)
        shown = "\n".join([text(message), *(f"{b.label} {b.custom_id}" for b in buttons(message))])
        shown += "".join(f"\n{file.description}" for file in message.attachments)
        if not (cards := leaks.cards_in(shown)) or leaks.is_about_no_hand(shown):
            return
        self._players |= dict(self.rows("SELECT user, id FROM players"))
        owners = [
            self._players.get(person.id)
            for person in self.people.values()
            if stored.channel_id == person.user.dm_channel.id or (stored.is_ephemeral and stored.visible_to(person.id))
        ]
        hand = self.hands.get(leaks.hand_number(shown))
        for viewer in owners or [None]:
            may = leaks.allowed(record(hand), viewer) if hand else set()
            if leaks.has_best_hands(shown):
                may = {card for each in self.hands.values() for card in leaks.allowed(record(each), None)}
            assert cards <= may, f"A hidden card can be seen in:\n{shown}"


@asynccontextmanager
async def open_club(folder, pause=8, think=THINK, limits=NO_LIMITS):
    dealer = Shuffler()
    settings = Settings(database_path=folder / "standpat.db")

    def make_bot():
        return StandPat(settings, Dealer(dealer, random.Random(0), pause, think, lots=tuple), limits, shard_count=1)

    env = simcord.Env(make_bot(), check_errors=False)  # Not `simcord.run`, which cannot span a fixture's two tasks.
    await env.start()
    try:
        yield (club := Club(env, make_bot, dealer, settings))
    finally:
        await env.bot.close()
        await env.shutdown()
    assert (
        club.expects_errors
        or [error for error in env.errors if not isinstance(error.__cause__, Refusal | Unconfirmed)] == []
    )
    assert (await audit(settings.database_path)).problems == []
