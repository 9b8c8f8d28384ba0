"""Automatic players for the loopback Discord. They know only what they can see there, and play for ever.

async with Crowd(rig, tables=10, players=6, think=0.2) as crowd:
    await crowd.play(hands=3)
"""

import asyncio
import random
import re
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field

from tests.leaks import hand_number

NAMES = "Ana Ben Cy Di Ed Flo Gus Hal".split()
TITLE = "-# Five Card Draw"
TURN = re.compile(r"\*\*(?!Your turn)(.+) to (act|draw)\*\*")
WON = re.compile(r"\*\*.*\b(wins|split|Nobody opened)\b")
MIX = {"Fold": 2, "Check": 6, "Call": 6, "Bet": 3, "Raise": 1}  # Weights, by the first word of a button.
THROWN = (0, 1, 1, 2, 2, 3, 3, 3)
OPTIONS = {"Bet": "amount", "Raise": "to"}
GLANCE = 0.65  # The seconds that a person needs to read a new button.
PRESSES, SECONDS = 24, 10  # Nobody goes faster, so nobody meets the bot's limit.


def draw_button(panel):
    return next((button.custom_id for button in panel.buttons if button.custom_id.startswith("draw:")), None)


def is_table(message):
    return not message.viewer and message.text.startswith(TITLE)


@dataclass(eq=False)
class Crowd:
    """Each table makes one press or command at a time. `start` holds the options of `/poker start`."""

    rig: object
    tables: int = 1
    players: int = 3
    _: KW_ONLY
    seed: int = 0
    think: float = 0.05  # Mean seconds between a table's presses.
    patience: float = 1  # Seconds without a change before they try something else.
    slash: float = 0  # The share of bets and draws that are typed.
    panels: float = 0  # The share of players who draw in the channel instead of in their DMs.
    by_dm: bool = False  # Once they are dealt in, they look only at their DMs.
    start: dict = field(default_factory=dict)
    mix: dict = field(default_factory=MIX.copy)
    channels: list | None = None  # By default, each table has a server of its own.
    reopen: bool = False  # Open another table when theirs closes.
    on_press: object = None  # Called with each interaction as it is sent.
    delivery: object = dict  # Returns `copies` and `late` for the next interaction.

    def __post_init__(self):
        rig = self.rig
        channels = self.channels or [
            rig.channel(guild=rig.guild(shard=number % rig.gateway.shards)) for number in range(self.tables)
        ]
        self.presses = 0
        self.resting = None  # Says of a party whether it should hold still.
        self._watchers, self._tasks = {}, []
        self.parties = [Party(self, channel, f"{self.seed}:{number}") for number, channel in enumerate(channels)]
        self._also_tell, rig.on_message = rig.on_message, self._notice

    async def __aenter__(self):
        self.resume()
        return self

    async def __aexit__(self, *_):
        await self.pause()

    @property
    def hands(self):
        return sum(party.hands for party in self.parties)

    def resume(self):
        self._tasks = self._tasks or [asyncio.create_task(party.run()) for party in self.parties]

    async def pause(self):
        """Stop pressing. They go on watching."""
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def play(self, hands=1, timeout=60, parties=None):
        """Wait until every table has finished this many more hands."""
        self.resume()
        goals = {party: party.hands + hands for party in parties or self.parties}
        try:
            await self.rig.until(lambda: all(party.hands >= goal for party, goal in goals.items()), timeout)
        except TimeoutError as error:
            await self.pause()
            raise TimeoutError(f"{error} Stalled: {[p.board for p in goals if p.hands < goals[p]]}") from None

    def _notice(self, message):
        if party := self._watchers.get(message.channel):
            party.notice(message)
        self._also_tell(message)


