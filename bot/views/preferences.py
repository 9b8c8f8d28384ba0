"""`/preferences`."""

from bot.language import LANGUAGES, N_, _, own_name
from bot.store.preferences import Preferences, Switch
from bot.views import actions
from bot.views.confirmation import confirmation
from bot.views.screen import Button, Menu, Screen

AUTOMATIC = "automatic"

# For each choice when it is on, then off: what it says, and the button that chooses it.
CHOICES: dict[Switch, tuple[tuple[str, str], tuple[str, str]]] = {
    "dms": (
        (N_("Your cards come **by DM**."), N_("Cards by DM")),
        (N_("Your cards come **only in the channel**."), N_("No DMs")),
    ),
    "ping": (
        (N_("You're **pinged** on a slow turn."), N_("Ping me")),
        (N_("You're **not pinged** on your turn."), N_("No ping")),
    ),
    "pictures": (
        (N_("Your hand has **a picture**, where I can send one."), N_("Pictures")),
        (N_("Your hand is **text only**."), N_("Text only")),
    ),
}


def preferences(chosen: Preferences) -> Screen:
    blocks, switches = [], []
    for name, (on, off) in CHOICES.items():
        is_on = getattr(chosen, name)
        blocks.append(_((on if is_on else off)[0]))
        switches.append(Button(_((off if is_on else on)[1]), actions.Prefer(name, not is_on)))
    languages = {AUTOMATIC: _("Language: the same as Discord")} | {each: own_name(each) for each in LANGUAGES}
    menu = Menu(actions.ChooseLanguage(), languages, chosen.language or AUTOMATIC)
    return Screen(blocks, [switches, [Button(_("Erase my data"), actions.Erase("ask"))]], menu=menu)


def confirm_erase() -> Screen:
    text = _(
        "**Erase your data in every server?** Your chips, statistics, ranks and preferences go, for good. "
        "Hands that you played stay in other people's histories, as a deleted player. "
        "If you come back within 30 days, your new wallet opens empty."
    )
    return confirmation(text, _("Erase it all"), actions.Erase("confirm"))
