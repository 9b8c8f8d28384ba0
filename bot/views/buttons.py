"""The table's buttons. Each carries the moment that it shows, so a late or repeated press does nothing."""

from discord import ButtonStyle, ui

from bot.language import _, number
from bot.poker.hand.betting import Options, legal
from bot.poker.hand.state import Hand, Phase
from bot.poker.people import is_computer
from bot.poker.table.computers import objection
from bot.poker.table.state import PublicTable
from bot.views import actions
from bot.views.screen import Button


def join(table: PublicTable, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    """It also brings back a player who is away. It is off when it would work for nobody."""
    useful = table.has_room or not all(seat.present for seat in table.people)
    return Button(_("Join"), actions.Join(table.id), style, disabled=not useful)


def leave(table: PublicTable) -> Button:
    return Button(_("Leave"), actions.Leave(table.id))


def between_hands(table: PublicTable) -> list[list[Button]]:
    enough = len(table.ready) > 1
    style = ButtonStyle.success if enough else ButtonStyle.secondary
    deal = Button(_("Deal"), actions.Deal(table.id, table.number), style, disabled=not enough)
    seats = [join(table, ButtonStyle.secondary if table.countdown else ButtonStyle.primary), deal, leave(table)]
    if table.hand and (winner := table.seat(table.hand.may_show)) and not winner.is_computer:
        seats.append(Button(_("Show"), actions.Show(table.id, table.number)))
    alone = len(table.seats) == 1 and not objection(table)
    return [seats, [Button(_("Add a computer player"), actions.AddComputer(table.id))] * alone]


def during(table: PublicTable, hand: Hand) -> list[list[Button]]:
    seats = [Button(_("My cards"), actions.OpenPanel(table.id, "mine")), join(table), leave(table)]
    if hand.phase is Phase.DRAW:
        return [[Button(_("Pick discards"), actions.OpenPanel(table.id, "pick"), ButtonStyle.primary)], seats]
    return [seats] if is_computer(hand.actor.id) else [*_bets(table, hand), seats]


def _bets(table: PublicTable, hand: Hand) -> list[list[Button]]:
    moment = table.id, hand.number, len(hand.log)

    def bet(label: str, move: object, style: ButtonStyle = ButtonStyle.success) -> Button:
        return Button(label, actions.Bet(*moment, str(move)), style)

    options = legal(hand)
    if options.call:
        call = bet(_("Call {chips}", chips=options.call), "call", ButtonStyle.primary)
        row = [bet(_("Fold"), "fold", ButtonStyle.danger), call]
    else:
        row = [bet(_("Check"), "check", ButtonStyle.primary)]
    if not options.raises:
        return [row]
    least, everything = options.raises[0], hand.actor.bet + hand.actor.stack
    sizes = {least: _raise_label(options, least)}
    if not hand.rules.fixed:
        sizes[options.pot] = _("{bet} (pot)", bet=_raise_label(options, options.pot))
        sizes[everything] = _("All-in {chips}", chips=everything)
    first, *bigger = [bet(label, to) for to, label in sorted(sizes.items()) if to in options.raises]
    if len(options.raises) > 1:
        bigger.append(Button(_("Other…"), actions.AskAmount(*moment)))
    return [[*row, first], bigger]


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
