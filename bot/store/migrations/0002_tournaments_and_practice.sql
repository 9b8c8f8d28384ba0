-- The key of the fingerprints that stand for a Discord id where it must outlast an erasure.
CREATE TABLE secrets (fingerprint_key BLOB NOT NULL) STRICT;
INSERT INTO secrets VALUES (randomblob(32));

-- Who erased their data lately, and the free chips that they had had on that day.
CREATE TABLE erasures (
    fingerprint TEXT NOT NULL,
    club INTEGER NOT NULL,
    at INTEGER NOT NULL,
    dailies INTEGER NOT NULL,
    top_ups INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, club)
) STRICT, WITHOUT ROWID;

-- Free chips won from computers, which the ledger knows nothing of.
ALTER TABLE results ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;

-- 1 for the winner of a tournament that was played to its end.
ALTER TABLE finishes ADD COLUMN won INTEGER NOT NULL DEFAULT 0;

-- So that one server's ledger can be read in order without passing over every other's.
ALTER TABLE ledger ADD COLUMN club INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET club = (SELECT club FROM players WHERE id = player);
CREATE INDEX ledger_by_club ON ledger (club);

ALTER TABLE commands DROP COLUMN ids;

-- An erased player has no name, and what to call them is left to whoever shows it.
UPDATE players SET name = '' WHERE user IS NULL;

-- Which Discord messages show a table, as JSON. The row outlasts the table until its closing has been shown.
CREATE TABLE table_messages (id INTEGER PRIMARY KEY, channel INTEGER NOT NULL, messages BLOB NOT NULL) STRICT;
INSERT INTO table_messages SELECT id, channel, coalesce(messages, CAST('{}' AS BLOB)) FROM tables;

-- What a player has yet to do for the first time, and so still gets a tip on.
ALTER TABLE players ADD COLUMN tips TEXT NOT NULL DEFAULT 'bet draw';
UPDATE players SET tips = '' WHERE EXISTS (SELECT 1 FROM results WHERE player = players.id);

-- The best hand that a player has shown in each game: its rank as text that sorts, then its cards.
CREATE TABLE best_hands (
    player INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    hand TEXT NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
INSERT INTO best_hands SELECT player, 'high', best FROM totals WHERE best != '';
ALTER TABLE totals DROP COLUMN best;

-- Open tournaments. `state` is a `Tournament` as JSON. Its lobby's row in `table_messages` has the negative of its id.
CREATE TABLE tournaments (id INTEGER PRIMARY KEY, state BLOB NOT NULL) STRICT;

-- A tournament's tables change channels, and share the lobby's while they wait for threads.
CREATE TABLE open_tables (id INTEGER PRIMARY KEY, state BLOB NOT NULL) STRICT;
INSERT INTO open_tables SELECT id, state FROM tables;
DROP TABLE tables;
ALTER TABLE open_tables RENAME TO tables;

-- A `ranking` is 0 for winnings, 1 for those against computers, and 2 for league points.
ALTER TABLE standings RENAME COLUMN computers TO ranking;
ALTER TABLE standings RENAME COLUMN winnings TO score;

-- Bans outlast seasons and erasures. A player's `banned` repeats them, for the rankings.
CREATE TABLE bans (fingerprint TEXT PRIMARY KEY, guild INTEGER NOT NULL) STRICT, WITHOUT ROWID;
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_banned ON players (club) WHERE banned;

-- The language that someone has chosen, if any, and the one that their Discord was in when they last played.
ALTER TABLE users ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN discord_language TEXT NOT NULL DEFAULT 'en';
