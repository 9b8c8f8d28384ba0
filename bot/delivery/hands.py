"""Everyone's cards at one table. This is the only place where a holding meets a Discord user."""

from collections.abc import Callable

from discord import Interaction

from bot.delivery.guest import Guest, Sight
from bot.delivery.places import Channel
from bot.delivery.post import Post
from bot.delivery.tokens import Token
from bot.poker.hand.cards import Cards
from bot.poker.refusal import Refusal
from bot.poker.table.state import SittingOut, Table, public
from bot.store.addresses import Ids
from bot.store.preferences import PreferenceCache


class Hands:
    def __init__(self, channel: Channel, table: Table, tastes: PreferenceCache, on_posted: Callable[[], None]) -> None:
        self._channel, self._table, self._tastes, self._on_posted = channel, table, tastes, on_posted
        self._guests: dict[int, Guest] = {}  # By user. Someone who leaves stays here until the next hand.
        self._users: dict[int, int] = {}  # By player.

    def show(self, table: Table, sent: Ids) -> None:
        if table.number != self._table.number and not table.closed:
            for guest in self._guests.values():
                guest.clear()
            self._guests = {user: guest for user, guest in self._guests.items() if table.seat_of(user)}
            self._users = {}
        self._table, seen = table, public(table)
        self._users |= {seat.person.id: seat.person.user for seat in table.people}
        if (hand := table.hand) is None:
            return
        away = {seat.person.id for seat in table.seats if table.tournament and not seat.present}
        for player, holding in zip(hand.players, hand.secrets.holdings, strict=True):
            if user := self._users.get(player.id):
                guest = self._guest(user)
                guest.see(Sight(seen, player, holding))
                if not (hand.over or player.folded or player.id in away):
                    guest.deliver(sent.get(self._key(player.id)))

    def repaint(self) -> None:
        """A crash may have come between a draw and its DM."""
        for guest in self._guests.values():
            if guest.dm.wanted and guest.sight and guest.sight.holding.fresh:
                guest.dm.repaint()

    @property
    def dms(self) -> dict[str, Post]:
        return {self._key(guest.sight.player.id): guest.dm for guest in self._guests.values() if guest.sight}

    @property
    def panels(self) -> list[Post]:
        return [guest.panel for guest in self._guests.values()]

    def cards_of(self, user: int) -> Cards:
        """Those that they may still draw to."""
        sight = guest.sight if (guest := self._guests.get(user)) else None
        return sight.holding.cards if sight and sight.playing and sight.player.drew is None else ()

    def lend(self, interaction: Interaction, token: Token) -> None:
        if interaction.channel_id == self._table.channel:
            self._channel.pictures &= interaction.app_permissions.attach_files
            if self._table.seat_of(interaction.user.id):
                self._guest(interaction.user.id).lend(token)

    async def open_panel(self, interaction: Interaction, note: str | None = None) -> None:
        token = Token(interaction)
        await self._holder(interaction.user.id).open_panel(token, note)
        self.lend(interaction, token)

    async def answer(self, interaction: Interaction) -> None:
        assert interaction.message is not None
        token = Token(interaction)
        await self._holder(interaction.user.id).answer(token, interaction.message.id, interaction.guild_id is None)
        self.lend(interaction, token)

    def _holder(self, user: int) -> Guest:
        if (guest := self._guests.get(user)) and guest.sight:
            return guest
        if seat := self._table.seat_of(user):
            raise Refusal("You have no cards yet.") if seat.present else SittingOut()
        raise self._table.stranger()

    def _guest(self, user: int) -> Guest:
        if user not in self._guests:
            self._guests[user] = Guest(self._channel, user, self._tastes, self._dm_posted)
        return self._guests[user]

    def _dm_posted(self) -> None:
        if not any(guest.dm.posting for guest in self._guests.values()):  # One commit for a whole deal's DMs.
            self._on_posted()

    def _key(self, player: int) -> str:
        return f"dm:{player}:{self._table.number}"
