"""What a host chooses when opening a table."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.poker.hand.cards import Cards
from bot.poker.hand.games import GAMES, Game, GameName
from bot.poker.refusal import Refusal

Betting = Literal["fixed-limit", "pot-limit", "no-limit"]

IDLE_SECONDS = 30 * 60
SLOW_SECONDS = 10 * 60
LEAST_STAKES = 2
LEAST_BUY_IN = 5  # Times the stakes.


class Rules(Struct, frozen=True):
    stakes: int = 10  # The big blind, and the small bet.
    ante: int = 0  # With an ante there are no blinds.
    seats: int = 8
    most_drawn: int = 5
    last_card: bool = True
    clock: int = 45
    betting: Betting = "fixed-limit"
    openers: bool = False  # Jacks or better.
    odds: bool = True  # The picker shows what a draw can become.
    game_name: GameName = field(default="high", name="game")
    draws: int = 1
    four_to_an_ace: bool = False  # One more than `most_drawn`, for a player who keeps an ace or a wild card.

    def __post_init__(self) -> None:
        if self.ante > self.stakes:
            raise Refusal("The ante can't be more than the stakes. Choose 1 to {stakes}.", stakes=self.stakes)
        if self.openers and not self.game.takes_openers:
            raise Refusal("Jacks or better needs the usual ranking of hands. Choose game:high, or openers:any.")
        if self.four_to_an_ace and not self.game.ace_is_best:
            raise Refusal("The ace is the worst card in that game, so it earns no fourth. Choose draw:five or three.")

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    def with_ante_for_openers(self) -> "Rules":
        """Jacks or better is an ante game."""
        return replace(self, ante=max(1, self.stakes // 5)) if self.openers and not self.ante else self

    def allows_keeping(self, kept: Cards) -> bool:
        """Whether a player may throw away all of their other cards."""
        if self.four_to_an_ace and len(kept) == 1:
            return kept[0][0] == "A" or self.game.is_wild(kept[0])
        return 5 - len(kept) <= self.most_drawn

    @property
    def fixed(self) -> bool:
        return self.betting == "fixed-limit"

    @property
    def small_blind(self) -> int:
        return self.stakes // 2

    @property
    def least_buy_in(self) -> int:
        return LEAST_BUY_IN * self.stakes

    @property
    def buy_in(self) -> int:
        return (40 if self.fixed else 100) * self.stakes

    @property
    def most_buy_in(self) -> int:
        return 200 * self.stakes

    @property
    def slow(self) -> bool:
        """Turns are so long that people go away between them."""
        return self.clock >= SLOW_SECONDS

    @property
    def idle(self) -> int:
        return max(IDLE_SECONDS, 3 * self.clock)
