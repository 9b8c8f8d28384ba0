"""What a draw can become, in one line."""

from bot.computer.odds import outcomes
from bot.language import _
from bot.poker.hand.cards import Cards
from bot.poker.hand.ranking import Category, making, rank
from bot.views.hand_names import category_name, describe

NAMED = 2


def odds(held: Cards, kept: Cards) -> str:
    counts, now = outcomes(held, kept), rank(held)[0]
    total = sum(counts.values())
    better = [(category_name(category), ways) for category, ways in sorted(counts.items()) if category > now and ways]
    if not better:
        return _("This draw can't make a better kind of hand.")
    if len(better) > NAMED + 1:
        better[NAMED:] = [(_("better"), sum(ways for _name, ways in better[NAMED:]))]
    parts = ", ".join(f"{name} {_percent(ways / total)}" for name, ways in better)
    return _("Improves {chance}: {parts}", chance=_percent(sum(ways for _name, ways in better) / total), parts=parts)


def breaks_up(held: Cards, kept: Cards) -> str | None:
    """A warning, as the odds count only better kinds of hand and not worse ones."""
    if rank(held)[0] is Category.HIGH_CARD or set(making(held)) <= set(kept):
        return None
    return _("⚠️ This breaks up {hand}.", hand=describe(held))


def _percent(chance: float) -> str:
    return _("{percent}%", percent=round(100 * chance)) if chance >= 0.005 else _("under 1%")
