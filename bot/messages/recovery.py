"""Putting right the messages of a table that closed just as the bot died."""

from bot.messages.channel import BOARD
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.saved_ids import SINCE
from bot.messages.synced import SyncedMessage
from bot.messages.target import Target
from bot.store.discord_ids import Ids
from bot.views.table import closed


async def show_closing(outlets: Outlets, table: int, channel: int, ids: Ids) -> None:
    if board := ids.get(BOARD):
        outlets.strays.release(board)
        message = SyncedMessage(Target(outlets.rest, outlets.tasks, channel), board)
        message.show(closed(), Urgency.UPKEEP)
        await message.idle()
    await outlets.strays.search(channel, ids.get(SINCE, abs(table)))
    await outlets.discord_ids.keep_messages(table, channel, None)
