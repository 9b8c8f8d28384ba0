"""Which moves cost so much that the player is asked first, and what they are told."""

import zlib

from bot.language import Sentence
from bot.poker.hand.moves import Move
from bot.poker.table.moves import Close
from bot.poker.table.state import Table


class Unconfirmed(Exception):
    """The move is legal, but has not been made. `warning` says what it would do."""

    def __init__(self, table: int, move: Move, *warning: Sentence) -> None:
        self.table, self.move, self.warning = table, move, warning

    @property
    def key(self) -> int:
        """Confirms this warning alone. If the cost has changed by then, they are asked again."""
        return zlib.crc32(repr([(sentence.template, sentence.values) for sentence in self.warning]).encode())


def expect_confirmed(game: int, move: Move, warning: list[Sentence], key: int | None) -> None:
    """Raise `Unconfirmed` if there is a warning, unless `key` answers it."""
    if warning and (question := Unconfirmed(game, move, *warning)).key != key:
        raise question


def warning(table: Table, move: Move) -> list[Sentence]:
    if not (isinstance(move, Close) and table.live):
        return []
    return [*void_warning(table), *[Sentence("Everyone's chips go back to their wallets.")] * (not table.practice)]


def void_warning(table: Table) -> list[Sentence]:
    return [Sentence("Hand #{hand} will be void.", hand=str(table.number))] if table.live else []
