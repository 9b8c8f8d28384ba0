"""What the expert would do in a person's place. It knows only what they could see, and nothing of anyone's habits."""

from collections import defaultdict

from msgspec import Struct

from bot.computer import strategy
from bot.computer.choices import NATURAL, amount
from bot.computer.facts import price, stage
from bot.computer.ranges import chance_of_winning
from bot.computer.replay import facts_of
from bot.computer.sense import sensible
from bot.computer.skills import as_move, discards, limits
from bot.poker.hand.moves import Bet, Call, Draw, Fold, Raise
from bot.poker.hand.play import can_open
from bot.poker.hand.state import Hand, Holding

CLOSE = 0.07  # A chance and a price that are nearer than this decide nothing.
OFTEN = 0.2  # A second choice is worth a mention from here.


class BetAdvice(Struct, frozen=True):
    hand: Hand
    move: Bet
    other: Bet | None  # What it does instead, if that is often.
    dealt_as_good: float | None  # Until someone has raised before the draw: the share of hands.
    chance: float  # Of winning a showdown against the `rivals` who have matched the bet.
    rivals: int
    price: float
    cannot_open: bool


class DrawAdvice(Struct, frozen=True):
    hand: Hand
    holding: Holding
    move: Draw
    is_disguise: bool = False  # It takes fewer than the hand needs.


class Turn:
    """One player's turn, as the expert sees it."""

    def __init__(self, hand: Hand, holding: Holding) -> None:
        self.hand, self.holding, self.facts = hand, holding, facts_of(hand)
        self.trained = strategy.for_hand(hand)
        self.bucket = self.trained.hands.bucket(stage(self.facts), holding.cards, hand.rules.game)

    def draw(self, choice: int) -> Draw:
        hands = self.trained.hands
        count = hands.count(stage(self.facts), self.bucket, choice)
        return Draw(discards(hands, self.hand.rules, self.holding.cards, count))

    def moves(self, bucket: int) -> dict[Bet | Draw, float]:
        """How often it makes each with a hand of that bucket. All raises count as the likeliest of them."""
        shares: dict[Bet | Draw, float] = defaultdict(float)
        for luck in (0.125, 0.375, 0.625, 0.875):
            mix = self.trained.mix(self.facts, bucket, luck)
            for choice, weight in enumerate(mix):
                if weight:
                    shares[self.draw(choice) if self.facts.drawing else self._bet(choice, bucket)] += (
                        weight / sum(mix) / 4
                    )
        if raises := [move for move in shares if isinstance(move, Raise)]:
            likeliest = max(raises, key=shares.__getitem__)
            shares[likeliest] = sum([shares.pop(move) for move in raises])
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def _bet(self, choice: int, bucket: int) -> Bet:
        choice = sensible(self.facts, choice, self.trained.hands.ends(stage(self.facts), bucket))
        return as_move(self.hand, amount(self.facts, choice, *limits(self.hand, self.holding)))

    def advice(self) -> BetAdvice | DrawAdvice:
        hand, facts, [(move, _), *others] = self.hand, self.facts, self.moves(self.bucket).items()
        if isinstance(move, Draw):
            return DrawAdvice(hand, self.holding, move, len(move.discards) < len(self.draw(NATURAL).discards))
        other = next((each for each, share in others if share >= OFTEN and not isinstance(each, Draw)), None)
        rivals = [seat for seat, player in enumerate(hand.players) if not player.folded and seat != hand.turn]
        rivals = [seat for seat in rivals if facts.bet[seat] == facts.high or not facts.stack[seat]] or rivals
        as_good = None if facts.round or facts.raises else sum(self.trained.hands.dealt[self.bucket :])
        chance = chance_of_winning(self.trained, hand, self.bucket, rivals)
        if isinstance(other, Call if chance >= price(facts) else Fold) and isinstance(move, Call | Fold):
            move, other = other, move  # Of two moves that it mixes, the one that the odds explain teaches more.
        if facts.call and not (facts.spare or facts.waiting) and abs(chance - price(facts)) > CLOSE:
            move, other = Call() if chance > price(facts) else Fold(), None  # With no bets to come, the odds are all.
        cannot_open = hand.needs_openers and not can_open(self.holding)
        return BetAdvice(hand, move, other, as_good, chance, len(rivals), price(facts), cannot_open)
