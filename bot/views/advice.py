"""The expert's hints and reviews, in words."""

from collections.abc import Sequence

from bot.computer.advice import CLOSE, BetAdvice, DrawAdvice
from bot.computer.review import Remark
from bot.language import _
from bot.poker.hand.moves import Bet, Call, Check, Draw, Fold, Raise
from bot.poker.hand.state import Hand, Holding
from bot.store.history import StoredHand
from bot.views import actions
from bot.views.games import describe, odds_of
from bot.views.history import heading
from bot.views.odds import percent
from bot.views.screen import Button, Screen
from bot.views.table import GREY
from bot.views.text import bold, cards, dotted, hand_in, lines, small


def hint(advice: BetAdvice | DrawAdvice) -> str:
    reasons = [_why_draw(advice)] if isinstance(advice, DrawAdvice) else [_why_bet(advice), _sometimes(advice)]
    return lines(bold(_would(advice.hand, advice.move)), *map(small, reasons))


def review(past: StoredHand, remarks: Sequence[Remark]) -> Screen:
    record = past.record
    title = _("**Review** · {hand}", hand=hand_in(record.number, past.channel))
    told = [_remark(remark) for remark in remarks] or [_("The expert has no quarrel with any of your moves.")]
    basis = small(_("It uses only what you could see, and takes the others for sound players."))
    back = Button(_("Back"), actions.Replay(record.number, past.club, past.at, record.number, 0, "back"))
    return Screen([lines(title, basis), *told], [[back]], GREY)


def _remark(remark: Remark) -> str:
    advice, made, hand = remark.advice, remark.made, remark.advice.hand
    when = heading(2 * hand.draws - isinstance(made, Draw), hand.rules.draws)
    top = dotted(bold(when), cards(remark.holding.cards, hand.rules.game))
    if isinstance(advice, BetAdvice):
        return lines(top, _did(hand, made), _would(hand, advice.move), small(_why_bet(advice)))
    assert isinstance(made, Draw)
    odds = [small(_odds(hand, remark.holding, draw)) for draw in (made, advice.move)]
    thrown = cards(advice.move.discards, hand.rules.game)
    usual = (
        _("The usual draw throws {cards}.", cards=thrown) if advice.move.discards else _("It is usual to stand pat.")
    )
    return lines(top, _did(hand, made), odds[0], usual, odds[1])


def _did(hand: Hand, move: Bet | Draw) -> str:
    match move:
        case Draw(()):
            return _("You stood pat.")
        case Draw(discards):
            return _("You threw {cards}.", cards=cards(discards, hand.rules.game))
        case Raise(to):
            return _("You raised to {chips}.", chips=to) if hand.high else _("You bet {chips}.", chips=to)
    return {Fold: _("You folded."), Check: _("You checked."), Call: _("You called.")}[type(move)]


def _would(hand: Hand, move: Bet | Draw) -> str:
    match move:
        case Draw(()):
            return _("The expert would stand pat.")
        case Draw(discards):
            return _("The expert would throw {cards}.", cards=cards(discards, hand.rules.game))
        case Raise(to) if hand.high:
            return _("The expert would raise to {chips}.", chips=to)
        case Raise(to):
            return _("The expert would bet {chips}.", chips=to)
    words = {Fold: _("The expert would fold."), Check: _("The expert would check."), Call: _("The expert would call.")}
    return words[type(move)]


def _sometimes(advice: BetAdvice) -> str:
    match advice.other:
        case Raise():
            return _("At times it raises instead.") if advice.hand.high else _("At times it bets instead.")
        case Fold():
            return _("At times it folds instead.")
        case Check():
            return _("At times it checks instead.")
        case Call():
            return _("At times it calls instead.")
    return ""


def _why_bet(advice: BetAdvice) -> str:
    if advice.cannot_open:
        return _("It takes a pair of jacks or better to open.")
    if advice.dealt_as_good is not None:
        return _why_enter(advice.move, advice.dealt_as_good)
    odds = {"chance": percent(min(max(advice.chance, 0.01), 0.99)), "price": percent(max(advice.price, 0.01))}
    match advice.move:
        case Raise() if advice.chance >= 1 / (advice.rivals + 1):
            return _("You'd win about {chance} of showdowns, so you want a bigger pot.", **odds)
        case Raise() if advice.chance >= 0.6 / (advice.rivals + 1):
            return _("You'd win about {chance} of showdowns, and may win sooner if they fold.", **odds)
        case Raise():
            return _("You'd win only about {chance} of showdowns, so this is to make them fold.", **odds)
        case Check():
            return _("You'd win about {chance} of showdowns, and checking is free.", **odds)
    if isinstance(advice.move, Call) == (advice.chance >= advice.price):
        return _("A call must win {price} of the time, and you'd win about {chance}.", **odds)
    if abs(advice.chance - advice.price) < CLOSE:
        return _("It's close: a call must win {price} of the time, and you'd win about {chance}.", **odds)
    if isinstance(advice.move, Call):
        return _("A call must win {price} of the time, and folding all such hands would reward bluffs.", **odds)
    return _("A call must win {price} of the time, and yours would be in trouble against a strong hand.", **odds)


def _why_enter(move: Bet, as_good: float) -> str:
    if as_good <= 0.5:
        return _("Your hand is among the best {share} of those dealt.", share=percent(max(as_good, 0.01)))
    if isinstance(move, Raise):
        return _("Most hands dealt are better than yours, so this is to make them fold.")
    if isinstance(move, Call):
        return _("Most hands dealt are better than yours, but staying in is cheap.")
    return _("Most hands dealt are better than yours.")


def _why_draw(advice: DrawAdvice) -> str:
    if advice.is_disguise:
        return _("Drawing fewer cards than your hand needs makes it hard to read.")
    return _odds(advice.hand, advice.holding, advice.move)


def _odds(hand: Hand, holding: Holding, draw: Draw) -> str:
    game = hand.rules.game
    if not draw.discards:
        return _("That keeps {hand}.", hand=describe(holding.cards, game))
    return odds_of(tuple(card for card in holding.cards if card not in draw.discards), holding, game)
