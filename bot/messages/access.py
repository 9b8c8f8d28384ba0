"""Who may do what in a channel."""

import asyncio
from collections.abc import Iterable

import discord

from bot.language import Markup, Sentence, _, listed
from bot.messages.failures import FAILURES
from bot.messages.paced_rest import PacedRest, Urgency
from bot.poker.refusal import Refusal

LOOKUP_SECONDS = 1.5  # Discord wants an answer in three.


def missing_permissions(has: discord.Permissions, channel: object) -> list[str]:
    """What we lack to run a table in a channel, or for a forum, in its posts."""
    needed = {_("View Channel"): has.view_channel}
    if isinstance(channel, discord.Thread | discord.ForumChannel):
        needed[_("Send Messages in Threads")] = has.send_messages_in_threads
    else:
        needed[_("Send Messages")] = has.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed[_("Connect")] = has.connect
    return [name for name, granted in needed.items() if not granted]


def missing_for_threads(has: discord.Permissions) -> list[str]:
    """What we lack to give a tournament's tables threads of their own."""
    needed = {
        _("View Channel"): has.view_channel,
        _("Create Public Threads"): has.create_public_threads,
        _("Send Messages in Threads"): has.send_messages_in_threads,
    }
    return [name for name, granted in needed.items() if not granted]


def expect_threads(interaction: discord.Interaction) -> None:
    why = Sentence("A tournament with a start time or several tables plays in threads.")
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Refusal("No thread can be made here. Open it in a text channel.", why)
    if missing := missing_for_threads(interaction.app_permissions):
        raise Refusal("I need {permissions} in this channel. Ask an admin.", why, permissions=Markup(listed(missing)))


def expect_may_ping(interaction: discord.Interaction, role: discord.Role) -> None:
    if role.mentionable and not role.is_default():
        return
    if not interaction.permissions.mention_everyone:
        raise Refusal("You can't ping that role yourself, so I won't. Choose another, or leave `role` out.")
    if not interaction.app_permissions.mention_everyone:
        raise Refusal(
            "I'm not allowed to ping that role. An admin can let anyone mention it, or you can leave `role` out."
        )


def expect_access(interaction: discord.Interaction, guild: discord.Guild) -> None:
    """An interaction's token works where the bot's own does not, so this is checked before a table opens."""
    channel, has = interaction.channel, interaction.app_permissions
    if missing := missing_permissions(has, channel):
        raise Refusal("I need {permissions} in this channel. Ask an admin.", permissions=Markup(listed(missing)))
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if channel and private and not has.manage_threads and guild.get_thread(channel.id) is None:
        raise Refusal(
            "I'm not in this private thread. Mention {bot} here to add me, then try again.",
            bot=Markup(guild.me.mention),
        )


def usable(guild: discord.Guild, channels: Iterable[int], by: discord.Member | None = None) -> list[int]:
    """Those of the channels that still exist, where we can post, and which `by` can see."""
    places = filter(None, map(guild.get_channel, channels))
    return [
        place.id
        for place in places
        if not missing_permissions(place.permissions_for(guild.me), place)
        and (by is None or place.permissions_for(by).view_channel)
    ]


def shut_out(guild: discord.Guild | None, channel: int) -> bool:
    """Whether the gateway has told us that we cannot post there."""
    if guild is None:
        return True
    place = guild.get_channel_or_thread(channel)
    if guild.unavailable or place is None:  # It may be an archived thread. If it is gone, the next write will say so.
        return False
    if isinstance(place, discord.Thread):
        if place.parent is None:
            return False
        has = place.permissions_for(guild.me)
        return bool(missing_permissions(has, place)) or (place.locked and not has.manage_threads)
    return bool(missing_permissions(place.permissions_for(guild.me), place))


async def can_see(interaction: discord.Interaction, channel: int, rest: PacedRest) -> bool:
    """Whether the caller can read another of this server's channels. When in doubt, they cannot."""
    guild, member = interaction.guild, interaction.user
    if channel == interaction.channel_id:
        return True
    if guild is None or not isinstance(member, discord.Member):
        return False
    try:
        place = guild.get_channel_or_thread(channel)
        if place is None:  # Perhaps an archived thread.
            await rest.wait_for_slot(Urgency.TURN)
            place = await guild.fetch_channel(channel)
        has = place.permissions_for(member)
        if has.view_channel and isinstance(place, discord.Thread) and place.is_private() and not has.manage_threads:
            await rest.wait_for_slot(Urgency.TURN)
            await place.fetch_member(member.id)
    except (*FAILURES, discord.ClientException):
        return False
    return has.view_channel


async def visible_channels(interaction: discord.Interaction, channels: set[int], rest: PacedRest) -> set[int]:
    """Those that the caller can read. Any that Discord is too slow to tell us about are left out."""
    asked = {channel: asyncio.create_task(can_see(interaction, channel, rest)) for channel in channels}
    _done, late = await asyncio.wait(asked.values(), timeout=LOOKUP_SECONDS) if asked else ((), ())
    for task in late:
        task.cancel()
    return {channel for channel, task in asked.items() if task not in late and task.result()}
