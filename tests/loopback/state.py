"""Everything that Discord stores. Each change is told to the gateway, and wakes whoever waits for it."""

import asyncio

from discord import Permissions

from tests.loopback.gateway import GUILD_MESSAGES, GUILDS, Gateway
from tests.loopback.limits import MESSAGE_KEYS, check_message, require
from tests.loopback.messages import BLANK, EPHEMERAL, LOADING, SILENT, V2, Message, Version
from tests.loopback.world import BOT, EVERYONE, Channel, Guild, Refusal, User, snowflake


class State:
    def __init__(self, shards, history):
        self.gateway = Gateway(self, shards)
        self.history = history
        self.users, self.guilds, self.channels = {}, {}, {}
        self.commands = {}
        self.interactions = {}  # By token.
        self.requests = []
        self.violations = []
        self.quarantined = False
        self.privacy_policy = "https://example.com/privacy"
        self.on_message = lambda message: None  # Called after each post, edit and deletion.
        self._waiting = set()

    async def until(self, predicate, timeout=10):
        """Wait for `predicate()` to be true, and return its value."""
        changed = asyncio.Event()
        self._waiting.add(changed)
        try:
            async with asyncio.timeout(timeout):
                while not (value := predicate()):
                    await changed.wait()
                    changed.clear()
        except TimeoutError:
            raise TimeoutError(f"Waited {timeout} s. Violations: {self.violations}") from None
        finally:
            self._waiting.remove(changed)
        return value

    def wake(self):
        for changed in self._waiting:
            changed.set()

    def user(self, name, *, closed_dms=None, **permissions):
        user = User(name, EVERYONE | Permissions(**permissions).value, closed_dms)
        user.dm = Channel(f"{name}'s DMs", recipient=user)
        self.users[user.id], self.channels[user.dm.id] = user, user.dm
        return user

    def guild(self, name="Card room", *, shard=0):
        id = snowflake()
        guild = Guild(id - (((id >> 22) - shard) % self.gateway.shards << 22), name)
        while guild.id in self.guilds:
            guild.id += 1
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload(), GUILDS)
        return guild

    def channel(self, name="poker", guild=None, *, parent=None, **kind):
        """A text channel, by default in the first guild. With `parent`, a thread."""
        guild = parent.guild if parent else guild or next(iter(self.guilds.values()), None) or self.guild()
        channel = Channel(name, guild, parent, **kind)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        self._announce(channel, "CREATE")
        return channel

    def deny(self, channel, *permissions):
        """Set what the bot may not do in a channel and its threads, such as "send_messages"."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True)).value
        self._announce(channel, "UPDATE")

    def archive(self, thread, archived=True, *, locked=False):
        thread.archived, thread.locked = archived, locked
        self._announce(thread, "UPDATE")

    def delete_channel(self, channel):
        for each in channel.guild.channels:
            each.deleted |= channel in (each, each.parent)
        self._announce(channel, "DELETE")

    def remove_bot(self, guild):
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)}, GUILDS)

    def post(self, channel, body, files, *, author=BOT, viewer=None):
        if channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        message = Message(channel, author, viewer, body.get("allowed_mentions"))
        message.versions.append(revise(Version(message, BLANK, {}), body, files))
        channel.messages[message.id] = message
        if channel.archived and not viewer:
            self.archive(channel, False)
        self._echo(message, "CREATE")
        return message

    def edit(self, message, body, files):
        if message.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        message.versions.append(revise(message.now, body, files))
        if not self.history:
            del message.versions[:-1]
        self._echo(message, "UPDATE")

    def revert(self, message):
        """Undo the last edit, telling nobody."""
        message.versions.append(Version(message, message.versions[-2].body, message.versions[-2].files))
        self.on_message(message)

    def delete_message(self, message):
        message.deleted = True
        self._echo(message, "DELETE")

    def _announce(self, channel, change):
        if channel.guild.has_bot and not channel.uninvited:
            event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            self.gateway.dispatch(channel.guild, event, channel.payload(), GUILDS)

    def _echo(self, message, change):
        channel = message.channel
        if channel.guild and not message.viewer and channel.open_to_bot:
            payload = {
                "id": str(message.id),
                "channel_id": str(channel.id),
                "guild_id": str(channel.guild.id),
            }
            if change != "DELETE":
                payload |= message.now.payload() | {"member": message.author.member()}
            if change != "DELETE" and message.author is not BOT:
                payload["content"] = ""  # Reading it takes a privileged intent.
            self.gateway.dispatch(channel.guild, f"MESSAGE_{change}", payload, GUILD_MESSAGES)
        self.on_message(message)
        self.wake()


def revise(old, changes, uploads):
    """The version that a send or an edit makes of `old`."""
    require(changes.keys() <= MESSAGE_KEYS, f"unknown keys {changes.keys() - MESSAGE_KEYS}")
    body = old.body | {key: changes[key] or blank for key, blank in BLANK.items() if key in changes}
    flags = changes.get("flags") or 0
    if old.message.versions:
        require(changes.get("flags") is None or flags & V2 >= old.body["flags"] & V2, "V2 cannot be removed")
        flags = flags & ~LOADING | old.body["flags"] & (V2 | SILENT)
    body["flags"] = flags & ~EPHEMERAL | (EPHEMERAL if old.message.viewer else 0)

    # An `attachments` list names all that remain, old and new. Without one, uploads are added.
    held = {attachment["id"]: attachment for attachment in old.body["attachments"]}
    listed = changes.get("attachments")
    if listed is None:
        listed = [*held.values(), *({"id": index} for index in range(len(uploads)))]
    body["attachments"], files = [], {}
    for entry in listed:
        if upload := uploads.get(f"files[{entry['id']}]"):
            name, content = entry.get("filename", upload[0]), bytes(upload[1])
            url = f"http://127.0.0.1/attachments/{name}"
            stored = {"id": str(snowflake()), "filename": name, "size": len(content), "url": url}
            body["attachments"].append(entry | stored | {"proxy_url": url})
        else:
            require(str(entry["id"]) in held, f"attachment {entry['id']} was neither uploaded nor there")
            body["attachments"].append(held[str(entry["id"])])
            name = held[str(entry["id"])]["filename"]
            content = old.files[name]
        files[name] = content
    check_message(body, files)
    version, guild = Version(old.message, body, files), old.message.channel.guild
    if guild and guild.blocked_word and guild.blocked_word in version.text:
        raise Refusal(400, 200000, "Message was blocked by automatic moderation")
    return version
