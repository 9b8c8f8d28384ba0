"""The open tables and tournaments, as they were last committed."""

from collections.abc import Iterator

from bot.language import Markup
from bot.poker.refusal import Refusal
from bot.poker.table.state import Table
from bot.poker.tournament.floor import Floor
from bot.poker.tournament.state import Tournament
from bot.services.requests import Closed

Game = Table | Tournament


class OpenGames:
    def __init__(self) -> None:
        self._tables: dict[int, Table] = {}
        self._by_channel: dict[int, int] = {}
        self._tournaments: dict[int, Tournament] = {}
        self._tournament_ids: dict[int, int] = {}  # By the id of the lobby, and of every table that it has had.

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._tables.values()))

    def __getitem__(self, table: int) -> Table:
        if table in self._tables:
            return self._tables[table]
        if tournament := self.tournament_of(table):
            lobby = Markup(f"<#{tournament.channel}>")
            raise Refusal("That table has broken up. The scoreboard in {channel} says who is where.", channel=lobby)
        raise Closed

    @property
    def tournaments(self) -> list[Tournament]:
        return list(self._tournaments.values())

    def tournament_of(self, game: int) -> Tournament | None:
        """The tournament with this id, or with a table that has or had it."""
        return self._tournaments.get(self._tournament_ids.get(game, 0))

    def game(self, game: int) -> Game:
        """The table with this id, or else the tournament."""
        return self._tables.get(game) or self.tournament_of(game) or self[game]

    def is_open(self, game: int) -> bool:
        return game in self._tables or game in self._tournament_ids

    def floor(self, tournament: Tournament) -> Floor:
        return Floor(tournament, tuple([self._tables[table] for table in tournament.tables]))

    def in_channel(self, channel: int | None) -> Table | None:
        return self._tables.get(self._by_channel.get(channel or 0, 0))

    def lobbies_in(self, channel: int | None) -> list[Tournament]:
        return [tournament for tournament in self._tournaments.values() if tournament.channel == channel]

    def occupant(self, channel: int | None) -> Game | None:
        """The channel's table, or the tournament that will play at it."""
        return self.in_channel(channel) or next(
            (each for each in self.lobbies_in(channel) if not each.in_threads), None
        )

    @property
    def games(self) -> list[Game]:
        """The cash tables and the tournaments."""
        return [*(table for table in self._tables.values() if not table.tournament_id), *self._tournaments.values()]

    def in_guild(self, guild: int) -> list[Game]:
        return [game for game in self.games if game.guild == guild]

    def seated_at(self, tournament: Tournament, user: int) -> Table | None:
        return self.floor(tournament).table_of(tournament.player_of(user))

    def tournament_table_of(self, guild: int, user: int) -> Table | None:
        """In any of the server's tournaments that play in threads."""
        in_threads = (each for each in self.tournaments if each.guild == guild and each.in_threads)
        return next(filter(None, (self.seated_at(each, user) for each in in_threads)), None)

    def _keep_table(self, table: Table) -> None:
        if (was := self._tables.get(table.id)) and not was.needs_thread:
            del self._by_channel[was.channel]
        if table.closed:
            self._tables.pop(table.id, None)
        else:
            self._tables[table.id] = table
            if not table.needs_thread:
                self._by_channel[table.channel] = table.id

    def _keep_tournament(self, tournament: Tournament) -> None:
        was, self._tournaments[tournament.id] = self._tournaments.get(tournament.id), tournament
        if was and was.opened == tournament.opened and not tournament.closed:
            return
        ids = {tournament.table_id(number) for number in range(tournament.opened + 1)}
        self._tournament_ids |= dict.fromkeys(ids, tournament.id)
        if tournament.closed:
            del self._tournaments[tournament.id]
            for each in ids:
                del self._tournament_ids[each]
