"""The bot as a real process, with its database and its log in one folder."""

import asyncio
import os
import sys
from pathlib import Path

from tests.loopback.world import TOKEN

LAUNCH = Path(__file__).resolve().with_name("launch.py")
CHECKOUT = LAUNCH.parents[2]


class BotProcess:
    """Runs the checkout, or what is installed for `python`. A setting of None is left unset."""

    def __init__(self, rig, folder, *, python=None, launcher=LAUNCH, **settings):
        self.rig = rig
        self.folder = folder
        self.python = python or sys.executable
        self.launcher = launcher
        self.environment = os.environ | {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_PATH": folder / "standpat.db",
            "HAND_PAUSE_SECONDS": None,
            "LOG_LEVEL": None,
            "PYTHONPATH": None if python else CHECKOUT,
            "PYTHONDONTWRITEBYTECODE": None,  # It is started hundreds of times.
            "PYTHONUNBUFFERED": 1,
            "PYTHONUTF8": 1,
            **settings,
        }
        self.database = self.environment["DATABASE_PATH"]
        self.process = None
        self._output = bytearray()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """All that it has printed, over every restart."""
        return self._output.decode(errors="replace")

    async def spawn(self, *arguments):
        """Start it without waiting."""
        self.process = await self._launch(arguments)
        self._reader = asyncio.create_task(self._read())

    async def start(self, timeout=60):
        """Start it, and wait until it has commands and every shard has identified."""
        gateway = self.rig.gateway
        wanted = gateway.identified + gateway.shards
        await self.spawn()

        def connected():
            return gateway.identified >= wanted and self.rig.commands

        try:
            await self.rig.until(lambda: connected() or self.process.returncode is not None, timeout)
        finally:
            if not connected():
                code = await self.kill()
                raise AssertionError(f"The bot did not connect (exit code {code}):\n{self.log}")

    async def wait(self, timeout=30):
        """Its exit code."""
        await asyncio.wait_for(asyncio.shield(self._reader), timeout)
        return self.process.returncode

    async def terminate(self, timeout=10):
        self.process.terminate()
        return await self.wait(timeout)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        return await self.wait()

    async def restart(self):
        await self.kill()
        await self.start()

    async def run(self, *arguments, timeout=60):
        """Run another command on the same database, such as `audit`, for its exit code and output."""
        process = await self._launch(arguments)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), timeout)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return process.returncode, output.decode(errors="replace")

    async def _launch(self, arguments):
        return await asyncio.create_subprocess_exec(
            *map(str, (self.python, self.launcher, self.rig.port, *arguments)),
            cwd=self.folder,  # Away from any real .env.
            env={name: str(value) for name, value in self.environment.items() if value is not None},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self._output += chunk
            self.rig.wake()
        await self.process.wait()
        self.rig.wake()
