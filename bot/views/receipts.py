"""Answers to commands about a seat. Each reads what really happened from the change."""

from bot.language import _, ngettext
from bot.poker.hand.moves import Move
from bot.poker.table.moves import ChangeRules, Join, Kick, Leave, Rebuy, SitOut
from bot.poker.table.state import public
from bot.poker.table.transition import Change
from bot.poker.tournament.transition import TournamentChange
from bot.views import rules
from bot.views.screen import Screen
from bot.views.table import how_cards_come
from bot.views.text import lines, player_name


def _moved(change: Change | TournamentChange, player: int | None, reason: str) -> int:
    return sum(each.chips for each in change.transfers if (each.player, each.reason) == (player, reason))


def _top_up(change: Change | TournamentChange, player: int | None) -> str | None:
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
    """Only where the table does not say it all: they must wait, were given chips, had too few, or came late."""
    table = change.table
    player = table.player_of(user)
    if waiter := table.waiter(player):
        place = table.waiting.index(waiter) + 1
        return Screen(
            [
                _(
                    "The table is full, so you're number {place} on its waiting list. I'll ping you for a seat.",
                    place=place,
                )
            ]
        )
    bought, short = _moved(change, player, "buy-in"), None
    if asked_for is None and 0 < bought < table.rules.buy_in:
        short = _("You bought in for {chips}, which was all that your wallet had.", chips=bought)
    newcomer = table.hand and not change.before.seat(player)  # The lobby, which says so, has gone.
    text = lines(_top_up(change, player), short, how_cards_come() if newcomer else None)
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
    if seat and (seat.kicked or table.stopping):
        text = _("You'll leave after this hand.")
    elif seat:
        text = _("You'll leave after this hand. To stay, press **Join**.")
    elif not change.before.seat_of(user):
        text = _("You're off the waiting list.")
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
    if table.contesting(seat.person.id):
        return Screen([_("You're sitting out after this hand. Press **Join** to come back.")])
    return Screen([_("You're sitting out. Press **Join** to come back.")])


def tournament_receipt(change: TournamentChange, move: Move, user: int) -> Screen | None:
    player, text = change.before.player_of(user) or change.tournament.player_of(user), None
    match move:
        case Join():
            text = lines(_top_up(change, player), _entered(change, player))
        case Leave() if not change.before.started:
            chips = _moved(change, player, "cash-out")
            text = (
                _("You left, and your entry of {chips} is back in your wallet.", chips=chips)
                if chips
                else _("You left.")
            )
        case Leave() | SitOut():
            text = _went_away(change, player)
        case Kick():
            text = _removed(change, move)
    return Screen([text]) if text else None


def _entered(change: TournamentChange, player: int | None) -> str | None:
    tournament, table = change.tournament, change.floor.table_of(player)
    if change.before.entrant(player):
        return (
            _("Welcome back. Your table is in {channel}.", channel=f"<#{table.channel}>")
            if table and tournament.in_threads
            else None
        )
    if table is None:
        return None
    if table.needs_thread:
        return lines(_("You're in. I'm making your table's thread, and will ping you there."), how_cards_come())
    return lines(_("You're in from the next hand in {channel}.", channel=f"<#{table.channel}>"), how_cards_come())


def _went_away(change: TournamentChange, player: int | None) -> str:
    floor = change.floor
    seat = next((seat for seat in floor.seats if seat.person.id == player), None)
    if floor.tournament.closed:
        return _("The tournament is over.")
    if seat is None:
        return _("You're out of the tournament.")
    if seat.kicked:
        return _("A moderator has removed you from the tournament.")
    if seat.present:
        return _("Welcome back.")
    if floor.tournament.practice and all(each.leaving or each.is_computer for each in floor.seats):
        return _("The tournament ends after this hand, unless you press **Join** first.")
    return _("You're away: you'll pay blinds and fold. Press **Join** to come back.")


def _removed(change: TournamentChange, kick: Kick) -> str:
    player, name = change.before.player_of(kick.user), player_name(kick.name)
    if change.floor.table_of(player):
        return _("{name} was removed from this tournament, and will be blinded off.", name=name)
    if change.before.entrant(player):
        return _("{name} was removed from this tournament.", name=name)
    return _("{name} can't enter this tournament any more.", name=name)
