"""The draw: marking discards, and serving cards from the deck and the muck."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.poker.hand.cards import Card, Cards, Shuffle
from bot.poker.hand.games import Game
from bot.poker.hand.moves import Confirm, Draw, Mark, Pick
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Event, Hand, Phase, Secrets, put
from bot.poker.refusal import Refusal, Stale


def pick(hand: Hand, position: int, move: Pick) -> Hand:
    """Change one player's marks, or queue their draw. They may do so from the deal on."""
    holding, player = hand.secrets.holdings[position], hand.players[position]
    if not hand.may_yet_draw(player):
        raise (
            Stale("You have already drawn in this hand.")
            if hand.rules.draws == 1
            else Stale("You have had your last draw.")
        )
    if not isinstance(move, Draw) and move.draw != len(player.drew):
        raise Stale("You have already made that draw.")
    if isinstance(move, Draw) and hand.phase is Phase.DRAW and not hand.is_due_to_draw(player):
        raise Stale("You have already made this draw. To choose early for the next, tap the cards.")
    match move:
        case Mark(card, on):
            if card not in range(len(holding.cards)):
                raise Refusal("Tap one of your five cards.")
            marks = tuple(sorted({*holding.marks, card} if on else {*holding.marks} - {card}))
            queued = holding.queued and marks == holding.marks
        case Confirm(marks):
            if marks != holding.marks:
                raise Stale("Your marks have changed. Check them and confirm again.")
            queued = True
        case Draw(discards):
            if missing := [card for card in discards if card not in holding.cards]:
                raise not_held(missing, holding.cards, hand.rules.game)
            marks, queued = tuple(at for at, card in enumerate(holding.cards) if card in discards), True
    hand = hand.hold(position, marks=marks, queued=queued)
    if not hand.rules.allows_keeping(hand.secrets.holdings[position].kept):
        raise _too_many(hand.rules)
    return hand


def _too_many(rules: Rules) -> Refusal:
    if rules.four_to_an_ace and rules.game.wild:
        return Refusal("At this table you can throw away at most 3 cards, or 4 if you keep an ace or a wild card.")
    if rules.four_to_an_ace:
        return Refusal("At this table you can throw away at most 3 cards, or 4 if you keep an ace.")
    return Refusal("At this table you can throw away at most {most} cards.", most=rules.most_drawn)


def not_held(missing: Iterable[Card], held: Cards, game: Game) -> Refusal:
    return Refusal(
        "You don't hold `{missing}`. Your cards are `{held}`.", missing=game.spell(missing), held=game.spell(held)
    )


def next_to_draw(hand: Hand) -> int | None:
    return next((at for at, player in enumerate(hand.players) if hand.is_due_to_draw(player)), None)


def exchange(hand: Hand, shuffle: Shuffle, timed_out: bool = False) -> Hand:
    """Replace the actor's marked cards."""
    holding = hand.secrets.holdings[hand.turn]
    thrown = tuple([holding.cards[at] for at in holding.marks])
    fresh, deck, muck = _serve(hand.secrets, len(thrown), hand.rules.last_card, shuffle)
    cards = hand.rules.game.arrange(holding.kept + fresh)
    holding = replace(
        holding, cards=cards, marks=(), queued=False, thrown=holding.thrown + thrown, fresh=holding.fresh + fresh
    )
    holdings = put(hand.secrets.holdings, hand.turn, holding)
    return replace(
        hand,
        players=put(hand.players, hand.turn, replace(hand.actor, drew=(*hand.actor.drew, len(thrown)))),
        secrets=Secrets(holdings, deck, muck + thrown),  # Mucked last, so they cannot come straight back.
        log=(*hand.log, Event(hand.actor.id, "draw", len(thrown), timed_out=timed_out)),
    )


def _serve(secrets: Secrets, count: int, last_card: bool, shuffle: Shuffle) -> tuple[Cards, Cards, Cards]:
    """The cards served, then the deck and the muck that remain."""
    deck = secrets.deck
    left = len(deck) if last_card else len(deck) - 1
    if count <= left:
        return deck[:count], deck[count:], secrets.muck
    deck = deck[:left] + shuffle(secrets.muck + deck[left:])
    return deck[:count], deck[count:], ()
