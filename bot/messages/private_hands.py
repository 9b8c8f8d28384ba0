"""Everyone's cards at one table. This is the only place where a holding meets a Discord user."""

from discord import Interaction

from bot.messages.channel import ChannelTarget
from bot.messages.outlets import Outlets
from bot.messages.player_messages import PlayerMessages, PlayerView
from bot.messages.saved_ids import SavedIds
from bot.messages.tokens import Token
from bot.poker.refusal import Refusal
from bot.poker.table.state import PublicTable, SittingOut, Table


class PrivateHands:
    def __init__(self, outlets: Outlets, channel: ChannelTarget, saved: SavedIds, table: Table) -> None:
        self._outlets, self._channel, self._saved, self._table = outlets, channel, saved, table
        self._players: dict[int, PlayerMessages] = {}  # By user. Someone who leaves stays here until the next hand.
        self._users: dict[int, int] = {}  # By player.

    def show(self, table: Table, seen: PublicTable) -> None:
        if table.number != self._table.number and not table.closed:
            for messages in self._players.values():
                messages.clear()
            self._players = {user: each for user, each in self._players.items() if table.seat_of(user)}
            self._users = {}
        self._table = table
        self._users |= {seat.person.id: seat.person.user for seat in table.people}
        if (hand := table.hand) is None:
            return
        away = {seat.person.id for seat in table.seats if table.tournament and not seat.present}
        for player, holding in zip(hand.players, hand.secrets.holdings, strict=True):
            if user := self._users.get(player.id):
                dealt_in = not (hand.over or player.folded or player.id in away)
                self._messages(user).show(PlayerView(seen, player, holding), dealt_in)

    def has_cards(self, user: int) -> bool:
        return self._messages(user).has_cards

    def offer_token(self, user: int, token: Token) -> None:
        if self._table.seat_of(user):
            self._messages(user).offer_token(token)

    def open_panel(self, interaction: Interaction, note: str | None = None) -> None:
        self._holder(interaction.user.id).open_panel(interaction, note)

    def answer(self, interaction: Interaction) -> None:
        self._holder(interaction.user.id).answer(interaction)

    def _holder(self, user: int) -> PlayerMessages:
        if (messages := self._players.get(user)) and messages.view:
            return messages
        if seat := self._table.seat_of(user):
            raise Refusal("You have no cards yet.") if seat.present else SittingOut()
        raise self._table.stranger()

    def _messages(self, user: int) -> PlayerMessages:
        if user not in self._players:
            self._players[user] = PlayerMessages(self._outlets, self._channel, self._saved, user)
        return self._players[user]
