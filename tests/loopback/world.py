"""People, servers and channels, and the payloads that describe them."""

import time
from dataclasses import dataclass, field

from discord import Permissions
from discord.utils import DISCORD_EPOCH

TOKEN = "loopback-token"
LONG_AGO = "2024-01-01T00:00:00+00:00"
EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    connect=True,
    create_public_threads=True,
).value

_last_id = 0


def snowflake():
    """A new id, which carries the time as Discord's do."""
    global _last_id
    _last_id = max(_last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
    return _last_id


class Refusal(Exception):
    """An error reply. With `blame`, a correct bot would never have got it."""

    def __init__(self, status, code, reason, *, blame=False):
        super().__init__(reason)
        self.status, self.code, self.blame = status, code, blame


@dataclass(eq=False)
class User:
    name: str
    permissions: int = EVERYONE
    closed_dms: int | None = None  # 403 refuses each send; 400 refuses to open the channel as well.
    locale: str = "en-US"
    id: int = field(default_factory=snowflake)
    dm: "Channel | None" = field(default=None, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self is BOT,
        }

    def member(self):
        return {"user": self.payload(), "roles": [], "joined_at": LONG_AGO, "flags": 0}


BOT = User("Stand Pat", id=1 << 50)


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    has_bot: bool = True
    blocked_word: str | None = None  # AutoMod's.
    channels: list = field(default_factory=list, repr=False)

    def payload(self):
        shown = [channel for channel in self.channels if not (channel.deleted or channel.archived or channel.uninvited)]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "member_count": 100,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE)}],
            "members": [BOT.member()],
            "channels": [channel.payload() for channel in shown if not channel.parent],
            "threads": [channel.payload() for channel in shown if channel.parent],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread (it has a `parent`) or a DM (it has a `recipient`)."""

    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    denied: int = 0
    voice: bool = False
    uninvited: bool = False  # A private thread that the bot has not been added to.
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict, repr=False)

    @property
    def permissions(self):
        """What the bot may do here."""
        allowed = Permissions(EVERYONE & ~(self.parent or self).denied)
        return allowed if allowed.view_channel and (not self.guild or self.guild.has_bot) else Permissions()

    @property
    def open_to_bot(self):
        """To its own token, that is. An interaction's works regardless."""
        return self.permissions.view_channel and not self.uninvited and (self.permissions.connect or not self.voice)

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        common["last_message_id"] = next((str(m.id) for m in reversed(self.messages.values()) if not m.viewer), None)
        if not self.parent:
            overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.denied)}
            return common | {
                "type": 2 if self.voice else 0,
                "position": 0,
                "permission_overwrites": [overwrite],
                "bitrate": 64000,
                "user_limit": 0,
            }
        return common | {
            "type": 12 if self.uninvited else 11,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }
