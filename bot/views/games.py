"""Each game in words: its title, its names for hands, its advice, and its examples for `/help`."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.computer.odds import outcomes
from bot.language import N_, _
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import Game, GameName
from bot.poker.hand.ranking import Rank
from bot.poker.hand.state import Holding
from bot.views import hand_names, odds
from bot.views.art.canvas import BLUE_FELT, GREEN_FELT


class Words(Struct, frozen=True):
    title: str
    aim: str  # How a hand is won, in a line.
    details: str
    tip: str  # For the draw.
    examples: tuple[str, ...]  # Best first.
    name_hand: Callable[[Rank], str] = hand_names.high
    name_example: Callable[[Rank], str] = hand_names.category
    tell_odds: Callable[[Mapping[int, int], int], str] = odds.of_improving
    palette: bytes = GREEN_FELT


def _lowball(title: str, aim: str, details: str, tip: str, examples: tuple[str, ...]) -> Words:
    return Words(title, aim, details, tip, examples, hand_names.low, hand_names.low_example, odds.of_lows, BLUE_FELT)


WORDS: dict[GameName, Words] = {
    "high": Words(
        N_("Five Card Draw"),
        N_("The highest hand wins."),
        N_("Between hands of one kind, the higher cards win. An ace is high, or low in 5-4-3-2-A."),
        N_("Tip: keep any pairs or better and swap the rest. With a straight or flush, stand pat."),
        (
            "9h 8h 7h 6h 5h",
            "Qs Qh Qd Qc 4d",
            "8s 8h 8c Kd Kc",
            "Ad Jd 8d 5d 2d",
            "Tc 9d 8s 7h 6c",
            "7s 7d 7c Kh 2s",
            "Js Jh 4d 4c As",
            "Ts Th Ac 6d 3s",
            "Ah Qc 9s 6d 3h",
        ),
    ),
    "deuces-wild": Words(
        N_("Deuces wild"),
        N_("The highest hand wins, and each 2★ stands for any card."),
        N_("A hand with deuces ties an equal one without. A flush can't use one card twice, so it has only one ace."),
        N_("Tip: keep every deuce, and any pairs or better. It often takes three of a kind to win."),
        (
            "2s 2d Ks Kh Kc",
            "2c 9h 8h 7h 5h",
            "2h Qs Qd Qc 4d",
            "2s Kd Kc 8s 8h",
            "2c Ad Jd 8d 5d",
            "2h Tc 9d 7h 6c",
            "2s 7d 7c Kh 4s",
            "Js Jh 4d 4c As",
            "2d Tc 8h 6d 3s",
            "Ah Qc 9s 6d 3h",
        ),
    ),
    "ace-to-five": _lowball(
        N_("Ace-to-five lowball"),
        N_("The lowest hand wins, and 5-4-3-2-A is best."),
        N_("Compare the highest cards first. Aces are low, straights and flushes don't count, and pairs are bad."),
        N_("Tip: keep one each of ace to seven and swap the rest. With a nine low or better, stand pat."),
        (
            "5h 4c 3d 2s Ah",
            "6d 4d 3d 2d Ad",
            "7s 6h 5d 4c 3s",
            "8c 5h 3s 2d Ac",
            "8d 7s 4h 2c As",
            "Kc Qd Js Th 9c",
            "As Ah 4c 3d 2h",
        ),
    ),
    "deuce-to-seven": _lowball(
        N_("Deuce-to-seven lowball"),
        N_("The lowest hand wins, and 7-5-4-3-2 is best."),
        N_("Compare the highest cards first. Aces are high, and pairs, straights and flushes are all bad."),
        N_("Tip: keep one each of two to eight, avoiding straights. With a nine low or better, stand pat."),
        (
            "7h 5c 4d 3s 2h",
            "8d 6c 4h 3s 2d",
            "8s 7h 4d 3c 2s",
            "Kc Qd Js Th 8c",
            "Ac 5d 4s 3h 2c",
            "2s 2h 5c 4d 3h",
            "6d 5s 4h 3c 2d",
            "7c 5c 4c 3c 2c",
        ),
    ),
}


def title(game: Game) -> str:
    return _(WORDS[game.name].title)


def describe(cards: Cards, game: Game) -> str:
    return WORDS[game.name].name_hand(game.rank(cards))


def odds_of(kept: Cards, holding: Holding, game: Game) -> str:
    """What a draw to `kept` can become."""
    counts = outcomes(game, kept, holding.cards + holding.thrown)
    return WORDS[game.name].tell_odds(counts, game.rank(holding.cards)[0])
