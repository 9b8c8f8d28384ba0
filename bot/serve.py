"""Runs the client as a process: its log, its stop signals and its failures to start."""

import asyncio
import gc
import logging
import signal
import ssl
import sys
from contextlib import suppress

import aiohttp
import certifi
import discord

from bot.client import StandPat
from bot.settings import TOKEN_SOURCE, Settings

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def serve(settings: Settings, token: str) -> None:
    """Run until told to stop, or exit with one line if Discord cannot be used."""
    start_logging(settings.log_level)
    # Every collection stops all tables. discord.py's objects are cycles that live for a round trip, so the youngest
    # generation must last much longer than that. The middle one is kept small. A full collection takes most of a
    # second at a thousand tables, so it is rare.
    gc.freeze()
    gc.set_threshold(8000, 1, 400)
    try:
        with suppress(KeyboardInterrupt):
            run(run_until_stopped(settings, token))
    except discord.LoginFailure:
        sys.exit(f"Discord rejected DISCORD_TOKEN. Replace it with a new one from {TOKEN_SOURCE}.")
    except discord.HTTPException as error:
        sys.exit(f"Discord answered with HTTP {error.status} (error code {error.code}). Try again later.")
    except discord.ConnectionClosed as error:
        sys.exit(f"Discord closed the connection with code {error.code}. Check DISCORD_TOKEN and try again.")
    except aiohttp.ClientConnectorCertificateError as error:
        sys.exit(f"Discord's certificate is not trusted ({error.certificate_error}). Check the date, and any proxy.")
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        sys.exit(f"Cannot reach Discord. Check the network and try again. ({str(error) or 'Timed out'})")


def start_logging(level: str) -> None:
    # At DEBUG, discord.py and aiosqlite log tokens and cards. So only our own loggers go that low.
    logging.basicConfig(
        level="INFO" if level == "DEBUG" else level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def connector() -> aiohttp.TCPConnector:
    """It trusts the system's certificates and certifi's, as python.org's build for macOS finds none of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return aiohttp.TCPConnector(limit=0, ssl=context)


async def play(client: StandPat, token: str) -> None:
    await client.login(token)
    await client.look_after_itself()
    await client.connect()


async def run_until_stopped(settings: Settings, token: str) -> None:
    client = StandPat(settings, connector=connector())
    stop = asyncio.Event()
    # Windows has no such handlers. There Ctrl-C cancels this task, which closes the client too.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    async with client:
        # A task of its own, so that a stop during a slow login or a reconnect's back-off need not wait.
        session = asyncio.create_task(play(client, token))
        session.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if session.done():
            session.result()
    session.cancel()
    await asyncio.gather(session, return_exceptions=True)
