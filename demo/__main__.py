"""`make demo`."""

import asyncio
import webbrowser
from contextlib import suppress
from threading import Thread

import discord

from demo.club import open_club


async def main() -> None:
    async with open_club() as window:
        print(f"Play at {window.url}\nNothing reaches Discord, and nothing is kept. Ctrl-C ends it.", flush=True)
        Thread(target=webbrowser.open, args=[window.url], daemon=True).start()  # Some browsers do not return.
        await window.keep_time()


if __name__ == "__main__":
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with suppress(KeyboardInterrupt):
        asyncio.run(main())
