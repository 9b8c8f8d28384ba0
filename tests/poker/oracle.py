"""Random hands, and PokerKit set up to play them.

PokerKit 0.7.7 departs from our rules in a few places, so these hands have no short big blind, no all-in
for less than a full bet or raise, no short blind at all in pot limit, and no reshuffle. The rules' own tests
cover those.
"""

from dataclasses import dataclass

from pokerkit import (
    Automation,
    BettingStructure,
    Card,
    Deck,
    Mode,
    Opening,
    RegularLowHand,
    StandardHighHand,
    StandardLowHand,
    State,
    Street,
)

from bot.poker.hand.cards import DECK
from bot.poker.hand.moves import Call, Check, Draw, Fold, Raise
from bot.poker.hand.play import deal
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Player

AUTOMATIONS = tuple(automation for automation in Automation if automation is not Automation.HOLE_DEALING)
STRUCTURES = {
    "fixed-limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}
HANDS = {"high": StandardHighHand, "ace-to-five": RegularLowHand, "deuce-to-seven": StandardLowHand}
CARDS = {card: next(Card.parse(card)) for card in DECK}


@dataclass(frozen=True)
class Setup:
    """A hand before the deal. Both engines count players from 0, clockwise from the button's left."""

    rules: Rules
    stacks: list[int]
    blinds: list[int]
    deck: tuple[str, ...]


def random_setup(random, betting="fixed-limit", draws=1):
    game = "high" if draws == 1 else random.choice(list(HANDS))
    count, stakes = random.randint(2, 8), random.choice([2, 5, 10, 25, 1000])
    ante = random.choice([0, random.randint(1, stakes)])
    depths = [2, 6, 15, 60] if betting == "fixed-limit" else [2, 15, 100, 200]
    stacks = [random.randint(1, stakes * random.choice(depths)) for _ in range(count)]
    blinds = [0] * count
    if not ante:
        small, big = (1, 0) if count == 2 else (0, 1)
        blinds[small], blinds[big] = stakes // 2, stakes
        stacks[big] = max(stacks[big], stakes)
        if betting == "pot-limit":
            stacks[small] = max(stacks[small], stakes // 2)
    return Setup(
        Rules(stakes, ante, betting=betting, game_name=game, draws=draws),
        stacks,
        blinds,
        tuple(random.sample(DECK, 52)),
    )


def our_hand(setup):
    players = [Player(at, at + 1, f"Player {at}", stack, stack) for at, stack in enumerate(setup.stacks)]
    return deal(1, setup.rules, players, setup.blinds, setup.deck)


class Oracle:
    """One hand in PokerKit, played with our moves."""

    def __init__(self, setup):
        stakes, count = setup.rules.stakes, len(setup.stacks)
        cap = 4 if setup.rules.ante else 3  # PokerKit does not count the big blind as a bet.
        bets = {1: [2], 2: [1, 2], 3: [1, 2, 2]}[setup.rules.draws]
        limits = [(stakes, cap), *((bet * stakes, 4) for bet in bets)]
        first, *later = limits if setup.rules.fixed else [(stakes, None)] * len(limits)
        streets = (
            Street(False, (False,) * 5, 0, False, Opening.POSITION, *first),
            *(Street(False, (), 0, True, Opening.POSITION, *limit) for limit in later),
        )
        self.state = State(
            AUTOMATIONS,
            Deck.STANDARD,
            (HANDS[setup.rules.game_name],),
            streets,
            STRUCTURES[setup.rules.betting],
            ante_trimming_status=True,
            raw_antes=setup.rules.ante,
            raw_blinds_or_straddles=setup.blinds[::-1] if count == 2 else setup.blinds,
            bring_in=0,
            raw_starting_stacks=setup.stacks,
            player_count=count,
            mode=Mode.CASH_GAME,
        )
        self.deck = [CARDS[card] for card in setup.deck]
        self._run_on()

    @property
    def drawing(self):
        return self.state.stand_patter_or_discarder_index is not None

    @property
    def actor(self):
        """None once the hand is over."""
        return self.state.stand_patter_or_discarder_index if self.drawing else self.state.actor_index

    @property
    def call(self):
        return self.state.checking_or_calling_amount

    @property
    def raises(self):
        least = self.state.min_completion_betting_or_raising_to_amount
        return range(least, self.state.max_completion_betting_or_raising_to_amount + 1) if least else range(0)

    def random_move(self, random):
        state = self.state
        if self.drawing:
            most = min(5, len(self.deck) - sum(map(len, state.hole_dealing_statuses)))
            return Draw(tuple(map(repr, random.sample(state.hole_cards[self.actor], random.randint(0, most)))))
        step = max(state.street.min_completion_betting_or_raising_amount, state.completion_betting_or_raising_amount)
        moves = [Fold(), Call(), Call(), Call()] if self.call else [Check(), Check()]
        if self.raises and self.raises[0] >= max(state.bets) + step:
            raises = self.raises
            sizes = [raises[0], raises[-1], random.choice(raises), random.choice(raises[: 2 * step])]
            moves += [Raise(random.choice(sizes))] * 2
        return random.choice(moves)

    def play(self, move):
        match move:
            case Fold():
                self.state.fold()
            case Check() | Call():
                self.state.check_or_call()
            case Raise(to):
                self.state.complete_bet_or_raise_to(to)
            case Draw(discards):
                self.state.stand_pat_or_discard([CARDS[card] for card in discards])
        self._run_on()

    def _run_on(self):
        """Deal what is owed. Then make the check that PokerKit asks for with nobody left to bet against."""
        state = self.state
        if any(state.hole_dealing_statuses) and not self.drawing:
            for player, count in enumerate([len(owed) for owed in state.hole_dealing_statuses]):
                if count:
                    state.deal_hole(self.deck[:count], player)
                    del self.deck[:count]
        able = sum(bool(live and stack) for live, stack in zip(state.statuses, state.stacks, strict=True))
        if able == 1 and self.call == 0:
            state.check_or_call()
