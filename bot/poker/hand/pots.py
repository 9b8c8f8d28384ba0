"""The showdown, side pots and odd chips."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.poker.hand.state import Hand, Phase, Pot, Shown
from bot.poker.refusal import Refusal


def split(pot: int, winners: Sequence[int]) -> dict[int, int]:
    """Share a pot among `winners`, listed clockwise from the button."""
    share, odd = divmod(pot, len(winners))
    return {winner: share + (place < odd) for place, winner in enumerate(winners)}


def award(hand: Hand) -> Hand:
    """End the hand. Each amount that a remaining player has paid closes a pot."""
    contenders = [(p, h.cards) for p, h in zip(hand.players, hand.secrets.holdings, strict=True) if not p.folded]
    ranks = {player.id: hand.rules.game.rank(cards) for player, cards in contenders}
    pots, taken = [], -hand.carried  # A carried pot joins the main pot.
    for paid_in in sorted({player.paid for player, _ in contenders}):
        chips = sum(min(player.paid, paid_in) for player in hand.players) - taken
        claimants = [player.id for player, _ in contenders if player.paid >= paid_in]
        best = max(ranks[claimant] for claimant in claimants)
        pots.append(Pot(chips, split(chips, [claimant for claimant in claimants if ranks[claimant] == best])))
        taken += chips
    shown = [Shown(p.id, cards) for p, cards in contenders] if len(contenders) > 1 else []
    return replace(hand, phase=Phase.OVER, pots=tuple(pots), shown=tuple(shown))


def show(hand: Hand | None, player: int) -> Hand:
    if hand is None or hand.may_show != player or (position := hand.position(player)) is None:
        raise Refusal("Only a player who has just won without a showdown can show their hand.")
    cards = hand.secrets.holdings[position].cards
    return replace(hand, shown=(Shown(player, cards),))
