"""The table's buttons. Each carries the moment that it shows, so a late or repeated press does nothing.

From the first deal on, a table always has the same number of rows, with `Join` and `Leave` in the last. So a second tap
on a bet cannot land on either.
"""

from discord import ButtonStyle, ui
from msgspec.structs import replace

from bot.language import _, number
from bot.poker.hand.betting import Options, legal
from bot.poker.hand.state import Hand, Phase
from bot.poker.people import is_computer
from bot.poker.table.computers import objection
from bot.poker.table.state import PublicTable
from bot.views import actions
from bot.views.screen import Button

Rows = list[list[Button]]


def join(table: PublicTable, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    """It is also the way back for the absent, and onto the waiting list. It is off if it would work for nobody."""
    useful = (table.tournament.has_room if table.tournament else not table.stopping) or not all(
        seat.present for seat in table.people
    )
    return Button(_("Join"), actions.Join(table.id), style, disabled=not useful)


def leave(table: PublicTable) -> Button:
    return Button(_("Leave"), actions.Leave(table.id))


def rebuy(table: PublicTable, user: int) -> Button:
    return Button(_("Rebuy"), actions.Rebuy(table.id, user), ButtonStyle.primary)


def my_cards(table: PublicTable) -> Button:
    return Button(_("My cards"), actions.OpenPanel(table.id, "mine"))


def lobby(table: PublicTable) -> Rows:
    return [[join(table, ButtonStyle.primary), _deal(table), leave(table)], _computer(table)]


def between_hands(table: PublicTable, hand: Hand) -> Rows:
    winner = table.seat(hand.may_show)
    show = Button(_("Show"), actions.Show(table.id, hand.number), disabled=not winner or winner.is_computer)
    deal = [_deal(table), *_computer(table)]
    seats = [
        my_cards(table),
        join(table, ButtonStyle.secondary if table.countdown else ButtonStyle.primary),
        leave(table),
    ]
    return [[show, *deal], seats] if table.rules.fixed else [[show], deal, seats]


def during(table: PublicTable, hand: Hand) -> Rows:
    if hand.phase is Phase.DRAW:
        first, second = [Button(_("Pick discards"), actions.OpenPanel(table.id, "pick"), ButtonStyle.primary)], []
    else:
        first, second = bets(table, hand)
    if not (second or table.rules.fixed):
        second = [replace(_other(table, hand), disabled=True)]
    if is_computer(hand.actor.id) and hand.phase is not Phase.DRAW:
        first, second = ([replace(button, disabled=True) for button in row] for row in (first, second))
    return [first, second, [my_cards(table), join(table), leave(table)]]


def _deal(table: PublicTable) -> Button:
    enough = table.can_deal
    style = ButtonStyle.success if enough else ButtonStyle.secondary
    return Button(_("Deal"), actions.Deal(table.id, table.number), style, disabled=not enough)


def _computer(table: PublicTable) -> list[Button]:
    alone = len(table.seats) == 1 and not (table.tournament or objection(table))
    return [Button(_("Add a computer player"), actions.AddComputer(table.id))] if alone else []


def _other(table: PublicTable, hand: Hand) -> Button:
    return Button(_("Other…"), actions.AskAmount(table.id, hand.number, len(hand.log)))


def bets(table: PublicTable, hand: Hand) -> Rows:
    """The plain choices of the player to act, and then any bigger bets."""

    def bet(label: str, move: object, style: ButtonStyle = ButtonStyle.success) -> Button:
        return Button(label, actions.Bet(table.id, hand.number, len(hand.log), str(move)), style)

    options = legal(hand)
    if options.call:
        call = bet(_("Call {chips}", chips=options.call), "call", ButtonStyle.primary)
        row = [bet(_("Fold"), "fold", ButtonStyle.danger), call]
    else:
        row = [bet(_("Check"), "check", ButtonStyle.primary)]
    if not options.raises:
        return [row, []]
    least, everything = options.raises[0], hand.actor.bet + hand.actor.stack
    sizes = {least: _raise_label(options, least)}
    if not hand.rules.fixed:
        # It is short, so that the second row fits a phone.
        sizes[options.pot] = _("{bet} (pot)", bet=sizes.get(options.pot) or options.pot)
        sizes[everything] = _("All-in {chips}", chips=everything)
    first, *bigger = [bet(label, to) for to, label in sorted(sizes.items()) if to in options.raises]
    return [[*row, first], [*bigger, _other(table, hand)] if len(options.raises) > 1 else bigger]


def _raise_label(options: Options, to: int) -> str:
    return _("Bet {chips}", chips=to) if options.opening else _("Raise to {chips}", chips=to)


def amount_box(options: Options, answer: actions.TypedAmount) -> ui.Modal:
    title = _("Bet how much?") if options.opening else _("Raise to how much?")
    box = ui.Modal(title=title, custom_id=actions.encode(answer))
    words = [word for word, to in ((_("half"), options.half_pot), (_("pot"), options.pot)) if to in options.raises]
    examples = ", ".join([number(options.raises[0]), *words, _("max")])
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="amount", placeholder=examples, max_length=40)
    span = _("Anything from {least} to {most}", least=options.raises[0], most=options.raises[-1])
    box.add_item(ui.Label(text=span, component=field))
    box.stop()  # Like a press, its answer is routed by its id.
    return box