class Party:
    """The people at one table."""

    def __init__(self, crowd, channel, seed):
        self.crowd, self.rig, self.channel = crowd, crowd.rig, channel
        self.random = random.Random(seed)
        self.start, self.command = crowd.start, "start"
        self.hands = 0  # How many they have seen won.
        self.board = None  # The newest copy of the table.
        self._last_won = self._newest = 0
        self._changed = asyncio.Event()
        self._last = None  # The last interaction.
        self._pickers, self._recent, self._in_channel, self._plan = {}, {}, {}, (None, ())
        self.users = [self._newcomer(name) for name in NAMES[: crowd.players]]
        crowd._watchers[channel] = self

    @property
    def closed(self):
        return bool(self.board and re.search("This table has closed|The tournament is over", self.board.text))

    @property
    def turn(self):
        """Whom the table is waiting for, and whether to "act" or to "draw"."""
        found = TURN.search(self.board.text) if self.board else None
        user = found and next((user for user in self.users if user.name == found[1]), None)
        return (user, found[2]) if user else (None, None)

    def picker(self, user):
        """The DM or the panel that they would use, if it shows the hand that the table does."""
        for place in (self.channel,) if self._in_channel[user] else (user.dm, self.channel):
            message = self._pickers.get((user, place))
            if message and not message.deleted and hand_number(message.text) == hand_number(self.board.text):
                return message
        return None

    def notice(self, message):
        if is_table(message):
            if message.deleted:
                self.board = None if message is self.board else self.board
            elif not self.board or message.id > self.board.id:
                self.board = message
        elif message.buttons and message.buttons[0].custom_id.startswith("mark:"):
            key = message.viewer or message.channel.recipient, message.channel
            if not message.deleted:
                self._pickers[key] = message
        else:
            return
        if number := hand_number(message.text):
            self._count(self._newest if number > self._newest else 0)  # Its result may have had no edit of its own.
            self._newest = max(self._newest, number)
            self._count(number if WON.search(message.text) else 0)
        self._changed.set()

    def _count(self, finished):
        if finished > self._last_won:
            self.hands, self._last_won = self.hands + 1, finished

    async def run(self):
        stuck = 0
        while not self.channel.deleted:
            await asyncio.sleep(self.crowd.think * self.random.uniform(0.5, 1.5))
            self._changed.clear()
            pressed = not (self.crowd.resting and self.crowd.resting(self)) and self._choose(stuck)
            try:
                async with asyncio.timeout(self.crowd.patience):
                    await self._changed.wait()
                stuck = 0
            except TimeoutError:
                stuck += 1
            if pressed and not self._last.confused:
                with suppress(TimeoutError):
                    await self._last

    def _choose(self, stuck):
        """Do the next thing, if there is one. `stuck` counts the tries that have changed nothing."""
        board, host, told = self.board, self.users[0], self._told()
        if self.closed or "no table in this" in told or "game has ended" in told:
            return (self.crowd.reopen or not board) and self._start()
        if not board and not self._last:
            return self._start()
        if "jacks or better to open" in told and self.turn[0] and "Check" in board.labels:
            return self._press(self.turn[0], board, "Check")
        if re.match(r"(You need|The entry is) \d", told):
            return self._replace(self._last.user)
        if stuck % 3 == 2:
            return self._type(host, "table")
        if not board or not board.buttons:
            return None
        if self.crowd.by_dm and self._newest:
            return self._play_by_dm()
        if "Join" in board.offered and not told and (user := next(filter(self._is_out, self.users), None)):
            return self._press(user, board, "Join")
        user, doing = self.turn
        if user in self.users:
            return self._bet(user, board) if doing == "act" else self._draw(user, stuck)
        return "Deal" in board.offered and "Next hand" not in board.text and self._press(host, board, "Deal")

    def _told(self):
        """The private answer to the last press, unless that was a panel."""
        answer = self._last and self._last.original
        return answer.text if answer and answer.viewer and not answer.buttons else ""

    def _is_out(self, user):
        row = re.search(rf"(?m)^\**{user.name}\**(?: \(\w+\))? · (.*)", self.board.text)
        return bool(re.search("out of chips|sitting out|away", row[1])) if row else "Level" not in self.board.text

    def _start(self):
        return self._type(self.users[0], self.command, **self.start)

    def _play_by_dm(self):
        for user in self.users:
            panel = self._pickers.get((user, user.dm))
            if panel and time.monotonic() - panel.now.time < GLANCE and "Your turn" in panel.text:
                self._changed.set()  # They are reading it, not stuck.
            elif panel and "**Your turn**" in panel.text:
                return self._bet(user, panel)
            elif panel and "**Your turn to draw**" in panel.text:
                return self._mark_or_draw(user, panel)
            elif panel and (back := {"Join", "Rebuy"} & {*panel.offered}):
                return self._press(user, panel, back.pop())
        return None

    def _bet(self, user, message):
        weights = [self.crowd.mix.get(label.split()[0], 0) for label in message.offered]
        (label,) = self.random.choices(message.offered, weights)
        verb, *words = label.split()
        if self.random.random() >= self.crowd.slash or verb not in MIX:
            return self._press(user, message, label)
        amount = {OPTIONS[verb]: int(re.sub(r"\D", "", "".join(words)))} if verb in OPTIONS else {}
        return self._type(user, verb.lower(), **amount)

    def _draw(self, user, stuck):
        picker = self.picker(user)
        if not picker or not draw_button(picker):
            wanted = stuck or (not picker and self._in_channel[user])
            return wanted and self._press(user, self.board, "Pick discards")
        return self._mark_or_draw(user, picker)

    def _mark_or_draw(self, user, picker):
        cards = picker.buttons[:5]
        key = user, hand_number(picker.text)
        if self._plan[0] != key:
            ranks = [card.label.removeprefix("✕")[0] for card in cards]
            unpaired = [place for place in range(5) if Counter(ranks)[ranks[place]] == 1]
            self._plan = key, unpaired[::-1][: self.random.choice(THROWN)]
            if self.random.random() < self.crowd.slash:
                names = " ".join(cards[place].label.removeprefix("✕") for place in self._plan[1])
                return self._type(user, "draw", discard=names or "none")
        for place, card in enumerate(cards):
            if card.label.startswith("✕") != (place in self._plan[1]):
                return self._press(user, picker, card.custom_id)
        return self._press(user, picker, draw_button(picker))

    def _newcomer(self, name):
        user = self.rig.user(name)
        self.crowd._watchers[user.dm] = self
        self._recent[user] = deque(maxlen=PRESSES)
        self._in_channel[user] = self.random.random() < self.crowd.panels
        return user

    def _replace(self, broke):
        self.users[self.users.index(broke)] = self._newcomer(broke.name)
        return self._type(broke, "leave")

    def _press(self, user, message, button):
        return self._may(user) and self._sent(self.rig.press(user, message, button, **self.crowd.delivery()))

    def _type(self, user, command, **options):
        options |= self.crowd.delivery()
        return self._may(user) and self._sent(self.rig.slash(user, self.channel, f"poker {command}", **options))

    def _may(self, user):
        recent, now = self._recent[user], time.monotonic()
        if len(recent) == PRESSES and now - recent[0] < SECONDS:
            self._changed.set()  # They are resting, not stuck.
            return False
        recent.append(now)
        return True

    def _sent(self, interaction):
        self._last = interaction
        self.crowd.presses += 1
        if self.crowd.on_press:
            self.crowd.on_press(interaction)
        return True
