"""Commands, buttons and events. They only translate; the work is done below."""

from collections.abc import Callable

from discord.ext import commands

from bot.client import StandPat
from cogs.admin import Admin
from cogs.buttons import Buttons
from cogs.chips import Chips
from cogs.events import Events
from cogs.help import Help
from cogs.history import History
from cogs.preferences import Preferences
from cogs.table import Poker

COGS: list[Callable[[StandPat], commands.Cog]] = [Poker, Buttons, Chips, Help, History, Preferences, Admin, Events]
