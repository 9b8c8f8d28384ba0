"""Advice for someone who has yet to make their first bet, or their first draw."""

from bot.language import _
from bot.poker.hand.betting import legal
from bot.poker.hand.state import Hand
from bot.views.games import WORDS


def for_drawing(hand: Hand) -> str:
    return _(WORDS[hand.rules.game_name].tip)


def for_betting(hand: Hand) -> str:
    if hand.needs_openers:
        return _("Tip: the first bet needs a pair of jacks or better. Without one, check.")
    options = legal(hand)
    if options.call and options.raises:
        return _("Tip: call to stay in, raise with a strong hand, or fold to give up.")
    if options.call:
        return _("Tip: call to stay in, or fold to give up.")
    return (
        _("Tip: checking is free. Put in more if you think your hand is best.")
        if options.raises
        else _("Tip: checking is free.")
    )
