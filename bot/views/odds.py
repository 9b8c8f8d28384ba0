"""What a draw can become, in one line."""

from bot.computer.odds import outcomes
from bot.poker.cards import Cards
from bot.poker.ranking import Category, rank

NAMED = 2


def odds(held: Cards, kept: Cards) -> str:
    counts, (now, _) = outcomes(held, kept), rank(held)
    total = sum(counts.values())
    better = [(_name(category), ways) for category, ways in sorted(counts.items()) if category > now and ways]
    if not better:
        return "This draw can't make a better kind of hand."
    if len(better) > NAMED + 1:
        better[NAMED:] = [("better", sum(ways for _, ways in better[NAMED:]))]
    parts = ", ".join(f"{name} {_percent(ways / total)}" for name, ways in better)
    return f"Improves {_percent(sum(ways for _, ways in better) / total)}: {parts}"


def _name(category: Category) -> str:
    return category.name.replace("_", " ").lower()


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.005 else "under 1%"
