"""Simple ways to play, such as "raise, stand pat and bet". A recipe is a number from 0 to 1 for each of `PARTS`."""

from typing import Any

import numpy as np

from bot.computer.choices import NATURAL
from bot.computer.facts import FOLDED, Facts, price
from training.compiled import Array, inlined

PARTS = {
    "limps": "limps with the best {share}",
    "opens": "opens with the best {share}",
    "open_bluffs": "and {chance} of the rest",
    "open_size": "for {size}",
    "calls": "calls a raise with the best {share}",
    "calls_big": "a big one with the best {share}",
    "reraises": "raises again with the best {share}",
    "reraise_bluffs": "and {chance} of the rest",
    "reraise_size": "for {size}",
    "weak": "takes the worst {chance} for weak",
    "pats": "stands pat with {chance} of those",
    "draws_one": "draws one with {chance} of the others",
    "bets": "later bets the best {share}",
    "bet_size": "for {size}",
    "disguised_bluffs": "bluffs {chance} after drawing one or none",
    "bluffs": "and {chance} otherwise",
    "bluff_size": "for {size}",
    "late_calls": "calls with the best {share}",
    "late_calls_big": "a big bet with the best {share}",
    "raises": "raises with the best {share}",
    "raise_bluffs": "and {chance} of the rest",
    "raise_size": "for {size}",
    "stubborn": "stops bluffing after {raises} raises",
    "mask": "first plays as {mask}",
    "mask_hands": "for {hands} hands",
    "true_hands": "in turn with {hands} of its own",
}
Recipe = Any  # A record of `RECIPE`.
RECIPE = np.dtype([(part, "f8") for part in PARTS])


def recipe(**parts: float) -> Array:
    return np.array([parts.get(part, 0.0) for part in PARTS])


_CALLS = dict.fromkeys(("limps", "calls", "calls_big", "late_calls", "late_calls_big"), 1.0)
_RAISES = dict.fromkeys(("opens", "reraises", "bets", "raises"), 1.0)
STYLES = {
    "always-call": recipe(**_CALLS),
    "always-raise": recipe(**_CALLS, **_RAISES),
    "always-all-in": recipe(**_CALLS, **_RAISES, **{part: 1 for part in PARTS if part.endswith("size")}),
}
# Raise, stand pat with anything and bet, and give up to a raise without a good hand.
PAT_BLUFFS = [
    recipe(opens=1, weak=0.8, pats=pats, bets=0.4, disguised_bluffs=1, bluffs=1, calls=calls, calls_big=0.2)
    + recipe(reraises=0.2, late_calls=0.4, late_calls_big=0.2, raises=0.15, reraise_bluffs=rebluffs, stubborn=0.6)
    + recipe(**{part: size for part in PARTS if part.endswith("size")})
    for pats, calls, rebluffs in ((1, 1, 0), (1, 0.4, 1), (0, 0.5, 0))
    for size in (0, 0.46, 0.6, 1)
]


@inlined
def _share(part: float) -> float:
    return part * part


@inlined
def _pots(part: float) -> float:
    return float(0.02 * 5000**part)


@inlined
def _raises(part: float) -> int:
    return int(1 / (1.01 - part))


@inlined
def _hands(part: float) -> int:
    return int(4 * 50**part)


@inlined
def _mask(part: float) -> int:
    """Which of `STYLES` it puts on to mislead a player who adapts. Half of all recipes have none, which is below 0."""
    return int(np.floor(5.99 * part)) - 3


@inlined
def worn(recipe: Recipe, hand: int) -> int:
    """Which of `STYLES` it plays this hand of a sitting in, if any."""
    masked = _hands(recipe.mask_hands)
    return _mask(recipe.mask) if hand % (masked + _hands(recipe.true_hands)) < masked else -1


@inlined
def draw(recipe: Recipe, top: float, luck: float) -> int:
    """`top` is the share of hands that are better."""
    if 1 - top >= recipe.weak:
        return NATURAL
    return 0 if luck < recipe.pats else 1 if luck < recipe.pats + (1 - recipe.pats) * recipe.draws_one else NATURAL


@inlined
def bet(recipe: Recipe, facts: Facts, top: float, luck: float, least: int, most: int) -> int:
    """As `choices.amount`."""
    big = price(facts) > 0.36 or facts.call > 12 * facts.stakes
    if facts.round == 0 and facts.raises == 0:
        stays, value, bluffs, size = recipe.limps, recipe.opens, recipe.open_bluffs, recipe.open_size
    elif facts.round == 0:
        stays = recipe.calls_big if big else recipe.calls
        value, bluffs, size = recipe.reraises, recipe.reraise_bluffs, recipe.reraise_size
    elif facts.raises == 0:
        stays, value = 1.0, recipe.bets
        bluffs = recipe.disguised_bluffs if facts.drew[facts.turn] <= 1 else recipe.bluffs
        bluffs *= 1 - top < recipe.weak
        size = recipe.bet_size if top <= _share(value) else recipe.bluff_size
    else:
        stays = recipe.late_calls_big if big or facts.raises > 1 else recipe.late_calls
        value, bluffs, size = recipe.raises, recipe.raise_bluffs, recipe.raise_size
    if most and (top <= _share(value) or (luck < bluffs and facts.raises <= _raises(recipe.stubborn))):
        return min(most, max(least, facts.high + int(_pots(size) * (facts.prize + facts.call))))
    calls = not facts.call or top <= _share(max(stays, value)) or price(facts) < 0.05
    return facts.bet[facts.turn] + facts.call if calls else FOLDED


def in_words(recipe: Array) -> str:
    parts = dict(zip(PARTS, recipe.tolist(), strict=True))
    mask = _mask(parts["mask"])
    return ", ".join(
        PARTS[name].format(
            share=f"{_share(part):.0%}",
            chance=f"{part:.0%}",
            size=f"{_pots(part):.2g} pots",
            raises=_raises(part),
            hands=_hands(part),
            mask=list(STYLES)[mask],
        )
        for name, part in list(parts.items())[: None if mask >= 0 else -3]
    )
