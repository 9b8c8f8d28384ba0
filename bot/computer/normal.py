"""The `normal` player: tight and aggressive, from a chart by position."""

from random import Random

from bot.computer import spot
from bot.computer.discards import OPEN_ENDED, best_four, natural
from bot.computer.spot import Choice
from bot.poker.hand.cards import RANKS, Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import Category, Rank
from bot.poker.hand.state import Hand, Phase

CATEGORIES = {"high": 0, "pair": 1, "up": 2, "trips": 3, "straight": 4, "flush": 5, "full": 6, "quads": 7}


def least(row: str) -> tuple[Rank, ...]:
    """Read "J pair, A up" as the worst pair of jacks and the worst two pair with aces."""
    cells = [cell.split() for cell in row.split(", ")]
    return tuple((Category(CATEGORIES[name]), (RANKS.index(top) + 2,)) for top, name in cells)


# Before the draw. The least hand that opens, by how many players have limped or are still to speak.
OPEN = least("9 pair, A high, 7 pair, T pair, J pair, Q pair, K pair, K pair")
# Against one raise, by how many were to speak after it: to raise again, to call cold, and to call from a blind.
DEFEND = (
    least("A pair, J pair, 6 pair"),
    least("J pair, 6 pair, A high"),
    least("K pair, J pair, 6 pair"),
    least("A pair, K pair, 9 pair"),
    least("T up, A pair, J pair"),
)
RERAISED = least("5 trips, K up, 2 pair")  # The same three, against more raises.
HUGE = least("Q trips, J up, J up")  # And against a bet of over `HUGE_BLINDS`.
HUGE_BLINDS = 12
SHORT_BLINDS = 10

# After the draw, by the fewest cards that an opponent took: to bet, to call, to raise, and to raise again.
AFTER = (
    least("K flush, 7 trips, 5 full, Q full"),
    least("K up, T up, Q trips, A flush"),
    least("K up, 8 up, K trips, A flush"),
    least("A pair, K pair, 2 trips, 5 straight"),
)
# The same when the hands are weaker, because nobody raised or only the blinds played.
AFTER_WEAK = (
    least("9 flush, J up, 2 full, T full"),
    least("Q up, K pair, 9 trips, J flush"),
    least("A pair, J pair, 7 trips, 9 straight"),
    least("Q pair, 8 pair, J up, T trips"),
)
(BLUFF_BELOW,) = least("8 pair")
BLUFFS = 0.35


def bet(hand: Hand, cards: Cards, random: Random) -> Choice:
    return _first_round(hand, cards) if hand.phase is Phase.FIRST_ROUND else _second_round(hand, cards, random)


def count(hand: Hand, cards: Cards, random: Random) -> int:
    """How many to draw. Three of a kind sometimes passes for two pair."""
    return 1 if HIGH.rank(cards)[0] is Category.THREE_OF_A_KIND and random.random() < 0.3 else natural(cards)


def _first_round(hand: Hand, cards: Cards) -> Choice:
    strength, price, events = HIGH.rank(cards), spot.price(hand), spot.this_round(hand)
    drawing = best_four(cards)[0] >= OPEN_ENDED
    raises = [at for at, event in enumerate(events) if event.verb in ("bet", "raise")]
    if not raises:
        rivals = sum(player.answered is None or player.bet > 0 for player in spot.opponents(hand))
        if strength >= OPEN[rivals if hand.actor.bet < hand.high or not hand.high else rivals - 1]:
            return Choice.RAISE
        playable = drawing or strength >= (Category.HIGH_CARD, (14,))
        return Choice.CALL if playable and price <= 0.25 else Choice.FOLD
    blinds = min(hand.high, hand.actor.bet + hand.actor.stack) / hand.rules.stakes
    if blinds > HUGE_BLINDS and price > 0.25:
        again, cold, cheap = HUGE
    elif len(raises) > 1 and hand.actor.began > SHORT_BLINDS * hand.rules.stakes:
        again, cold, cheap = RERAISED
    else:
        gone = sum(event.verb == "fold" for event in events[: raises[0]])
        again, cold, cheap = DEFEND[min(len(hand.players) - 1 - gone, 4)]
    if strength >= again:
        return Choice.RAISE
    calls = strength >= (cheap if price <= 0.25 else cold) or (drawing and price <= 0.25) or price <= 0.13
    return Choice.CALL if calls else Choice.FOLD


def _second_round(hand: Hand, cards: Cards, random: Random) -> Choice:
    strength, price, rivals = HIGH.rank(cards), spot.price(hand), spot.opponents(hand)
    raises = sum(event.verb in ("bet", "raise") for event in spot.this_round(hand))
    early = sum(event.verb in ("bet", "raise") for event in hand.log) - raises
    blinds_only = all(player in hand.players[:2] for player in (hand.actor, *rivals))
    fewest = min(3, *(sum(player.drew) for player in rivals))
    value, call, raise_, again = (AFTER_WEAK if early <= 2 * blinds_only else AFTER)[fewest]
    if len(rivals) > 1 or (early > 2 and fewest < 3):
        value = call = max(value, (Category.TWO_PAIR, (9,)))
    if not raises:
        bluff = len(rivals) == 1 and fewest > 0 and strength < BLUFF_BELOW and random.random() < BLUFFS
        return Choice.RAISE if strength >= value or bluff else Choice.CALL
    if strength >= (raise_ if raises == 1 and price < 0.35 else again) and raises < 3:
        return Choice.RAISE
    if strength >= (Category.FULL_HOUSE, (12,)):
        return Choice.RAISE
    needed = (
        raise_ if price > 0.35 or (raises > 1 and price > 0.2) else value if raises > 1 and not blinds_only else call
    )
    return Choice.CALL if strength >= needed or (price < 0.1 and strength[0] >= Category.PAIR) else Choice.FOLD
