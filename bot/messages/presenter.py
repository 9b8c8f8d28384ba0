"""Shows each committed change, and answers the interaction that came with it."""

from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary

from discord import Interaction, Message

from bot.language import _, in_use, speaking
from bot.messages import replies
from bot.messages.lobby_messages import LobbyMessages
from bot.messages.outlets import Outlets
from bot.messages.paced_rest import Urgency
from bot.messages.player_messages import PlayerMessages
from bot.messages.recovery import show_closing
from bot.messages.synced import SyncedMessage
from bot.messages.table_messages import TableMessages
from bot.messages.target import EphemeralTarget
from bot.messages.tokens import Token, can_answer
from bot.poker.hand.moves import Bet, Move, Pick, Queue
from bot.poker.refusal import Refusal, Stale
from bot.poker.table.moves import ChangeRules, Join, Kick, Leave, Rebuy
from bot.poker.table.state import Table
from bot.poker.tournament.state import Tournament
from bot.poker.tournament.transition import TournamentChange, go_to
from bot.services.games import Game
from bot.services.requests import Request, Update
from bot.services.tables import Tables
from bot.services.tasks import log_bug
from bot.store.discord_ids import Ids
from bot.views import actions
from bot.views.receipts import receipt, tournament_receipt
from bot.views.screen import Screen
from bot.views.text import bold, refusal, say


