"""Short messages under the table that call for one player. An edit would notify nobody."""

from discord import ButtonStyle

from bot.language import _
from bot.poker.hand.state import Phase
from bot.poker.table.state import LAPSES, PublicTable
from bot.store.preferences import PreferenceCache
from bot.views import buttons
from bot.views.screen import Button, Screen, address
from bot.views.text import relative


def notices(table: PublicTable, tastes: PreferenceCache) -> dict[str, Screen]:
    """Each is sent when its key appears, and removed when its key goes."""
    due = {}
    hand = table.live
    if hand and table.pinged and (actor := table.seat(hand.actor.id)) and tastes[actor.person.user].ping:
        user = actor.person.user
        text = (
            _("{player}, it's your draw.", player=f"<@{user}>")
            if hand.phase is Phase.DRAW
            else _("{player}, it's your turn.", player=f"<@{user}>")
        )
        ends = _("Your time runs out {when}.", when=relative(table.deadline))
        due[f"ping:{hand.number}:{len(hand.log)}"] = Screen([f"{text} {ends}"], pings=(user,))
    if hand and hand.number == table.summons:
        users = tuple(seat.person.user for seat in table.people if table.playing(seat.person.id))
        text = " ".join([*(f"<@{user}>" for user in users), _("The cards are out!")])
        due[f"summons:{hand.number}"] = Screen([text], pings=users)
    for seat in () if table.stopping else table.people:
        user, player = seat.person.user, seat.person.id
        if not seat.stack and not table.playing(player) and not seat.kicked:
            rebuy = Button(_("Rebuy"), address("rebuy", table.id, user), ButtonStyle.primary)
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
