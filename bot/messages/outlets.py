"""What all tables share in order to write to Discord."""

from dataclasses import dataclass

from bot.messages.dms import DmChannels
from bot.messages.paced_rest import PacedRest
from bot.messages.strays import Strays
from bot.services.discord_ids import DiscordIds
from bot.services.preferences import PreferenceCache
from bot.services.tasks import Tasks


@dataclass(frozen=True)
class Outlets:
    rest: PacedRest
    dms: DmChannels
    strays: Strays
    discord_ids: DiscordIds
    preferences: PreferenceCache
    tasks: Tasks
    glance_seconds: float
