"""Run the unmodified bot against a loopback Discord: `python launch.py PORT [standpat arguments]`.

This imports nothing from `tests`, so that it can start an installed wheel too.
"""

import sys

import discord
import yarl


def redirect(port):
    """Point every discord.py client in this process at 127.0.0.1."""
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    redirect(int(sys.argv[1]))
    sys.argv[:2] = ["standpat"]

    from bot.__main__ import main

    sys.exit(main())
