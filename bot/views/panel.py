"""The private panel: one player's cards, and only the controls of the moment. Only that player may be sent this."""

from discord import ButtonStyle
from msgspec import Struct

from bot.language import _, capitalised, ngettext
from bot.poker.hand.betting import may_yet_bet, to_call
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import Game
from bot.poker.hand.state import Hand, Holding, Phase, Player
from bot.poker.table.state import PublicTable, Seat
from bot.views import actions, buttons, results, rules, story, tips
from bot.views.art import hand as art
from bot.views.games import WORDS, describe, odds_of
from bot.views.screen import Button, Picture, Screen
from bot.views.text import cards, dotted, hand_in, lines, relative, small

RECENT = 7


class PlayerView(Struct, frozen=True):
    """All that one player can see of the last hand that they were dealt."""

    table: PublicTable
    hand: Hand  # Without its secrets. The table may since have called it off, or dealt another without them.
    player: Player
    holding: Holding
    channel: int  # Where the hand was played. In a tournament they may since have moved to another `table`.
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
        return self.is_live and self.hand.may_yet_draw(self.player)

    @property
    def game(self) -> Game:
        return self.hand.rules.game

    @property
    def fresh(self) -> Cards:
        """What their latest draw brought."""
        count = self.player.drew[-1] if self.player.drew else 0
        return self.holding.fresh[-count:] if count else ()


def panel(view: PlayerView, note: str | None = None) -> Screen:
    """`note` answers their last press."""
    holding, game = view.holding, view.game
    if not view.is_playing:
        text, rows = _out_of_the_hand(view)
    elif view.has_turn and view.hand.phase is not Phase.DRAW:
        text, rows = _turn_to_bet(view)
    else:
        text, rows = _between_bets(view)
    if view.has_turn and view.hand.practice:
        rows = [*rows, [Button(_("Hint"), actions.Hint(view.table.id, view.hand.number, len(view.hand.log)))]]
    alt = _("Your hand: {cards}.", cards=game.spell(holding.cards))
    if view.fresh:
        alt += " " + _("New: {cards}.", cards=game.spell(view.fresh))
    early = view.is_playing and not view.player.drew
    last = early and view.previous and small(results.last_hand(view.previous, view.player.id))
    change = rules.coming(view.table) if view.seat else None
    blocks = [
        lines(_heading(view), rules.just_changed(view.table) if early else None),
        _own_hand(view),
        lines(text, last or None, change, note),
    ]
    row = [_card(view, position) for position in range(5)]
    picture = Picture(art.hand, (holding.cards, view.fresh, game, WORDS[game.name].palette), alt)
    return Screen(blocks, [row, *rows], picture=picture)


def _heading(view: PlayerView) -> str:
    stack = view.player.stack if view.is_live else view.seat.stack if view.seat else None
    return dotted(
        hand_in(view.hand.number, view.channel),
        rules.variant(view.hand.rules),
        stack is not None and view.seat and _("your stack {chips}", chips=stack),
    )


def _own_hand(view: PlayerView) -> str:
    held, game = view.holding.cards, view.game
    name = f"**{capitalised(describe(held, game))}**"
    if view.may_mark:  # Its buttons show the cards. Otherwise they are dim.
        return name
    drawn = _("new: {cards}", cards=cards(view.fresh, game)) if view.fresh else view.player.drew and _("you stood pat")
    return lines(name, dotted(cards(held, game), drawn))


def _card(view: PlayerView, position: int) -> Button:
    holding = view.holding
    card, marked = holding.cards[position], view.may_mark and position in holding.marks
    style = ButtonStyle.danger if marked else ButtonStyle.success if card in view.fresh else ButtonStyle.secondary
    action = actions.Mark(view.table.id, view.hand.number, position, not marked, len(view.player.drew))
    return Button(("✕" if marked else "") + view.game.label(card), action, style, disabled=not view.may_mark)


def _turn_to_bet(view: PlayerView) -> tuple[str, buttons.Rows]:
    hand, seat = view.hand, view.seat
    tip = seat and "bet" in seat.tips and small(tips.for_betting(hand))
    turn = dotted(
        _("**Your turn**"), _("pot {chips}", chips=hand.pot), _draws_left(hand), relative(view.table.deadline)
    )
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
    hand, names = view.hand, story.names(view.hand)
    others = [each for each in view.hand.players if each.drew and not each.folded and each is not view.player]
    return small(dotted(*(story.drew(names[each.id], hand, each) for each in others)))


