"""The table's buttons. Each carries the moment that it shows, so a late or repeated press does nothing."""

from discord import ButtonStyle

from bot.poker.betting import legal
from bot.poker.hand import Hand, Phase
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
    return [[join(table, ButtonStyle.secondary if table.countdown else ButtonStyle.primary), deal, leave(table)]]


def during(table: Public, hand: Hand) -> list[list[Button]]:
    seats = [Button("My cards", address("cards", table.id, "mine")), join(table), leave(table)]
    if hand.phase is Phase.DRAW:
        return [[Button("Pick discards", address("cards", table.id, "pick"), ButtonStyle.primary)], seats]
    return [_bets(table, hand), seats]


def _bets(table: Public, hand: Hand) -> list[Button]:
    def bet(label: str, move: object, style: ButtonStyle) -> Button:
        return Button(label, address("bet", table.id, hand.number, len(hand.log), move), style)

    options = legal(hand)
    if options.call:
        row = [
            bet("Fold", "fold", ButtonStyle.danger),
            bet(f"Call {options.call:,}", "call", ButtonStyle.primary),
        ]
    else:
        row = [bet("Check", "check", ButtonStyle.primary)]
    verb = "Bet" if options.opening else "Raise to"
    return row + [bet(f"{verb} {to:,}", to, ButtonStyle.success) for to in options.raises]
