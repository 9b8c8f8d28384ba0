"""Everyone's cards at one table. This is the only place where a holding meets a Discord user."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bot.messages.channel import ChannelTarget
from bot.messages.player_messages import PlayerMessages
from bot.poker.hand.state import Hand
from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table.state import PublicTable, SittingOut, Table
from bot.views.panel import PlayerView


class PrivateHands:
    def __init__(self, channel: ChannelTarget, messages_of: Callable[[Person], PlayerMessages], table: Table) -> None:
        """`messages_of` is asked once for each person who sits down. A tournament's follow them between tables."""
        self._channel, self._messages_of, self._table = channel, messages_of, table
        self._players: dict[int, PlayerMessages] = {}  # By user. Someone who leaves stays here until the next hand.
        self._users: dict[int, int] = {}  # By player.
        self._add_newcomers(table)

    def __iter__(self) -> Iterator[PlayerMessages]:
        return iter(self._players.values())

    def get(self, user: int) -> PlayerMessages | None:
        return self._players.get(user)

    def holder(self, user: int) -> PlayerMessages:
        """The messages of someone who has been dealt cards here."""
        if (messages := self._players.get(user)) and messages.view:
            return messages
        if seat := self._table.seat_of(user):
            raise Refusal("You have no cards yet.") if seat.present else SittingOut()
        raise self._table.stranger()

    def show(self, table: Table, seen: PublicTable, previous: Hand | None) -> None:
        if table.number > self._table.number:
            self._let_go([player for player in self._users if not table.seat(player)])
        self._table = table
        self._add_newcomers(table)
        for player, user in self._users.items():
            if view := self._view(table, seen, previous, player):
                self._players[user].show(view)
        for player in table.moved.keys() & self._users.keys():
            del self._players[self._users.pop(player)]
        if table.closed:
            for messages in self:
                messages.finish()

    def _view(self, table: Table, seen: PublicTable, previous: Hand | None, player: int) -> PlayerView | None:
        before, seat = self._players[self._users[player]].view, table.seat(player)
        if table.hand and seen.hand and (position := table.hand.position(player)) is not None:
            already_shown = before and before.hand.number == table.number
            away = table.tournament_id and seat and not seat.present  # They are sent no more.
            if already_shown or not (away or (before and before.hand.number > table.number)):
                holding = table.hand.secrets.holdings[position]
                return PlayerView(seen, seen.hand, seen.hand.players[position], holding, table.channel, previous)
        return replace(before, table=seen) if before else None

    def _add_newcomers(self, table: Table) -> None:
        for seat in table.people:
            person = seat.person
            if person.id not in self._users:
                self._let_go([player for player, user in self._users.items() if user == person.user])
                self._users[person.id] = person.user
                self._players[person.user] = self._messages_of(person)
                self._players[person.user].move_under(self._channel)

    def _let_go(self, players: list[int]) -> None:
        for player in players:
            self._players.pop(self._users.pop(player)).finish()
