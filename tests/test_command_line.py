"""What a host sees of the real process."""

import asyncio
import os
import re
import signal
import sqlite3
import ssl
import subprocess
from contextlib import closing

import aiohttp
import certifi
import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot import __version__
from bot.serve import connector
from tests.loopback import TOKEN, BotProcess, Loopback
from tests.loopback.process import LAUNCH

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture
async def rig():
    async with Loopback() as rig:
        yield rig


async def last_words(bot, *arguments):
    """The one line that a failing command prints beside its log."""
    code, output = await bot.run(*arguments)
    said = [line for line in output.splitlines() if not re.match(r"\S+ \S+ INFO ", line)]
    assert (code, len(said)) == (1, 1), output
    assert TOKEN not in output
    return said[0]


async def test_the_version_needs_no_valid_settings(rig, tmp_path):
    code, output = await BotProcess(rig, tmp_path, LOG_LEVEL="loud").run("--version")
    assert (code, output.strip()) == (0, f"standpat {__version__}")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set.*discord.com/developers.*make demo"),
        ({"DISCORD_TOKEN": f"{TOKEN}-old"}, "Discord rejected DISCORD_TOKEN.*discord.com/developers"),
        ({"HAND_PAUSE_SECONDS": "soon"}, "HAND_PAUSE_SECONDS is not valid"),
    ],
)
async def test_a_wrong_setting_gets_one_line(rig, tmp_path, settings, expected):
    assert re.match(expected, await last_words(BotProcess(rig, tmp_path, **settings)))


async def test_an_unreachable_discord_gets_one_line(rig, tmp_path):
    rig.wire.fault_rate, rig.wire.faults = 1, ["reset"]
    assert "Cannot reach Discord" in await last_words(BotProcess(rig, tmp_path))


async def test_an_outage_at_discord_gets_one_line(rig, tmp_path):
    rig.wire.refuse(lambda request: True, 503, times=None)
    assert "HTTP 503" in await last_words(BotProcess(rig, tmp_path))


async def test_a_second_copy_gets_one_line(rig, tmp_path):
    async with BotProcess(rig, tmp_path) as bot:
        assert "Another copy" in await last_words(bot)


@posix_only
async def test_a_token_pasted_at_a_terminal_is_used_and_saved_privately(rig, tmp_path):
    bot = BotProcess(rig, tmp_path, DISCORD_TOKEN=None)
    keyboard, terminal = os.openpty()
    process = await asyncio.create_subprocess_exec(
        *map(str, (bot.python, LAUNCH, rig.port)),
        cwd=tmp_path,
        env={name: str(value) for name, value in bot.environment.items() if value is not None},
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # Or it would ask at the terminal that runs the tests.
    )
    try:
        await asyncio.wait_for(process.stdout.readuntil(b"hidden): "), 60)
        for slip, advice in (("\x16\x16\n", b"Right-click"), ("two words\n", b"paste the token alone")):
            os.write(keyboard, slip.encode())  # A POSIX terminal passes on the second Ctrl+V of two.
            assert advice in await asyncio.wait_for(process.stdout.readuntil(b"hidden): "), 60)
        os.write(keyboard, f"Bot {TOKEN} \n".encode())
        await rig.until(lambda: rig.gateway.identified, 60)
    finally:
        process.kill()
        output, _ = await process.communicate()
        os.close(keyboard)
        os.close(terminal)
    saved = tmp_path / ".env"
    assert (saved.read_text(), saved.stat().st_mode & 0o777) == (f"DISCORD_TOKEN={TOKEN}\n", 0o600)
    assert TOKEN not in output.decode()


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
async def test_a_signal_stops_the_bot_cleanly(rig, tmp_path, stop):
    async with BotProcess(rig, tmp_path) as bot:
        bot.process.send_signal(stop)
        assert await bot.wait() == 0
    assert not re.search("Traceback|WARNING|ERROR", bot.log), bot.log


