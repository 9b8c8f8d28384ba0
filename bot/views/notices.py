"""Short messages under the table that call for one player. An edit would notify nobody."""

from discord import ButtonStyle

from bot.language import _
from bot.poker.hand.state import Phase
from bot.poker.table.state import LAPSES, PublicTable
from bot.views import actions, buttons
from bot.views.screen import Button, Screen
from bot.views.text import relative


def turn_ping(table: PublicTable, user: int, has_cards: bool) -> Screen:
    """Without `has_cards`, nothing private has reached them, so it says how to see their cards."""
    if table.live and table.live.phase is Phase.DRAW:
        text = _("{player}, it's your draw.", player=f"<@{user}>")
    else:
        text = _("{player}, it's your turn.", player=f"<@{user}>")
    text += " " + _("Your time runs out {when}.", when=relative(table.deadline))
    if has_cards:
        return Screen([text], pings=(user,))
    advice = _("I couldn't send you your cards, so press **My cards**.")
    return Screen([text, advice], [[Button(_("My cards"), actions.OpenPanel(table.id, "ping"))]], pings=(user,))


def notices(table: PublicTable) -> dict[str, Screen]:
    """Each is sent when its key appears, and removed when its key goes."""
    due = {}
    hand = table.live
    if hand and hand.number == table.summons:
        users = tuple(seat.person.user for seat in table.people if table.playing(seat.person.id))
        text = " ".join([*(f"<@{user}>" for user in users), _("The cards are out!")])
        due[f"summons:{hand.number}"] = Screen([text], pings=users)
    for seat in () if table.stopping else table.people:
        user, player = seat.person.user, seat.person.id
        if not seat.stack and not table.playing(player) and not seat.kicked:
            rebuy = Button(_("Rebuy"), actions.Rebuy(table.id, user), ButtonStyle.primary)
            text = _("{player}, you're out of chips.", player=f"<@{user}>")
            if table.practice:
                terms = _("A rebuy of {chips} is free.", chips=table.rules.buy_in)
            else:
                terms = _("A rebuy takes up to {chips} from your wallet.", chips=table.rules.buy_in)
            due[f"bust:{player}"] = Screen([f"{text} {terms}"], [[rebuy, buttons.leave(table)]], pings=(user,))
        elif seat.lapses >= LAPSES and seat.out_since is not None:
            text = _(
                "{player}, you ran out of time in two hands, so you're sitting out. Press **Join** to play on.",
                player=f"<@{user}>",
            )
            due[f"out:{player}"] = Screen([text], [[buttons.join(table, ButtonStyle.primary)]], pings=(user,))
    return due
