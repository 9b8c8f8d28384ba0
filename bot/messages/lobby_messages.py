"""A tournament's own messages: its lobby or scoreboard, its reminders, and the panels that follow its players."""

from collections.abc import Awaitable, Callable

from discord import Interaction

from bot.language import in_use, speaking
from bot.messages.channel import BOARD, ChannelTarget
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.pings import Pings
from bot.messages.player_messages import PlayerMessages
from bot.messages.saved_ids import SINCE, SavedIds
from bot.messages.synced import OnToken, SyncedMessage
from bot.messages.tokens import Token
from bot.poker.people import Person
from bot.poker.table.moves import Ending
from bot.poker.table.state import public
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.state import Tournament
from bot.store.discord_ids import Ids
from bot.views import lobby as views
from bot.views.screen import Screen


class LobbyMessages:
    def __init__(self, outlets: Outlets, tournament: Tournament, ids: Ids, on_lost: Callable[[], None]) -> None:
        self._outlets, self._tournament = outlets, tournament
        self._saved = SavedIds(outlets.discord_ids, outlets.tasks, -tournament.id, tournament.channel, ids)
        self._channel = ChannelTarget(
            outlets.rest, outlets.tasks, outlets.strays, tournament.channel, self._saved, on_lost
        )
        self._board = self._channel.adopt(BOARD)
        self._channel.put_first(self._board)
        self._reminders = Pings(self._channel, self._saved.names("reminder"))
        self._players: dict[int, PlayerMessages] = {}
        self._drawn: object = None

    @property
    def link(self) -> str:
        return self._channel.link(self._tournament.guild)

    @property
    def language(self) -> str:
        return self._outlets.preferences.channel_language(self._tournament.guild, self._tournament.language)

    @property
    def is_posted(self) -> bool:
        return self._board.exists

    def is_in(self, channel: int | None) -> bool:
        return self._tournament.channel == channel

    def messages_of(self, person: Person) -> PlayerMessages:
        if person.id not in self._players:
            self._players[person.id] = PlayerMessages(self._outlets, self._channel, self._saved, person)
        return self._players[person.id]

    def show(self, floor: Floor, urgency: Urgency = Urgency.TABLE) -> None:
        with speaking(self.language):
            self._show(floor, urgency)

    def _show(self, floor: Floor, urgency: Urgency) -> None:
        tournament = floor.tournament
        seating = [(table.channel, [(seat.person.id, seat.present) for seat in table.seats]) for table in floor.open]
        if self._drawn == (tournament, seating, in_use.get()):
            return
        before, self._tournament = self._tournament, tournament
        if tournament.started and len(tournament.entrants) < len(before.entrants):
            for screen in views.turned_away(person for person in before.people if not tournament.entrant(person.id)):
                self._post_below(screen)
        if tournament.in_threads or not tournament.started:  # Otherwise its table has taken its place.
            self._board.show(views.lobby(tournament, [public(table) for table in floor.open]), urgency)
        self._reminders.show(views.reminders(tournament, self.link))
        if tournament.closed:
            self._close()
        self._drawn = tournament, seating, in_use.get()

    def welcome(self, person: Person) -> None:
        if self._outlets.preferences[person.user].dms:
            self._outlets.tasks.start(self._outlets.dms.open_ahead(person.user))

    async def give_way(self, table_posted: Callable[[], Awaitable[None]] | None) -> None:
        """To the table in its own channel. It stays until that is posted, which answers the press on `Deal`."""
        if table_posted:
            await table_posted()
        self._board.show(None)

    def announce(self, role: int) -> None:
        with speaking(self.language):
            self._post_below(views.announcement(self._tournament, role))

    def _post_below(self, screen: Screen) -> None:
        SyncedMessage(self._channel).show(screen, Urgency.TURN)

    def _close(self) -> None:
        tournament = self._tournament
        if tournament.in_threads and tournament.closed in (Ending.CHANNEL_LOST, Ending.NO_THREAD):
            for person in tournament.people:
                if not (messages := self.messages_of(person)).view:  # A panel says it itself.
                    with speaking(messages.language):
                        messages.tell(views.last_word_by_dm(tournament, person.id))
        if tournament.closed is not Ending.CHANNEL_LOST and (tournament.in_threads or not tournament.started):
            for screen in views.last_word(tournament):
                self._post_below(screen)
        self._outlets.tasks.start(self._forget_when_shown())

    async def _forget_when_shown(self) -> None:
        for message in (self._board, *self._reminders.messages):
            await message.idle()
        if self._board.id:
            self._outlets.strays.release(self._board.id)
        self._saved.forget_all()

    def is_pressed(self, interaction: Interaction) -> bool:
        """They may have seen it before we heard its id."""
        message = interaction.message
        return bool(
            message and not message.flags.ephemeral and interaction.guild_id and self._board.id in (message.id, None)
        )

    def answer(self, interaction: Interaction, then: OnToken | None = None) -> None:
        """In place for a press on it, and otherwise afresh at the bottom."""

        def answered(token: Token) -> None:
            self._channel.offer_token(token)
            tournament = self._tournament
            if not tournament.in_threads and (person := tournament.entrant(tournament.player_of(interaction.user.id))):
                self.messages_of(person).offer_token(token)
            with speaking(self.language):  # Their link leads here.
                self._reminders.show(views.reminders(tournament, self.link))
            if then:
                then(token)

        if self._board.exists and not self.is_pressed(interaction):
            self._board = self._board.repost()
            self._channel.put_first(self._board)
        self._board.answer(interaction, answered)

    def note_deleted(self, messages: set[int]) -> None:
        if self._board.id in messages:
            self._board.on_deleted()

    async def search_for_strays(self) -> None:
        tournament = self._tournament
        if tournament.in_threads or not tournament.started:  # Otherwise its table searches there.
            await self._outlets.strays.search(tournament.channel, self._saved.get(SINCE) or tournament.id)
