"""Whether the bot may run a table in a channel."""

import discord


def missing_permissions(has: discord.Permissions, thread: bool) -> list[str]:
    needed = {
        "View Channel": has.view_channel,
        "Send Messages in Threads" if thread else "Send Messages": has.send_messages_in_threads
        if thread
        else has.send_messages,
    }
    return [name for name, granted in needed.items() if not granted]
