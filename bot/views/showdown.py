"""The showdown as a picture. The table's result already says it all in text."""

from bot.language import _
from bot.poker.hand.cards import spell
from bot.poker.table.state import PublicTable
from bot.views import story
from bot.views.art import showdown as art
from bot.views.hand_names import describe
from bot.views.screen import Picture, Screen
from bot.views.text import hand_number


def showdown(table: PublicTable) -> Screen | None:
    hand = table.hand
    if hand is None or len(hand.shown) < 2:
        return None
    names = {player.id: player.name or _("Deleted player") for player in hand.players}
    rows = tuple(
        art.Row(names[shown.player], shown.cards, describe(shown.cards), story.share(hand.pots, shown.player))
        for shown in hand.shown
    )
    told = [f"{' '.join(filter(None, [row.name, row.won]))}: {spell(row.cards)}." for row in rows]
    return Screen([], picture=Picture(art.showdown, (rows,), " ".join([f"{hand_number(hand.number)}.", *told])))