@posix_only
async def test_a_stop_does_not_wait_for_a_failing_login(rig, tmp_path):
    rig.wire.refuse(lambda request: True, 500, times=None)
    bot = BotProcess(rig, tmp_path)
    await bot.spawn()
    try:
        await rig.until(lambda: rig.requests, 60)
        assert await bot.terminate() == 0
    finally:
        await bot.kill()
    assert not re.search("Traceback|WARNING|ERROR", bot.log), bot.log


async def test_libraries_never_log_at_debug(rig, tmp_path):
    async with BotProcess(rig, tmp_path, LOG_LEVEL="debug") as bot:
        await bot.terminate()
    assert " INFO discord." in bot.log
    assert not re.search(r" DEBUG (?!bot\b|cogs\b)", bot.log)
    assert TOKEN not in bot.log


async def test_an_audit_of_no_database_says_so_and_creates_none(rig, tmp_path):
    bot = BotProcess(rig, tmp_path, DISCORD_TOKEN=None)
    assert str(bot.database) in await last_words(bot, "audit")
    assert not bot.database.exists()


async def test_an_audit_beside_the_bot_passes_until_a_wallet_is_wrong(rig, tmp_path):
    ana, channel = rig.user("Ana"), rig.channel()
    auditor = BotProcess(rig, tmp_path, DISCORD_TOKEN=None)
    async with BotProcess(rig, tmp_path) as bot:
        await rig.slash(ana, channel, "poker start")
        code, output = await auditor.run("audit")
        assert (code, output.startswith("Audit passed")) == (0, True), output
    with closing(sqlite3.connect(bot.database)) as database, database:
        database.execute("UPDATE players SET wallet = wallet + 1")
    code, output = await auditor.run("audit")
    problem, summary = output.splitlines()
    assert (code, "wallet" in problem, "failed" in summary) == (1, True, True), output


@posix_only
@pytest.mark.parametrize("linked", ["standpat.db", "share"])
async def test_a_link_into_a_share_that_is_not_mounted_is_named(rig, tmp_path, linked):
    (tmp_path / "mnt").mkdir()
    (tmp_path / linked).symlink_to(tmp_path / "mnt" / linked)
    path = tmp_path / linked if linked.endswith(".db") else tmp_path / linked / "standpat.db"
    assert f"{tmp_path / linked} is a link to" in await last_words(BotProcess(rig, tmp_path, DATABASE_PATH=path))
    assert list((tmp_path / "mnt").iterdir()) == []


async def test_a_read_only_database_gets_one_line(rig, tmp_path):
    async with BotProcess(rig, tmp_path) as bot:
        await bot.terminate()
    with bot.database.open("r+b") as file:  # Permissions do not bind root, but this header byte does.
        file.seek(18)
        file.write(b"\3")
    assert "is read-only" in await last_words(bot)


async def test_commands_that_another_program_replaced_are_sent_again(rig, tmp_path):
    async with BotProcess(rig, tmp_path) as bot:
        ours = set(rig.commands)
        await bot.restart()
        rig.commands = {"ping": rig.commands["help"] | {"name": "ping"}}
        await bot.restart()
    assert (set(rig.commands), sum(request.method == "PUT" for request in rig.requests)) == (ours, 2)


async def test_an_app_installed_without_its_bot_user_gives_the_invite_link(rig, tmp_path):
    channel = rig.channel()
    channel.guild.has_bot = False
    async with BotProcess(rig, tmp_path):
        answer = await rig.slash(rig.user("Ana"), channel, "poker start")
    assert re.search("add me with my invite link: <https://discord.com/oauth2.*scope=bot", answer.original.text)


async def test_a_python_with_no_root_certificates_trusts_certifis(tmp_path, monkeypatch):
    authority, served = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(served)
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "roots.pem"))
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=served)
    async with aiohttp.ClientSession(connector=connector()) as session, session.get(server.make_url("/")) as reply:
        assert (reply.url.scheme, reply.status) == ("https", 404)
    await server.close()
