"""Pings: short new messages that call for someone, as an edit would notify nobody.

Each has a name. It is sent when that name appears, and deleted when it goes.
"""

from discord import ButtonStyle

from bot.language import _
from bot.poker.hand.state import Hand, Phase
from bot.poker.table.state import LAPSES, PublicTable, Seat
from bot.views import buttons, results
from bot.views.screen import Screen
from bot.views.text import dotted, hand_in, player_name, relative

Notices = dict[str, Screen]


def summons(table: PublicTable) -> Notices:
    """For everyone, at the first hand of a tournament or after a pause."""
    if not (table.live and table.number == table.summons):
        return {}
    users = tuple(seat.person.user for seat in table.people if table.playing(seat.person.id))
    text = " ".join([*(f"<@{user}>" for user in users), _("The cards are out!")])
    return {f"summons:{table.number}": Screen([text], pings=users)}


def turn(table: PublicTable, hand: Hand, user: int, reachable: bool) -> Notices:
    """Unless they are `reachable`, their panel is out of date, so it says where to play."""
    if hand.phase is Phase.DRAW:
        text = _("{player}, it's your draw.", player=f"<@{user}>")
    else:
        text = _("{player}, it's your turn.", player=f"<@{user}>")
    text += " " + _("Your time runs out {when}.", when=relative(table.deadline))
    name = f"ping:{hand.number}:{len(hand.log)}:{table.pings}:{int(reachable)}"
    if reachable:
        return {name: Screen([text], pings=(user,))}
    advice = _("I couldn't send you your cards, so press **My cards** and play here.")
    return {name: Screen([text, advice], [[buttons.my_cards(table)]], pings=(user,))}


def about_seat(table: PublicTable, seat: Seat, with_buttons: bool) -> Notices:
    """They have busted, or have been sat out. In a DM, the panel just above has the buttons."""
    user, player = seat.person.user, seat.person.id
    if table.stopping:
        return {}
    if not seat.stack and not table.playing(player) and not seat.kicked:
        text = _("{player}, you're out of chips.", player=f"<@{user}>")
        if table.practice:
            terms = _("A rebuy of {chips} is free.", chips=table.rules.buy_in)
        else:
            terms = _("A rebuy takes up to {chips} from your wallet.", chips=table.rules.buy_in)
        row = [buttons.rebuy(table, user), buttons.leave(table)]
        return {f"bust:{player}": Screen([f"{text} {terms}"], [row] * with_buttons, pings=(user,))}
    if seat.lapses >= LAPSES and seat.out_since is not None:
        text = _(
            "{player}, you ran out of time in two hands, so you're sitting out. Press **Join** to play on.",
            player=f"<@{user}>",
        )
        return {
            f"out:{player}": Screen([text], [[buttons.join(table, ButtonStyle.primary)]] * with_buttons, pings=(user,))
        }
    return {}


def arrival(table: PublicTable, seat: Seat) -> Notices:
    """For someone who would otherwise go on looking at their last table, unless `summons` is calling them."""
    if not seat.arrived or (table.playing(seat.person.id) and table.number == table.summons):
        return {}
    text = _("{player}, your table is now {channel}.", player=f"<@{seat.person.user}>", channel=f"<#{table.channel}>")
    return {f"arrived:{seat.person.id}": Screen([text], [[buttons.my_cards(table)]], pings=(seat.person.user,))}


def seats_held(table: PublicTable) -> Notices:
    """For those on the waiting list whose turn has come."""
    due = {}
    for waiter in table.waiting:
        if waiter.held_until:
            user = waiter.person.user
            text = _(
                "{player}, there's a seat for you. Press **Join**, or it passes on {when}.",
                player=f"<@{user}>",
                when=relative(waiter.held_until),
            )
            due[f"seat:{waiter.person.id}"] = Screen(
                [text], [[buttons.join(table, ButtonStyle.primary), buttons.leave(table)]], pings=(user,)
            )
    return due


def newcomers(table: PublicTable, host: Seat) -> Notices:
    """For the host of a slow game, until they are dealt in."""
    due, user = {}, host.person.user
    for seat in () if table.tournament else table.people:
        if seat is not host and seat.present and (table.hand is None or table.hand.position(seat.person.id) is None):
            name, where = player_name(seat.person.name, seat.number), f"<#{table.channel}>"
            text = _(
                "{player}, {name} has joined your table in {channel}.", player=f"<@{user}>", name=name, channel=where
            )
            due[f"joined:{seat.person.id}"] = Screen([text], pings=(user,))
    return due


def result(table: PublicTable, hand: Hand, seat: Seat) -> Notices:
    """For each player in a slow game."""
    user, player = seat.person.user, seat.person.id
    text = dotted(
        f"<@{user}> {hand_in(hand.number, table.channel)}", results.winners(hand)[0], results.own_result(hand, player)
    )
    return {f"result:{player}:{hand.number}": Screen([text], pings=(user,))}
