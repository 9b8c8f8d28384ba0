"""The private panel: one player's cards, and only the controls of the moment. Only that player may be sent this."""

from discord import ButtonStyle
from msgspec import Struct

from bot.language import _
from bot.poker.hand.betting import may_yet_bet, to_call
from bot.poker.hand.cards import label, spell
from bot.poker.hand.state import Hand, Holding, Phase, Player
from bot.poker.table.state import PublicTable, Seat
from bot.views import actions, buttons, results, story, tips
from bot.views.art import hand as art
from bot.views.hand_names import capitalised, describe
from bot.views.odds import breaks_up, odds
from bot.views.screen import Button, Picture, Screen
from bot.views.text import cards, dotted, hand_in, lines, relative, small

RECENT = 7


class PlayerView(Struct, frozen=True):
    """All that one player can see of the last hand that they were dealt."""

    table: PublicTable
    hand: Hand  # Without its secrets. The table may since have called it off, or dealt another without them.
    player: Player
    holding: Holding
    previous: Hand | None = None  # The hand before it.

    @property
    def seat(self) -> Seat | None:
        return self.table.seat(self.player.id)

    @property
    def is_live(self) -> bool:
        return self.table.live is not None and self.table.number == self.hand.number

    @property
    def is_playing(self) -> bool:
        return self.is_live and not self.player.folded

    @property
    def has_turn(self) -> bool:
        return self.is_live and self.hand.actor.id == self.player.id

    @property
    def may_mark(self) -> bool:
        return self.is_playing and self.player.drew is None


def panel(view: PlayerView, note: str | None = None) -> Screen:
    holding = view.holding
    if not view.is_playing:
        text, rows = _out_of_the_hand(view)
    elif view.has_turn and view.hand.phase is not Phase.DRAW:
        text, rows = _turn_to_bet(view)
    else:
        text, rows = _between_bets(view)
    alt = _("Your hand: {cards}.", cards=spell(holding.cards))
    if holding.fresh:
        alt += " " + _("New: {cards}.", cards=spell(holding.fresh))
    last = (
        view.previous and view.is_playing and view.may_mark and small(results.last_hand(view.previous, view.player.id))
    )
    blocks = [_heading(view), _own_hand(view), lines(text, last or None, note and f"**{note}**")]
    row = [_card(view, position) for position in range(5)]
    return Screen(blocks, [row, *rows], picture=Picture(art.hand, (holding.cards, holding.fresh), alt))


def _heading(view: PlayerView) -> str:
    stack = view.player.stack if view.is_live else view.seat.stack if view.seat else None
    return dotted(
        hand_in(view.hand.number, view.table.channel),
        stack is not None and view.seat and _("your stack {chips}", chips=stack),
    )


def _own_hand(view: PlayerView) -> str:
    holding = view.holding
    drawn = (
        _("new: {cards}", cards=cards(holding.fresh)) if holding.fresh else view.player.drew == 0 and _("you stood pat")
    )
    name = f"**{capitalised(describe(holding.cards))}**"
    return name if view.may_mark else lines(name, dotted(cards(holding.cards), drawn))  # Its buttons are then dim.


def _card(view: PlayerView, position: int) -> Button:
    holding = view.holding
    card, marked = holding.cards[position], view.may_mark and position in holding.marks
    style = ButtonStyle.danger if marked else ButtonStyle.success if card in holding.fresh else ButtonStyle.secondary
    action = actions.Mark(view.table.id, view.hand.number, position, not marked)
    return Button(("✕" if marked else "") + label(card), action, style, disabled=not view.may_mark)


def _turn_to_bet(view: PlayerView) -> tuple[str, buttons.Rows]:
    hand, seat = view.hand, view.seat
    tip = seat and "bet" in seat.tips and small(tips.for_betting(hand))
    turn = dotted(_("**Your turn**"), _("pot {chips}", chips=hand.pot), relative(view.table.deadline))
    queued = small(_("Your draw is queued.")) if view.holding.queued else None
    return lines(_draws(view), _since_their_move(view), turn, tip or queued), buttons.bets(view.table, hand)


def _since_their_move(view: PlayerView) -> str:
    events = []
    for event in reversed(view.hand.log):
        if event.verb == "draw" or (event.player == view.player.id and "blind" not in event.verb):
            break
        if event.verb not in ("ante", "return") and event.player != view.player.id:
            events.append(event)
    names = story.names(view.hand)
    return dotted(*(story.tell(event, names) for event in reversed(events[:RECENT])))