def _between_bets(view: PlayerView) -> tuple[str, buttons.Rows]:
    """Their turn to draw, or any wait. A wait says nothing that others' moves would make untrue."""
    hand, holding = view.hand, view.holding
    bets_next = may_yet_bet(hand, view.player) and not hand.is_due_to_draw(view.player)
    queued = None
    if holding.check_or_fold:
        queued = _("You'll check if it's free, or else fold.")
    elif holding.will_call:
        queued = _("You'll call {chips}, unless the price changes.", chips=holding.will_call)
    turn = view.has_turn and lines(
        _draws(view), dotted(_("**Your turn to draw**"), _which_draw(hand), relative(view.table.deadline))
    )
    waiting = not (view.may_mark or queued) and small(
        _("Your turn will show here.") if bets_next else _("The result will show here.")
    )
    text = lines(turn or None, _choice(view) if view.may_mark else None, queued, waiting or None)
    return text, [[_confirm(view)] * view.may_mark, _queues(view) if bets_next else []]


def _which_draw(hand: Hand) -> str | None:
    return _("draw {draw} of {draws}", draw=hand.draws, draws=hand.rules.draws) if hand.rules.draws > 1 else None


def _draws_left(hand: Hand) -> str | None:
    left = hand.rules.draws - hand.draws
    if hand.rules.draws == 1:
        return None
    return ngettext("{count} draw to come", "{count} draws to come", left) if left else _("last round")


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
    action = actions.Draw(view.table.id, view.hand.number, "".join(map(str, marks)), len(view.player.drew))
    text = _("Draw {count}", count=len(marks)) if marks else _("Stand pat")
    return _switch(
        text, action, view.holding.queued, ButtonStyle.primary if marks or view.has_turn else ButtonStyle.secondary
    )


def _choice(view: PlayerView) -> str:
    holding, seat, game = view.holding, view.seat, view.game
    thrown, kept = [holding.cards[position] for position in holding.marks], holding.kept
    queued = _queued_draw(view) if holding.queued else None
    if not thrown:
        return lines(
            queued or _how_to_mark(view), small(tips.for_drawing(view.hand)) if seat and "draw" in seat.tips else None
        )
    if kept:
        split = _("Keep {kept} · throw {thrown}", kept=cards(kept, game), thrown=cards(thrown, game))
    else:
        split = _("Throw {thrown}", thrown=cards(thrown, game))
    return lines(
        split, _breaks_up(holding, game), small(odds_of(kept, holding, game)) if view.hand.rules.odds else None, queued
    )


def _queued_draw(view: PlayerView) -> str:
    draw, draws = len(view.player.drew) + 1, view.hand.rules.draws
    if draws == 1:
        return _("Queued for your turn to draw. Tap a card to change it.")
    return _("Queued for draw {draw} of {draws}. Tap a card to change it.", draw=draw, draws=draws)


def _breaks_up(holding: Holding, game: Game) -> str | None:
    """A warning, as the odds count only what a draw can gain."""
    if game.rank(holding.cards)[0] < game.made or {*game.making(holding.cards)} <= {*holding.kept}:
        return None
    return _("⚠️ This breaks up {hand}.", hand=describe(holding.cards, game))


def _how_to_mark(view: PlayerView) -> str:
    rules, now = view.hand.rules, view.hand.is_due_to_draw(view.player)
    most = rules.most_drawn + (rules.four_to_an_ace and any(rules.allows_keeping((c,)) for c in view.holding.cards))
    if now:
        return _("Tap up to {most} cards to throw away.", most=most) if most < 5 else _("Tap cards to throw them away.")
    later = _("Tap up to {most} cards to throw away at the draw.", most=most)
    return later if most < 5 else _("Tap cards to throw them away at the draw.")


def _out_of_the_hand(view: PlayerView) -> tuple[str, buttons.Rows]:
    table, seat = view.table, view.seat
    ending = _("You folded.") if view.is_live else results.for_player(view.hand, view.player.id)
    if seat is None:
        return lines(ending, results.farewell(table, view.player.id)), []
    leave, ending = (
        buttons.leave(table),
        lines(
            ending,
            results.moved_to(0 if table.needs_thread else table.channel) if table.channel != view.channel else None,
        ),
    )
    if seat.kicked and table.tournament:
        return lines(ending, _("A moderator has removed you from the tournament.")), []
    if not seat.stack and not table.playing(seat.person.id):
        return lines(ending, _("You're out of chips.")), [[buttons.rebuy(table, seat.person.user), leave]] * (
            not table.stopping
        )
    if not seat.present:
        away = _("You're away, and pay the blinds.") if table.tournament else _("You're sitting out.")
        return lines(ending, away), [[buttons.join(table, ButtonStyle.primary), leave]]
    paused = _("The game is paused.") if table.paused and not table.live else None
    return lines(ending, paused), [[Button(_("Sit out"), actions.SitOut(table.id)), leave]]
