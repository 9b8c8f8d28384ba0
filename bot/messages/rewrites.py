"""When a panel is worth rewriting, and which presses just after a rewrite cannot have been meant."""

from bot.poker.hand.betting import to_call
from bot.views import actions
from bot.views.panel import PlayerView
from bot.views.results import farewell
from bot.views.screen import Screen


def reasons(view: PlayerView, with_price: bool) -> object:
    """What a panel is rewritten for: their cards and queued moves, their turn, the hand's end, and their seat."""
    table, hand, seat = view.table, view.hand, view.seat
    turn = (len(hand.log), table.deadline) if view.has_turn else None
    price = (hand.phase, to_call(hand, view.player)) if with_price and view.is_playing else None
    ending = (
        None
        if view.is_playing
        else (hand.over, hand.shown, table.paused and not table.live, seat and (seat.present, seat.stack, seat.kicked))
    )
    moves = hand.actions(view.player.id), view.player.drew
    if seat is None:  # They have gone, so only how their last hand ends is still news.
        return hand.number, view.is_live, hand.over, table.tournament and farewell(table, view.player.id)
    return (
        table.id,
        table.channel,
        hand.number,
        view.is_live,
        view.holding,
        moves,
        turn,
        price,
        ending,
        table.next_rules,
    )


def new_costly_buttons(before: Screen | None, after: Screen) -> set[actions.Action]:
    """A finger that was on its way to something else may land on one of these."""
    if before is None:
        return set()
    old = set(map(_same_button, _offered(before)))
    return {action for action in _offered(after) if _is_costly(action) and _same_button(action) not in old}


def _offered(screen: Screen) -> list[actions.Action]:
    return [button.action for row in screen.rows for button in row if button.action and not button.disabled]


def _same_button(action: actions.Action) -> actions.Action:
    """Changing a mark changes what the draw button does, but it is the same button."""
    return actions.Draw(action.table, action.hand, "", action.draw) if isinstance(action, actions.Draw) else action


def _is_costly(action: actions.Action) -> bool:
    match action:
        case actions.CheckOrFold(on=on):
            return on
        case actions.CallInTurn(price=price):
            return price > 0
    return isinstance(action, actions.Bet | actions.Draw | actions.SitOut | actions.Leave | actions.Rebuy)