class Presenter:
    def __init__(self, outlets: Outlets, tables: Tables) -> None:
        self._outlets, self._tables = outlets, tables
        self._messages: dict[int, TableMessages] = {}
        self._lobbies: dict[int, LobbyMessages] = {}
        self._before_restart: dict[int, tuple[int, Ids]] = {}
        self._illustrated: WeakValueDictionary[int, SyncedMessage] = WeakValueDictionary()  # While they upload.
        tables.subscribe(self._show)

    async def load(self) -> None:
        saved = self._before_restart = await self._outlets.discord_ids.messages()
        for tournament in self._tables.tournaments:
            self._add_lobby(tournament, saved.pop(-tournament.id, (0, {}))[1])
        for table in self._tables:
            channel, ids = saved.pop(table.id, (0, {}))
            self._add(table, ids if channel == table.channel else {})

    def clear_up(self) -> None:
        """Put right what a crash left behind. Call it once the servers are known."""
        for messages in self._messages.values():
            self._outlets.tasks.start(messages.search_for_strays())
        for lobby in self._lobbies.values():
            self._outlets.tasks.start(lobby.search_for_strays())
        while self._before_restart:
            table, (channel, ids) = self._before_restart.popitem()
            self._outlets.tasks.start(show_closing(self._outlets, table, channel, ids))

    def _add(self, table: Table, ids: Ids | None) -> TableMessages:
        on_lost, lobby = (
            partial(self._tables.lose_channel, table.id, table.channel),
            self._lobbies.get(table.tournament_id),
        )
        self._messages[table.id] = TableMessages(self._outlets, table, ids, on_lost, lobby)
        return self._messages[table.id]

    def _add_lobby(self, tournament: Tournament, ids: Ids) -> LobbyMessages:
        on_lost = partial(self._tables.lose_lobby, tournament.id)
        self._lobbies[tournament.id] = LobbyMessages(self._outlets, tournament, ids, on_lost)
        return self._lobbies[tournament.id]

    def _show(self, update: Update) -> None:
        request, whole = update.request, update.tournament
        tournament, urgency = whole.tournament if whole else None, Urgency.TABLE if request else Urgency.UPKEEP
        lobby = (self._lobbies.get(tournament.id) or self._add_lobby(tournament, {})) if tournament else None
        interaction = request.origin if request and isinstance(request.origin, Interaction) else None
        asked_at = None
        if interaction and update.game.player_of(interaction.user.id):
            self._remember_locale(interaction)
        for change in update.changes:
            table, housed = change.table, change.before.needs_thread and not change.table.needs_thread
            messages = (not housed and self._messages.get(table.id)) or self._add(table, None)
            if interaction and request and request.game == table.id:
                asked_at = messages
                _note(messages, interaction, request.move)
            messages.show(table, tournament, urgency, change.names)
            if table.closed:
                del self._messages[table.id]
        if whole and lobby:
            self._show_lobby(lobby, whole, urgency)
        if interaction and request:
            self._answer(asked_at, lobby, interaction, update, request)

    def _show_lobby(self, lobby: LobbyMessages, change: TournamentChange, urgency: Urgency) -> None:
        tournament = change.tournament
        try:
            lobby.show(change.floor, urgency)
        except Exception as error:  # It is drawn again at the next move, and no clock depends on it.
            log_bug(f"The lobby of tournament {tournament.id} could not be shown", error)
        if len(tournament.entrants) != len(change.before.entrants):
            for person in {*tournament.people} - {*change.before.entrants}:
                lobby.welcome(person)
        if tournament.started and not tournament.in_threads and lobby.is_posted:
            table = self._messages.get(tournament.id)
            self._outlets.tasks.start(lobby.give_way(table.posted if table else None))
        if tournament.closed:
            del self._lobbies[tournament.id]

    def _answer(
        self,
        table: TableMessages | None,
        lobby: LobbyMessages | None,
        interaction: Interaction,
        update: Update,
        request: Request,
    ) -> None:
        """A press is answered by redrawing what was pressed, and a command with whatever it was about."""
        move, user, start = request.move, interaction.user.id, self._outlets.tasks.start
        whole, player = update.tournament, table and table.hands.get(user)
        is_news, game, preferences = isinstance(move, Kick | ChangeRules), update.game, self._outlets.preferences
        with speaking(preferences.channel_language(game.guild, game.language) if is_news else in_use.get()):
            note = tournament_receipt(whole, move, user) if whole else receipt(update.changes[0], move, user)
        board = table or lobby
        if table and table.is_broken:
            start(self.tell(interaction, Screen([_("That's done, but I couldn't show it. I'll keep trying.")])))
        elif request.confirmed is not None:
            start(replies.redraw(interaction, note or Screen([_("Done.")])))
        elif player and player.view and (_is_on_panel(interaction) or isinstance(move, Pick)):
            # A typed draw is answered privately, because Discord shows everyone the options of a public answer.
            bought = note and isinstance(move, Join | Rebuy) and note.blocks[0].replace("\n", " ")
            player.answer(interaction, _is_on_panel(interaction), bold(bought) if bought else None)
        elif not (board and board.is_in(interaction.channel_id)) or _is_on_panel(interaction):
            start(self.tell(interaction, note or Screen([_("Done.")])))
        elif note is None:
            board.answer(interaction)
        elif isinstance(move, Join) or (isinstance(move, Leave) and interaction.message):
            stays = game.seat_of(user) if isinstance(game, Table) else self._tables.seated_at(game, user)
            follow = isinstance(move, Join) or stays  # Otherwise the table says it all.
            board.answer(interaction, partial(self._follow_with, interaction, note) if follow else None)
        else:
            start(self.tell(interaction, note, private=not is_news))

    def _remember_locale(self, interaction: Interaction) -> None:
        """Only of someone in a game, as nothing is kept of an onlooker."""
        self._outlets.preferences.remember_locale(interaction.user.id, interaction.locale.value)

    def _follow_with(self, interaction: Interaction, note: Screen, _token: Token) -> None:
        self._outlets.tasks.start(self.tell(interaction, note))

    # Answers that change nothing.

    def _messages_of(self, table: Table) -> TableMessages:
        """Straight after a restart, the table may not have been shown yet."""
        messages = self._messages[table.id]
        messages.show(table, self._tables.tournament_of(table.id), Urgency.UPKEEP)
        return messages

    def bring_down(self, game: Game, interaction: Interaction) -> None:
        if isinstance(game, Table):
            self._messages_of(game).answer(interaction)
        else:
            self._lobbies[game.id].show(self._tables.floor(game), Urgency.UPKEEP)
            self._lobbies[game.id].answer(interaction)

    def retranslate(self, games: Iterable[Game]) -> None:
        """A language has been changed. Only the messages that are in another one now are rewritten."""
        for game in games:
            if isinstance(game, Table):
                self._messages_of(game)
            else:
                self._lobbies[game.id].show(floor := self._tables.floor(game), Urgency.UPKEEP)
                self.retranslate(floor.tables)

    def link(self, game: Game) -> str:
        return (self._messages.get(game.id) or self._lobbies[game.id]).link

    def announce(self, tournament: Tournament, role: int) -> None:
        if lobby := self._lobbies.get(tournament.id):
            lobby.announce(role)

    def open_panel(self, table: Table, interaction: Interaction, why: Refusal | None = None) -> None:
        if table.seat_of(interaction.user.id):
            self._remember_locale(interaction)
        messages, tournament = self._messages_of(table), self._tables.tournament_of(table.id)
        home = tournament and self._tables.seated_at(tournament, interaction.user.id)
        if home and home.id != table.id:
            raise go_to(home)
        _note(messages, interaction, None)
        messages.hands.holder(interaction.user.id).answer(interaction, False, bold(say(why.sentences)) if why else None)

    def show_hint(self, table: Table, interaction: Interaction, hint: str) -> None:
        messages = self._messages_of(table)
        _note(messages, interaction, None)
        player = messages.hands.holder(interaction.user.id)
        player.keep_hint(hint)
        player.answer(interaction, _is_on_panel(interaction))

    def expect_deliberate(self, interaction: Interaction, action: actions.Action) -> None:
        """Nobody pays a price that they had no time to read."""
        if (player := self._panel_pressed(interaction, action)) and player.is_too_soon(interaction, action):
            raise Refusal("That button had only just appeared, so I did nothing. Press it again if you meant it.")

    def _panel_pressed(self, interaction: Interaction, action: actions.Action | None) -> PlayerMessages | None:
        if not isinstance(action, actions.TableAction) or isinstance(action, actions.ConfirmMove):
            return None
        messages = self._messages.get(action.table)
        return messages.hands.get(interaction.user.id) if messages and _is_on_panel(interaction) else None

    async def refuse(self, interaction: Interaction, error: Refusal, action: actions.Action | None) -> None:
        """Say why not. A panel says it itself, and a stale button's table is redrawn."""
        if isinstance(action, actions.TableAction) and action.table in self._messages:
            messages, player = self._messages_of(self._tables[action.table]), self._panel_pressed(interaction, action)
            if player and player.view and not messages.is_broken and can_answer(interaction):
                _note(messages, interaction, None)
                player.answer(interaction, True, bold(say(error.sentences)))
                return
            if isinstance(error, Stale):
                messages.repaint_pressed(interaction)
        await self.tell(interaction, refusal(error))

    async def tell(self, interaction: Interaction, screen: Screen, private: bool = True) -> None:
        """Send a message that is not kept up. Its token can then bring a seated player their panel."""
        if token := await replies.send(interaction, screen, private):
            self._told(interaction.channel_id, interaction.user.id, token)

    def _told(self, channel: int | None, user: int, token: Token) -> None:
        if messages := self.in_channel(channel):
            messages.note_answer()
            if player := messages.hands.get(user):
                player.offer_token(token)

    def illustrate(self, interaction: Interaction, screen: Screen) -> None:
        """Answer privately, or redraw a private answer, with the text at once and its picture to follow."""
        outlets, pressed = self._outlets, interaction.message.id if interaction.message else None
        new = SyncedMessage(EphemeralTarget(outlets.rest, outlets.tasks), pressed)
        message = self._illustrated.setdefault(pressed or interaction.id, new)
        message.show(screen if outlets.preferences[interaction.user.id].pictures else screen.text_only)
        message.answer(interaction, partial(self._told, interaction.channel_id, interaction.user.id))

    # What the gateway says of the tables' surroundings.

    def in_channel(self, channel: int | None) -> TableMessages | None:
        table = self._tables.in_channel(channel)
        return self._messages.get(table.id) if table else None

    def note_deleted(self, channel: int, deleted: set[int]) -> None:
        for tournament in self._tables.lobbies_in(channel):
            self._lobbies[tournament.id].note_deleted(deleted)
        if messages := self.in_channel(channel):
            messages.note_deleted(deleted)

    def saw_own_message(self, message: Message) -> None:
        self._outlets.strays.check(message)

    def claim_time_owed(self, table: Table) -> float:
        return self._messages[table.id].claim_time_owed() if table.id in self._messages else 0


def _is_on_panel(interaction: Interaction) -> bool:
    """Any other message with a table's buttons is public, or is a confirmation."""
    message = interaction.message
    return message is not None and (interaction.guild_id is None or message.flags.ephemeral)


def _note(messages: TableMessages, interaction: Interaction, move: Move | None) -> None:
    """What an interaction tells us of the channel, and of where its player is looking."""
    messages.note_permissions(interaction)
    if player := messages.hands.get(interaction.user.id):
        player.note_press(in_dm=interaction.guild_id is None)
        if isinstance(move, Bet | Queue):
            player.note_bet(by_panel=_is_on_panel(interaction))
