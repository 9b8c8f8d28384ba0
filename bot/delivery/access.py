"""Whether the bot may run a table in a channel."""

import discord


def missing_permissions(has: discord.Permissions, thread: bool) -> list[str]:
    if thread:
        needed = {"View Channel": has.view_channel, "Send Messages in Threads": has.send_messages_in_threads}
    else:
        needed = {"View Channel": has.view_channel, "Send Messages": has.send_messages}
    return [name for name, granted in needed.items() if not granted]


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
