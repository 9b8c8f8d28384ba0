"""Which message is which, so that the page can keep the person's move in sight."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.poker.table.state import Table
from bot.views import actions


def layout(messages: Mapping[str, Any], table: Table | None, user: int) -> dict[str, str | None]:
    """Messages' ids, by the class that page.css knows each as."""
    if table is None:
        return {}
    board = panel = None
    for message_id, message in messages.items():
        offered = [actions.decode(button["custom_id"]) for button in buttons(message)]
        kinds = {type(each) for each in offered if getattr(each, "table", None) == table.id}
        if actions.Mark in kinds:
            panel = message_id
        elif {actions.Join, actions.Leave} <= kinds:
            board = message_id
    return {
        "is-table": board,
        "is-panel": panel,
        "is-move": panel if panel and _plays_on(table, user) else board,
        "is-in-play": board if table.live else None,
    }


def _plays_on(table: Table, user: int) -> bool:
    """The panel has all that they need, `Rebuy` and `Join` included. Otherwise the table waits for `Deal`."""
    seat = table.seat_of(user)
    return seat is not None and bool(table.live or table.countdown or not seat.stack or not seat.present)


def buttons(tree: object) -> Iterator[dict[str, Any]]:
    """Every button in any part of what the page is sent."""
    if isinstance(tree, dict):
        yield from [tree] if "custom_id" in tree else buttons(list(tree.values()))
    elif isinstance(tree, list):
        for part in tree:
            yield from buttons(part)
