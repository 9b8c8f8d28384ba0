"""What a draw can become, in one line. `counts` has the ways to make each kind of hand, and `now` is the kind held."""

from collections.abc import Mapping

from bot.language import _
from bot.poker.hand.ranking import POOR_LOW
from bot.views.hand_names import category, low_kind

NAMED = 3
RARE = 0.005


def of_improving(counts: Mapping[int, int], now: int) -> str:
    total = sum(counts.values())
    better = [(category((kind, ())), ways) for kind, ways in sorted(counts.items()) if kind > now]
    if not better:
        return _("This draw can't make a better kind of hand.")
    if len(better) > NAMED:
        better[NAMED - 1 :] = [(_("better"), sum(ways for _name, ways in better[NAMED - 1 :]))]
    parts = ", ".join(f"{name} {percent(ways / total)}" for name, ways in better)
    return _("Improves {chance}: {parts}", chance=percent(sum(ways for _name, ways in better) / total), parts=parts)


def of_lows(counts: Mapping[int, int], _now: int) -> str:
    """The best lows that are at all likely, each with any that beat it."""
    total, ways, parts = sum(counts.values()), 0, []
    for kind in sorted(counts.keys() - {POOR_LOW}, reverse=True):
        name = _("{low} or better", low=low_kind(kind)) if ways else low_kind(kind)
        ways += counts[kind]
        if ways / total >= RARE:
            parts.append(f"{name} {percent(ways / total)}")
    return _("Makes {parts}", parts=", ".join(parts[:NAMED])) if parts else _("This draw can only make a poor low.")


def percent(chance: float) -> str:
    return _("{percent}%", percent=round(100 * chance)) if chance >= RARE else _("under 1%")
