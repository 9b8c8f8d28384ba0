"""Commands, buttons and events. They only translate; the work is done below."""

from collections.abc import Callable

from discord.ext import commands

from cogs.admin import Admin
from cogs.app import App
from cogs.buttons import Buttons
from cogs.chips import Chips
from cogs.events import Events
from cogs.help import Help
from cogs.history import History
from cogs.preferences import Preferences
from cogs.table import Poker

COGS: list[Callable[[App], commands.Cog]] = [Poker, Buttons, Chips, Help, History, Preferences, Admin, Events]
