"""Short messages under the table that call for one player. An edit would notify nobody."""

from discord import ButtonStyle

from bot.poker.hand import Phase
from bot.poker.table import LAPSES, Public
from bot.store.preferences import Tastes
from bot.views import buttons
from bot.views.screen import Button, Screen, address
from bot.views.text import duration


def notices(table: Public, now: float, tastes: Tastes) -> dict[str, Screen]:
    """Each is sent when its key appears, and removed when its key goes."""
    due = {}
    hand = table.live
    if hand and table.pinged and (actor := table.seat(hand.actor.id)) and tastes[actor.person.user].ping:
        user, what = actor.person.user, "draw" if hand.phase is Phase.DRAW else "turn"
        text = f"<@{user}>, it's your {what}: {duration(table.deadline - now)} left."
        due[f"ping:{hand.number}:{len(hand.log)}"] = Screen([text], pings=(user,))
    if hand and hand.number == table.summons:
        users = tuple(seat.person.user for seat in table.people)
        text = " ".join(f"<@{user}>" for user in users) + " The cards are out!"
        due[f"summons:{hand.number}"] = Screen([text], pings=users)
    for seat in table.people:
        user = seat.person.user
        if not seat.stack and not table.playing(seat.person.id):
            rebuy = Button(f"Rebuy {table.rules.buy_in:,}", address("rebuy", table.id, user), ButtonStyle.primary)
            due[f"bust:{user}"] = Screen(
                [f"<@{user}>, you're out of chips. If your wallet is short, a rebuy takes what it has."],
                [[rebuy, buttons.leave(table)]],
                pings=(user,),
            )
        elif seat.lapses >= LAPSES and seat.out_since is not None:
            text = f"<@{user}>, you ran out of time in two hands, so you're sitting out. Press **Join** to play on."
            due[f"out:{user}"] = Screen([text], [[buttons.join(table, ButtonStyle.primary)]], pings=(user,))
    return due
