"""A server with one person in it, seated with computer players at a table that waits for the deal."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.client import StandPat
from bot.poker.hand.cards import Shuffle, secure_shuffle
from bot.services.rate_limits import Limits
from bot.services.tables import Dealer
from bot.settings import Settings
from demo.simulator import Discord, Window

NAME = "Sam"
TOPIC = f"You are {NAME}, in a simulated Discord. It has no DMs, so your cards come here."
LIMITS = Limits(burst=1000)  # There is no rate limit to keep under.


@asynccontextmanager
async def open_club(
    shuffle: Shuffle = secure_shuffle, seed: int | None = None, clock: int = 3600
) -> AsyncIterator[Window]:
    """`seed` fixes the computers' choices. The long turn clock gives a newcomer time to look around."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="standpat-demo-")))
        settings = Settings(database_path=folder / "standpat.db")  # It reads nothing of the host's.
        bot = StandPat(settings, Dealer(shuffle, Random(seed), settings.hand_pause_seconds), LIMITS, shard_count=1)
        env = Discord(bot)
        env.backend.bot_user.name = "Stand Pat"
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()

        user = env.create_user(NAME)
        guild = env.create_guild("Card Club", owner=user)
        person, channel = guild.add_member(user), guild.create_text_channel("poker", topic=TOPIC)

        # The page shows no DMs. They are closed too, so that cards still come if the preference is changed.
        await bot.app.preferences.choose(user.id, "dms", False)
        env.inject_error("POST", f"/channels/{user.dm_channel.id}/messages", status=403, code=50007, times=None)
        await bot.app.preferences.choose(user.id, "ping", False)  # Their turn is always in sight.

        await person.slash(channel, "poker start", clock=clock)
        await person.slash(channel, "poker computer", count=2)
        window = Window(env, bot, channel, person)
        async with window:
            yield window
