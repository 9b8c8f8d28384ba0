"""`/preferences`."""

from discord import ButtonStyle

from bot.store.preferences import Preferences
from bot.views.screen import Button, Screen, address

# For each choice when it is on, then off: what it says, and the button that chooses it.
CHOICES = {
    "dms": (("Your cards come **by DM**.", "Cards by DM"), ("Your cards come **only in the channel**.", "No DMs")),
    "ping": (("You're **pinged** on a slow turn.", "Ping me"), ("You're **not pinged** on your turn.", "No ping")),
    "pictures": (("Your hand has **a picture**.", "Pictures"), ("Your hand is **text only**.", "Text only")),
}


def preferences(chosen: Preferences) -> Screen:
    blocks, switches = [], []
    for name, (on, off) in CHOICES.items():
        is_on = getattr(chosen, name)
        blocks.append((on if is_on else off)[0])
        switches.append(Button((off if is_on else on)[1], address("prefer", name, int(not is_on))))
    return Screen(blocks, [switches, [Button("Erase my data", address("erase", "ask"))]])


def confirm_erase() -> Screen:
    text = (
        "**Erase your data in every server?** Your chips, statistics, ranks and preferences go, for good. "
        "Hands that you played stay in other people's histories, as a deleted player."
    )
    return Screen([text], [[Button("Erase it all", address("erase", "confirm"), ButtonStyle.danger)]])