def _draws(view: PlayerView) -> str:
    """How many cards each opponent took."""
    names = story.names(view.hand)
    others = [
        each for each in view.hand.players if each.drew is not None and not each.folded and each is not view.player
    ]
    return small(dotted(*(story.drew(names[each.id], each.drew or 0) for each in others)))


def _between_bets(view: PlayerView) -> tuple[str, buttons.Rows]:
    """Their turn to draw, or any wait. A wait says nothing that others' moves would make untrue."""
    hand, holding = view.hand, view.holding
    bets_next = may_yet_bet(hand, view.player) and not (view.may_mark and hand.phase is Phase.DRAW)
    queued = None
    if holding.check_or_fold:
        queued = _("You'll check if it's free, or else fold.")
    elif holding.will_call:
        queued = _("You'll call {chips}, unless the price changes.", chips=holding.will_call)
    turn = view.has_turn and lines(_draws(view), dotted(_("**Your turn to draw**"), relative(view.table.deadline)))
    waiting = not (view.may_mark or queued) and small(
        _("Your turn will show here.") if bets_next else _("The result will show here.")
    )
    text = lines(turn or None, _choice(view) if view.may_mark else None, queued, waiting or None)
    return text, [[_confirm(view)] * view.may_mark, _queues(view) if bets_next else []]


def _queues(view: PlayerView) -> list[Button]:
    hand, holding = view.hand, view.holding
    where, turn = (view.table.id, hand.number), (hand.round, hand.actions(view.player.id))
    row = [
        _switch(
            _("Check or fold"), actions.CheckOrFold(*where, not holding.check_or_fold, *turn), holding.check_or_fold
        )
    ]
    if price := to_call(hand, view.player):
        action = actions.CallInTurn(*where, 0 if holding.will_call else price, *turn)
        row.append(_switch(_("Call {chips} in turn", chips=price), action, holding.will_call > 0))
    return row


def _switch(text: str, action: actions.Action, on: bool, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(f"{text} ✓" if on else text, action, ButtonStyle.success if on else style)


def _confirm(view: PlayerView) -> Button:
    marks = view.holding.marks
    action = actions.Draw(view.table.id, view.hand.number, "".join(map(str, marks)))
    text = _("Draw {count}", count=len(marks)) if marks else _("Stand pat")
    return _switch(
        text, action, view.holding.queued, ButtonStyle.primary if marks or view.has_turn else ButtonStyle.secondary
    )


def _choice(view: PlayerView) -> str:
    holding, rules, seat = view.holding, view.hand.rules, view.seat
    thrown = tuple(holding.cards[position] for position in holding.marks)
    kept = tuple(card for card in holding.cards if card not in thrown)
    queued = _("Queued for your turn to draw. Tap a card to change it.") if holding.queued else None
    tip = small(tips.for_drawing()) if seat and "draw" in seat.tips else None
    if not thrown:
        return lines(queued or _how_to_mark(view.hand), tip)
    if kept:
        split = _("Keep {kept} · throw {thrown}", kept=cards(kept), thrown=cards(thrown))
    else:
        split = _("Throw {thrown}", thrown=cards(thrown))
    return lines(
        split, breaks_up(holding.cards, kept), small(odds(holding.cards, kept)) if rules.odds else None, queued
    )


def _how_to_mark(hand: Hand) -> str:
    most = hand.rules.most_drawn
    if hand.phase is not Phase.DRAW:
        how = _("Tap up to {most} cards to throw away at the draw.", most=most)
        return how if most < 5 else _("Tap cards to throw them away at the draw.")
    return _("Tap up to {most} cards to throw away.", most=most) if most < 5 else _("Tap cards to throw them away.")


def _out_of_the_hand(view: PlayerView) -> tuple[str, buttons.Rows]:
    table, seat = view.table, view.seat
    ending = _("You folded.") if view.is_live else results.for_player(view.hand, view.player.id)
    if seat is None:
        return lines(ending, results.farewell(table, view.player.id)), []
    leave = buttons.leave(table)
    if not seat.stack and not table.playing(seat.person.id):
        return lines(ending, _("You're out of chips.")), [[buttons.rebuy(table, seat.person.user), leave]] * (
            not table.stopping
        )
    if not seat.present:
        away = _("You're away, and pay the blinds.") if table.tournament else _("You're sitting out.")
        return lines(ending, away), [[buttons.join(table, ButtonStyle.primary), leave]]
    paused = _("The game is paused.") if table.paused and not table.live else None
    return lines(ending, paused), [[Button(_("Sit out"), actions.SitOut(table.id)), leave]]
