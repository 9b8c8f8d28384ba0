"""Who may do what in a channel."""

from collections.abc import Iterable

import discord

from bot.delivery.tokens import FAILURES
from bot.delivery.wire import Wire
from bot.language import _


def missing_permissions(has: discord.Permissions, thread: bool) -> list[str]:
    if thread:
        needed = {_("View Channel"): has.view_channel, _("Send Messages in Threads"): has.send_messages_in_threads}
    else:
        needed = {_("View Channel"): has.view_channel, _("Send Messages"): has.send_messages}
    return [name for name, granted in needed.items() if not granted]


def usable(guild: discord.Guild, channels: Iterable[int], by: discord.Member | None = None) -> list[int]:
    """Those of the channels that still exist, where we can post, and which `by` can see."""
    places = filter(None, map(guild.get_channel, channels))
    return [
        place.id
        for place in places
        if not missing_permissions(place.permissions_for(guild.me), thread=isinstance(place, discord.ForumChannel))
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
        return bool(missing_permissions(has, thread=True)) or (place.locked and not has.manage_threads)
    return bool(missing_permissions(place.permissions_for(guild.me), thread=False))


async def can_see(interaction: discord.Interaction, channel: int, wire: Wire) -> bool:
    """Whether the caller can read another of this server's channels. When in doubt, they cannot."""
    guild, member = interaction.guild, interaction.user
    if channel == interaction.channel_id:
        return True
    if guild is None or not isinstance(member, discord.Member):
        return False
    try:
        place = guild.get_channel_or_thread(channel)
        if place is None:  # Perhaps an archived thread.
            await wire.pace.acquire()
            place = await guild.fetch_channel(channel)
        has = place.permissions_for(member)
        if has.view_channel and isinstance(place, discord.Thread) and place.is_private() and not has.manage_threads:
            await wire.pace.acquire()
            await place.fetch_member(member.id)
    except (*FAILURES, discord.ClientException):
        return False
    return has.view_channel
