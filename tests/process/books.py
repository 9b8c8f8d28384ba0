"""What the bot has on disk, read through a connection of our own."""

import sqlite3
from contextlib import closing

from msgspec import json

from bot.poker.table.record import Record, record
from bot.poker.table.state import Table, public
from bot.poker.tournament.state import Tournament


class Books:
    """The database at one instant. Tables are by channel, and hands by channel and number."""

    def __init__(self, path):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            db.execute("BEGIN")
            tables = db.execute("SELECT state, messages FROM tables LEFT JOIN table_messages USING (id)").fetchall()
            tournaments = db.execute("SELECT state FROM tournaments").fetchall()
            hands = db.execute("SELECT channel, number, record FROM hands").fetchall()
            players = db.execute("SELECT id, user, name, wallet, seated FROM players").fetchall()
            self.payments = db.execute("SELECT player, hand FROM ledger WHERE source = 'pot' AND hand").fetchall()
        tables = [(json.decode(state, type=Table), json.decode(ids or "{}")) for state, ids in tables]
        self.tournaments = {each.id: each for each in (json.decode(state, type=Tournament) for (state,) in tournaments)}
        self.tables = {table.channel: table for table, _ in tables if not table.needs_thread}
        self.boards = {table.channel: ids.get("board") for table, ids in tables}
        self.finished = {(channel, number): json.decode(facts, type=Record) for channel, number, facts in hands}
        self.hands = self.finished | {(t.channel, t.number): record(t.live) for t in self.tables.values() if t.live}
        self.ids = {user: player for player, user, *_ in players}  # Nobody here plays in two servers.
        self.names = {player: name for player, _, name, *_ in players}
        self.chips = {user: (wallet, seated) for _, user, _, wallet, seated in players}

    def public(self, table):
        return public(table, self.tournaments.get(table.tournament_id))

    def log(self, channel):
        """What has happened in the latest hand there."""
        return self.tables[channel.id].hand.log
