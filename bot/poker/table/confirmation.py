"""Which moves cost so much that the player is asked first, and what they are told."""

import zlib

from bot.language import Sentence
from bot.poker.hand.moves import Move
from bot.poker.table.moves import Close, Leave, SitOut, Stop
from bot.poker.table.transition import Change


class Unconfirmed(Exception):
    """The move is legal, but has not been made. `warning` says what it would do."""

    def __init__(self, table: int, move: Move, *warning: Sentence) -> None:
        self.table, self.move, self.warning = table, move, warning

    @property
    def key(self) -> int:
        """Confirms this warning alone. If the cost has changed by then, they are asked again."""
        return zlib.crc32(repr([(sentence.template, sentence.values) for sentence in self.warning]).encode())


def expect_confirmed(change: Change, player: int | None, move: Move, key: int | None) -> None:
    """Raise `Unconfirmed` if `move` gives up a live hand or a tournament, unless `key` answers its warning."""
    if (warning := _warning(change, player, move)) and (
        question := Unconfirmed(change.before.id, move, *warning)
    ).key != key:
        raise question


def _warning(change: Change, player: int | None, move: Move) -> list[Sentence]:
    table = change.before
    match move:
        case Leave() | SitOut() if table.under_way:
            return _going_away(change, player, move)
        case Stop() if table.under_way and table.live:
            return [
                Sentence("This ends the tournament after this hand. Unless that hand decides it, nobody wins it."),
                Sentence("Each player left gets the next prize due, and the rest is shared by stack."),
            ]
        case Stop() | Close() if table.under_way:
            return [*_void(change), Sentence("This ends the tournament now, with no winner."), *_prizes(change)]
        case Close() if table.live and table.practice:
            return _void(change)
        case Close() if table.live:
            return [*_void(change), Sentence("Everyone's chips go back to their wallets.")]
    return []


def _going_away(change: Change, player: int | None, move: Leave | SitOut) -> list[Sentence]:
    table, seat = change.before, change.before.seat(player)
    assert seat is not None
    warning = []
    if seat.present and table.contesting(seat.person.id):
        warning.append(
            Sentence("You're in hand #{hand}, and I'd play it for you, folding to any bet.", hand=str(table.number))
        )
    if isinstance(move, Leave):
        others = [other for other in table.people if other is not seat]
        if table.practice and all(other.leaving for other in others):
            warning.append(Sentence("No person would be left, so this ends the tournament."))
        elif seat.present:
            warning.append(Sentence("While you're away you pay the blinds, and your entry isn't refunded."))
    return warning


def _void(change: Change) -> list[Sentence]:
    return [Sentence("Hand #{hand} will be void.", hand=str(change.before.number))] if change.before.live else []


def _prizes(change: Change) -> list[Sentence]:
    assert change.table.tournament is not None
    paid = [finish for finish in change.table.tournament.standings if finish.prize]
    return [Sentence("{name} gets {prize}.", name=finish.person.name, prize=finish.prize) for finish in paid]
