"""The table's buttons. Each carries the moment that it shows, so a late or repeated press does nothing."""

from discord import ButtonStyle, ui

from bot.poker.betting import Options, legal, span
from bot.poker.computers import objection
from bot.poker.hand import Hand, Phase
from bot.poker.moves import is_computer
from bot.poker.table import Public
from bot.views.screen import Button, address


def join(table: Public, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button("Join", address("join", table.id), style)


def leave(table: Public) -> Button:
    return Button("Leave", address("leave", table.id))


def between_hands(table: Public) -> list[list[Button]]:
    enough = len(table.ready) > 1
    deal = Button(
        "Deal",
        address("deal", table.id, table.number),
        ButtonStyle.success if enough else ButtonStyle.secondary,
    )
    seats = [join(table, ButtonStyle.secondary if table.countdown else ButtonStyle.primary), deal, leave(table)]
    if table.hand and (winner := table.seat(table.hand.may_show)) and not winner.person.level:
        seats.append(Button("Show", address("show", table.id, table.number)))
    alone = len(table.seats) == 1 and not objection(table)
    return [seats, [Button("Add a computer player", address("computer", table.id))] * alone]


def during(table: Public, hand: Hand) -> list[list[Button]]:
    seats = [Button("My cards", address("cards", table.id, "mine")), join(table), leave(table)]
    if hand.phase is Phase.DRAW:
        return [[Button("Pick discards", address("cards", table.id, "pick"), ButtonStyle.primary)], seats]
    return [seats] if is_computer(hand.actor.id) else [*_bets(table, hand), seats]


def _bets(table: Public, hand: Hand) -> list[list[Button]]:
    moment = table.id, hand.number, len(hand.log)

    def bet(label: str, move: object, style: ButtonStyle = ButtonStyle.success) -> Button:
        return Button(label, address("bet", *moment, move), style)

    options = legal(hand)
    if options.call:
        row = [bet("Fold", "fold", ButtonStyle.danger), bet(f"Call {options.call:,}", "call", ButtonStyle.primary)]
    else:
        row = [bet("Check", "check", ButtonStyle.primary)]
    if not options.raises:
        return [row]
    verb, least, everything = _verb(options), options.raises[0], hand.actor.bet + hand.actor.stack
    sizes = {least: f"{verb} {least:,}"}
    if not hand.rules.fixed:
        sizes |= {options.pot: f"{verb} {options.pot:,} (pot)", everything: f"All-in {everything:,}"}
    first, *bigger = [bet(label, to) for to, label in sorted(sizes.items()) if to in options.raises]
    if len(options.raises) > 1:
        bigger.append(Button("Other…", address("ask", *moment)))
    return [[*row, first], bigger]


def amount_box(options: Options, *moment: object) -> ui.Modal:
    box = ui.Modal(title=f"{_verb(options)} how much?", custom_id=address("amount", *moment))
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="amount", placeholder="150, 1.5k, half, pot, all in", max_length=40
    )
    box.add_item(ui.Label(text=span(options.raises).capitalize(), component=field))
    box.stop()  # Like a press, its answer is routed by address.
    return box


def _verb(options: Options) -> str:
    return "Bet" if options.opening else "Raise to"
