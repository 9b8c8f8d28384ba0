"""A computer player's move."""

from collections.abc import Mapping
from random import Random

from bot.computer import easy, expert, normal, strategy
from bot.computer.choices import NATURAL, amount, pick
from bot.computer.facts import FOLDED, stage
from bot.computer.hands import Hands, strength
from bot.computer.reads import Read
from bot.computer.replay import facts_of, follow
from bot.computer.sense import sensible
from bot.poker.hand import betting, play
from bot.poker.hand.cards import Cards
from bot.poker.hand.moves import Bet, Call, Check, Draw, Fold, Raise
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Hand, Holding
from bot.poker.people import Skill


def decide(skill: Skill, hand: Hand, holding: Holding, random: Random, earlier: Mapping[int, Read] = {}) -> Bet | Draw:
    """A legal move for `hand.actor`, who has `holding`. It never reads `hand.secrets`."""
    facts, reads = follow(hand, earlier) if skill == "expert" else (facts_of(hand), [])
    trained = strategy.for_hand(hand)
    hands, (sizing, choosing, hoping, daring) = trained.hands, [random.random() for _ in range(4)]
    bucket = hands.bucket(stage(facts), holding.cards, hand.rules.game)
    ends = hands.ends(stage(facts), bucket)
    if skill == "expert":
        choice = expert.adapt(facts, reads, pick(trained.mix(facts, bucket, sizing), choosing), ends)
    elif facts.drawing:
        choice = NATURAL
    elif skill == "normal":
        buckets = bucket, normal.hoped_for(facts, bucket, len(hands.dealt), hoping)
        sound, hopeful = (pick(trained.mix(facts, each, sizing), choosing) for each in buckets)
        choice = sensible(facts, normal.choose(facts, sound, hopeful, strength(ends), daring), ends)
    else:
        choice = easy.choose(facts, strength(ends), choosing)
    if facts.drawing:
        return Draw(discards(hands, hand.rules, holding.cards, hands.count(stage(facts), bucket, choice)))
    return as_move(hand, amount(facts, choice, *limits(hand, holding)))


def discards(hands: Hands, rules: Rules, cards: Cards, count: int) -> Cards:
    """The best `count` to throw away, or the best three where the table allows no more."""
    kept = hands.kept(cards, rules.game, count)
    kept = kept if rules.allows_keeping(kept) else hands.kept(cards, rules.game, 3)
    return tuple([card for card in cards if card not in kept])


def limits(hand: Hand, holding: Holding) -> tuple[int, int]:
    """The least and the most that the player to act may raise to, or zeros."""
    raises = betting.legal(hand).raises
    return (raises[0], raises[-1]) if raises and (not hand.needs_openers or play.can_open(holding)) else (0, 0)


def as_move(hand: Hand, to: int) -> Bet:
    if to > hand.high:
        return Raise(to)
    if not betting.legal(hand).call:
        return Check()
    return Fold() if to == FOLDED else Call()
