"""The rig refuses what Discord refuses. A bare discord.py client stands in for the bot."""

import asyncio
import contextlib
import io

import aiohttp
import discord
import pytest
from discord import app_commands, ui

from tests.loopback import TOKEN, Loopback, redirect
from tests.outside import outside


class Bare(discord.AutoShardedClient):
    """Leaves each interaction for the test to answer."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True), guild_ready_timeout=0.01)
        self.heard = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        poker = app_commands.Group(name="poker", description="Poker")
        self.tree.add_command(poker)

        @poker.command()
        async def start(interaction: discord.Interaction, stakes: int = 10):
            """Open a table."""

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        self.heard.put_nowait(interaction)

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), 10)


@pytest.fixture
async def rig(monkeypatch):
    # Set to themselves, so that the redirection is undone afterwards.
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    socket = discord.gateway.DiscordWebSocket
    monkeypatch.setattr(socket, "DEFAULT_GATEWAY", socket.DEFAULT_GATEWAY)
    async with Loopback(shards=2) as rig:
        redirect(rig.port)
        yield rig


@pytest.fixture
def ana(rig):
    return rig.user("Ana")


@pytest.fixture
def channel(rig):
    return rig.channel(guild=rig.guild(shard=1))


@pytest.fixture
async def client(rig, channel):
    async with Bare() as client:
        await client.login(TOKEN)
        await client.tree.sync()
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 10)
        yield client
    await running


@pytest.fixture
def here(client, channel):
    return client.get_channel(channel.id)


@pytest.fixture
def command(rig, client, ana, channel):
    async def command():
        return rig.slash(ana, channel, "poker start", stakes=20), await client.next()

    return command


@contextlib.contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code


def buttons(*labels):
    view = ui.View()
    for label in labels:
        view.add_item(ui.Button(label=label, custom_id=label.lower()))
    view.stop()
    return view


def layout(text):
    return ui.LayoutView().add_item(ui.Container(ui.TextDisplay(text)))


async def test_a_wrong_token_cannot_log_in(rig):
    async with Bare() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")


async def test_a_command_a_press_and_a_modal(rig, client, ana, command):
    slash, heard = await command()
    assert (heard.namespace.stakes, heard.user.display_name, heard.guild.shard_id) == (20, "Ana", 1)
    await heard.response.send_message("Pot 15", view=buttons("Call 10", "Raise"))
    table = (await slash).original
    before = table.now

    rig.press(ana, table, "Call")
    await (await client.next()).response.edit_message(content="Pot 25", view=None)
    assert [version.text for version in rig.ever_shown()] == ["Pot 15", "Pot 25"]

    stale = rig.press(ana, before, "Raise")
    modal = ui.Modal(title="Raise").add_item(ui.Label(text="To", component=ui.TextInput(custom_id="to")))
    await (await client.next()).response.send_modal(modal)
    rig.submit(stale, "40")
    assert (await client.next()).data["components"][0]["component"]["value"] == "40"
    assert rig.violations == []


async def test_only_one_first_response_and_only_in_time(rig, command):
    _, heard = await command()
    await heard.response.defer()
    heard.response._response_type = None
    with refused(40060):
        await heard.response.defer()
    slash, heard = await command()
    slash.dispatched -= 3
    with refused(10062):
        await heard.response.defer()
    assert (len(rig.violations), rig.unanswered) == (1, [slash])


async def test_a_token_edits_only_its_own_messages_until_it_expires(rig, here, command):
    other = await here.send("Another table")
    _, heard = await command()
    await heard.response.send_message("Mine")
    await heard.edit_original_response(content="Still mine")
    with refused(10008):
        await heard.followup.edit_message(other.id, content="Not mine")
    rig.age_tokens(15 * 60)
    with refused(50027):
        await heard.edit_original_response(content="Too late")
    assert len(rig.violations) == 1


async def test_a_deleted_message_is_gone(rig, ana, channel, here, command):
    _, heard = await command()
    await heard.response.send_message("Through the token")
    await heard.delete_original_response()
    sent = await here.send("Through the bot")
    await sent.delete()
    with refused(10008):
        await sent.edit(content="Back")
    assert (rig.sees(ana, channel), rig.violations) == ([], [])


async def test_an_ephemeral_message_is_hidden_from_others_and_from_the_bot(rig, ana, channel, here, command):
    slash, heard = await command()
    await heard.response.send_message("K♠", ephemeral=True)
    assert (rig.sees(ana, channel), rig.sees(rig.user("Ben"), channel)) == ([slash.original], [])
    with refused(10008):
        await here.get_partial_message(slash.original.id).edit(content="Q♠")


async def test_a_follow_up_after_a_public_defer_is_public(rig, command):
    _, heard = await command()
    await heard.response.defer()
    await heard.followup.send("K♠", ephemeral=True)
    assert "K♠" in [version.text for version in rig.ever_shown()]
    assert len(rig.violations) == 1


async def test_dms_can_be_pressed_or_closed(rig, client, ana):
    await (await client.create_dm(discord.Object(ana.id))).send("Your hand", view=buttons("Draw"))
    rig.gateway.sessions.pop(1)
    rig.press(ana, rig.sees(ana, ana.dm)[0], "Draw")
    assert (await client.next()).guild is None
    for status in (400, 403):
        with refused(50007):
            dm = await client.create_dm(discord.Object(rig.user("Ben", closed_dms=status).id))
            await dm.send("Your hand")
        assert rig.requests[-1].status == status


async def test_an_edit_keeps_only_the_attachments_that_it_lists(channel, here):
    sent = await here.send(file=discord.File(io.BytesIO(b"old"), "old.png"))
    await sent.edit(content="Kept")
    await sent.edit(attachments=[*sent.attachments, discord.File(io.BytesIO(b"new"), "new.png")])
    await sent.edit(attachments=[])
    old, new = {"old.png": b"old"}, {"new.png": b"new"}
    assert [version.files for version in channel.messages[sent.id].versions] == [old, old, old | new, {}]


async def test_limits_that_the_schema_misses(rig, here):
    for body in ({"content": "x" * 2001}, {"view": layout("x" * 4001)}, {"view": buttons("A", "a")}, {}):
        with refused(50035):
            await here.send(**body)
    sent = await here.send(view=layout("Pot 15"))
    with refused(50035):
        await sent.edit(content="Pot 25")
    assert len(rig.violations) == 5


async def test_bodies_are_checked_against_the_schema(here):
    outside("discord-openapi.json")
    await here.send(embed=discord.Embed(title="x" * 256))
    with refused(50035):
        await here.send(embed=discord.Embed(title="x" * 257))


async def test_threads_permissions_and_deletion(rig, client, channel, here):
    thread = rig.channel("hand", parent=channel)
    inside = await client.wait_for("thread_join", timeout=10)
    sent = await inside.send("Table")
    rig.archive(thread)
    with refused(50083):
        await sent.edit(content="Edited")
    await inside.send("Reopened")
    assert not thread.archived

    assert here.permissions_for(here.guild.me).send_messages
    rig.deny(channel, "send_messages")
    await client.wait_for("guild_channel_update", timeout=10)
    assert not here.permissions_for(here.guild.me).send_messages
    for change, code in (
        (lambda: None, 50013),
        (lambda: rig.remove_bot(channel.guild), 50001),
        (lambda: rig.delete_channel(channel), 10003),
    ):
        change()
        with refused(code):
            await here.send("Anyone?")


async def test_a_lost_reply_is_not_posted_twice_under_one_nonce(rig, ana, channel, here):
    rig.wire.fault_rate, rig.wire.faults = 1, ["lost"]
    with pytest.raises(aiohttp.ClientError):
        await here.send("Once", nonce="n")
    assert len(rig.sees(ana, channel)) == 1
    rig.wire.heal()
    await here.send("Once", nonce="n")
    assert len(rig.sees(ana, channel)) == 1


async def test_the_bot_can_still_post_when_every_token_call_fails(rig, here, command):
    rig.wire.tokens_fail = True
    _, heard = await command()
    with refused(50027):
        await heard.response.send_message("Table")
    await here.send("Table")
    assert [version.text for version in rig.ever_shown()] == ["Table"]


async def test_the_global_limit_spares_interactions(rig, here, command):
    await rig.quiet()
    rig.wire.global_limit = 1
    sends = asyncio.gather(here.send("One"), here.send("Two"))
    await rig.until(lambda: rig.requests[-1].status == 429)
    rig.wire.global_limit = 50
    _, heard = await command()
    await heard.response.send_message("Exempt")
    await sends
    assert [request.status for request in rig.requests if request.by == "token"] == [200]


async def test_events_missed_in_an_outage_are_replayed(rig, client, ana, channel):
    rig.gateway.silence()
    rig.chat(ana, channel)
    rig.gateway.drop()
    rig.gateway.restore()
    message = await client.wait_for("message", timeout=10)
    assert message.author.id == ana.id
    await rig.until(lambda: rig.gateway.resumed == 2)
    assert rig.gateway.identified == 2
