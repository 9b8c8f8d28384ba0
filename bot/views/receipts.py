"""Answers to commands about a seat. Each reads what really happened from the change."""

from bot.language import _, ngettext
from bot.poker.hand.moves import Move
from bot.poker.table.moves import ChangeRules, Join, Kick, Leave, Rebuy, SitOut
from bot.poker.table.state import public
from bot.poker.table.transition import Change
from bot.views import rules
from bot.views.screen import Screen
from bot.views.text import lines, player_name


def _moved(change: Change, player: int | None, reason: str) -> int:
    return sum(each.chips for each in change.transfers if (each.player, each.reason) == (player, reason))


def _top_up(change: Change, player: int | None) -> str | None:
    chips = _moved(change, player, "top-up")
    return _("You were low, so your wallet got a free top-up of {chips} first.", chips=chips) if chips else None


def receipt(change: Change, move: Move, user: int) -> Screen | None:
    """What to tell whoever made a move about a seat."""
    match move:
        case Join():
            return _joined(change, user, move.chips)
        case Rebuy():
            return _rebought(change, user)
        case Leave():
            return _left(change, user)
        case SitOut():
            return _sat_out(change, user)
        case Kick():
            return _kicked(change, move.user, move.name)
        case ChangeRules() if seat := change.table.seat_of(user):
            return rules.changed(public(change.table), player_name(seat.person.name, seat.number))
    return None


def _joined(change: Change, user: int, asked_for: int | None) -> Screen | None:
    """Only where the table does not say it all: they were given chips, or could not afford the usual buy-in."""
    table = change.table
    player = table.player_of(user)
    bought, short = _moved(change, player, "buy-in"), None
    if not table.tournament and asked_for is None and 0 < bought < table.rules.buy_in:
        short = _("You bought in for {chips}, which was all that your wallet had.", chips=bought)
    text = lines(_top_up(change, player), short)
    return Screen([text]) if text else None


def _rebought(change: Change, user: int) -> Screen:
    table = change.table
    player = table.player_of(user) or 0
    added = table.stacks()[player] - change.before.stacks()[player]
    if table.live:
        text = ngettext(
            "You added {count} chip, from the next hand.", "You added {count} chips, from the next hand.", added
        )
    else:
        text = ngettext("You added {count} chip.", "You added {count} chips.", added)
    return Screen([lines(_top_up(change, player), text)])


def _left(change: Change, user: int) -> Screen:
    table, seat = change.table, change.table.seat_of(user)
    chips = _moved(change, change.before.player_of(user), "cash-out")
    if table.under_way and table.closed:
        text = _("You left, and the tournament is over.")
    elif table.under_way and table.practice and all(each.leaving for each in table.people):
        text = _("The tournament ends after this hand, unless you press **Join** first.")
    elif table.under_way:
        return _sat_out(change, user)
    elif seat and (seat.kicked or table.stopping):
        text = _("You'll leave after this hand.")
    elif seat:
        text = _("You'll leave after this hand. To stay, press **Join**.")
    elif table.tournament:
        text = (
            _("You left, and your entry of {chips} is back in your wallet.", chips=chips) if chips else _("You left.")
        )
    elif change.before.practice:
        text = _("You left. Practice chips don't go to your wallet.")
    else:
        text = ngettext("You left with {count} chip.", "You left with {count} chips.", chips)
    return Screen([text])


def _kicked(change: Change, user: int, name: str) -> Screen:
    if change.table.seat_of(user):
        return Screen(
            [
                _(
                    "{name} was removed from this table, and goes once they have no pot to play for.",
                    name=player_name(name),
                )
            ]
        )
    if change.before.seat_of(user):
        return Screen([_("{name} was removed from this table.", name=player_name(name))])
    return Screen([_("{name} can't join this table any more.", name=player_name(name))])


def _sat_out(change: Change, user: int) -> Screen:
    table, seat = change.table, change.table.seat_of(user)
    if table.closed:
        return Screen([_("That was the table's last hand.")])
    if seat is None:
        return Screen([_("You're no longer at this table.")])
    if seat.out_since is None:
        return Screen([_("Welcome back.")])
    if table.under_way:
        return Screen([_("You're away: you'll pay blinds and fold. Press **Join** to come back.")])
    if table.contesting(seat.person.id):
        return Screen([_("You're sitting out after this hand. Press **Join** to come back.")])
    return Screen([_("You're sitting out. Press **Join** to come back.")])
