"""The server itself, and what people do on it."""

import asyncio
import time

from aiohttp import web

from tests.loopback.limits import SCHEMA
from tests.loopback.messages import AUTOCOMPLETE, COMMAND, PRESS, SUBMIT, Interaction, Message, walk
from tests.loopback.rest import Rest
from tests.loopback.state import State
from tests.loopback.wire import Wire
from tests.loopback.world import User


class Loopback(State):
    """For load, turn off `schema`, and `history`, which keeps old versions and request bodies.

    `slash`, `press` and `submit` deliver their interaction `copies` times, `late` seconds after it began.
    """

    def __init__(self, *, shards=1, seed=0, delay=0, schema=True, history=True):
        super().__init__(shards, history)
        self.wire = Wire(self, seed, delay, schema and SCHEMA.exists())

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        for method, route, action in Rest(self).routes():
            app.router.add_route(method, "/api/v10" + route, self.wire.handler(route, action))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    def slash(self, user, channel, command, /, *, copies=1, late=0, **options):
        interaction = Interaction(COMMAND, user, channel, self._command(command, options))
        return self._deliver(interaction, copies, late)

    async def autocomplete(self, user, channel, command, /, **options):
        """The choices offered while the last of the options is being typed."""
        data = self._command(command, options, focused=list(options)[-1])
        interaction = await self._deliver(Interaction(AUTOCOMPLETE, user, channel, data))
        return interaction.response["data"]["choices"]

    def press(self, user, message, button=None, *, custom_id=None, values=None, copies=1, late=0):
        """Press a button by its label, part of its label, or any id that the message has had.

        For a stale press, pass a version (`message.now`) kept from earlier. `custom_id` is sent unchecked,
        and with `values` it is a select's.
        """
        seen = message.now if isinstance(message, Message) else message
        assert seen.message.visible_to(user), f"{user.name} cannot see {seen.message}"
        data = {"custom_id": custom_id or find_button(seen, button), "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return self._deliver(Interaction(PRESS, user, seen.message.channel, data, seen), copies, late)

    def submit(self, opener, *texts, copies=1, late=0):
        """Fill in, in order, the text inputs of the modal that answered the interaction `opener`."""
        modal, rows = opener.response["data"], []
        inputs = [part for part in walk(modal["components"]) if part["type"] == 4]
        labelled = [part.get("component") for part in modal["components"]]
        for part, text in zip(inputs, texts, strict=True):
            field = {"type": 4, "custom_id": part["custom_id"], "value": text}
            rows.append({"type": 18, "component": field} if part in labelled else {"type": 1, "components": [field]})
        data = {"custom_id": modal["custom_id"], "components": rows}
        interaction = Interaction(SUBMIT, opener.user, opener.channel, data, opener.pressed)
        return self._deliver(interaction, copies, late)

    def chat(self, user, channel, text="gg"):
        return self.post(channel, {"content": text}, {}, author=user)

    def sees(self, user, channel, *, deleted=False):
        """The messages that a person has in a channel, oldest first. Their DMs are in `user.dm`."""
        messages = (message for message in channel.messages.values() if message.visible_to(user))
        return [message for message in messages if deleted or not (message.deleted or channel.deleted)]

    def ever_shown(self, user=None):
        """Every version of every message that a person, or else any onlooker, could ever see."""
        for channel in self.channels.values():
            for message in self.sees(user, channel, deleted=True):
                yield from message.versions

    def age_tokens(self, seconds):
        for interaction in self.interactions.values():
            interaction.age += seconds

    def forget(self, seconds):
        """Drop requests, interactions and untouched messages older than this, to keep a long run small."""
        since = time.monotonic() - seconds
        self.requests[:] = [request for request in self.requests if request.time > since]
        self.interactions = {key: each for key, each in self.interactions.items() if each.dispatched > since}
        for channel in self.channels.values():
            channel.messages = {id: each for id, each in channel.messages.items() if each.now.time > since}

    @property
    def unanswered(self):
        return [interaction for interaction in self.interactions.values() if not interaction.answered]

    async def quiet(self, seconds=0.2, timeout=10):
        """Wait until the bot has made no request for a while."""
        async with asyncio.timeout(timeout):
            count = None
            while count != len(self.requests) or self.wire.in_flight:
                count = len(self.requests)
                await asyncio.sleep(seconds + self.wire.delay)

    def _deliver(self, interaction, copies=1, late=0):
        self.interactions[interaction.token] = interaction
        interaction.confused = copies > 1
        event = interaction.channel.guild, "INTERACTION_CREATE", interaction.payload()
        for _ in range(copies):
            if late:
                asyncio.get_running_loop().call_later(late, self.gateway.dispatch, *event)
            else:
                self.gateway.dispatch(*event)
        return interaction

    def _command(self, command, options, focused=None):
        """The command's payload. Like Discord's client, this sends only what the synced definition allows."""
        name, *subcommands = command.split()
        definition = self.commands[name]
        data = level = {"id": definition["id"], "name": name, "type": 1, "options": []}
        for word in subcommands:
            definition = {option["name"]: option for option in definition["options"]}[word]
            level["options"].append({"name": word, "type": definition["type"], "options": []})
            level = level["options"][0]
        known = {option["name"]: option for option in definition.get("options", ())}
        assert all(key in options for key in known if known[key].get("required")), "An option is required"
        for key, value in options.items():
            option = known[key]
            if isinstance(value, User):
                resolved = data.setdefault("resolved", {"users": {}, "members": {}})
                resolved["users"][str(value.id)] = value.payload()
                resolved["members"][str(value.id)] = value.member()
                value = str(value.id)
            elif choices := option.get("choices"):
                value = {each[by]: each["value"] for each in choices for by in ("name", "value")}[value]
            elif isinstance(value, int):
                assert option.get("min_value", value) <= value <= option.get("max_value", value), option
            entry = {"name": key, "type": option["type"], "value": value}
            level["options"].append(entry | ({"focused": True} if key == focused else {}))
        return data


def find_button(version, wanted):
    live = [button for button in version.buttons if button.custom_id and not button.disabled]
    for matches in (
        (button for button in live if wanted in (button.label, button.custom_id)),
        (button for button in live if wanted in button.label),
        (button for old in version.message.versions for button in old.buttons if button.custom_id == wanted),
    ):
        if button := next(matches, None):
            return button.custom_id
    raise LookupError(f"No {wanted!r} to press among {[button.label for button in live]}: {version.text!r}")
