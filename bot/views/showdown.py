"""The showdown as a picture. The table's result already says it all in text."""

from bot.poker.cards import spell
from bot.poker.table import Public
from bot.views.art import showdown as art
from bot.views.screen import Picture, Screen


def showdown(table: Public) -> Screen | None:
    hand = table.hand
    if hand is None or len(hand.shown) < 2:
        return None
    names = {player.id: player.name for player in hand.players}
    rows = tuple(art.Row(names[shown.player], shown.cards, shown.name, hand.won(shown.player)) for shown in hand.shown)
    told = [f"{row.name}{' wins' * bool(row.won)}: {spell(row.cards)}." for row in rows]
    return Screen([], picture=Picture(art.showdown, (rows,), " ".join([f"Hand #{hand.number}.", *told])))
