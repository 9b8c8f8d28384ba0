-- Times are Unix seconds. `guild`, `channel` and `user` are Discord's ids; `player` is ours.

-- One server's season. Once it has ended `guild` is NULL, and its rows are swept away.
CREATE TABLE clubs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER UNIQUE,
    hands INTEGER NOT NULL DEFAULT 0,  -- The number of the last hand dealt.
    policy BLOB NOT NULL,  -- A `Policy` as JSON.
    left_at INTEGER  -- When the bot was removed from the server.
) STRICT;

-- One per person per club. `wallet` and `seated` are the ledger's running balances.
-- A computer has a negative `id` and `user`, and someone who has erased their data has no `user`.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    user INTEGER,
    name TEXT NOT NULL,
    wallet INTEGER NOT NULL DEFAULT 0 CHECK (wallet >= 0),
    seated INTEGER NOT NULL DEFAULT 0 CHECK (seated >= 0),
    total INTEGER,  -- Their sum, for those who are ranked. An index on an expression would read every row.
    UNIQUE (club, user)
) STRICT;
CREATE INDEX players_by_chips ON players (club, total DESC) WHERE total IS NOT NULL;
CREATE INDEX players_by_user ON players (user);

-- Each row is both sides of an entry. 'wallet' and 'table' are the player's own accounts.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    chips INTEGER NOT NULL CHECK (chips > 0),
    reason TEXT NOT NULL,
    hand INTEGER,
    at INTEGER NOT NULL,
    admin INTEGER,  -- The player who gave or took these chips,
    note TEXT  -- and their reason.
) STRICT;
CREATE INDEX ledger_by_player ON ledger (player, at);
CREATE INDEX ledger_notes ON ledger (player) WHERE note IS NOT NULL;

CREATE TRIGGER ledger_moves_chips AFTER INSERT ON ledger BEGIN
    UPDATE players SET
        wallet = wallet + NEW.chips * ((NEW.target = 'wallet') - (NEW.source = 'wallet')),
        seated = seated + NEW.chips * ((NEW.target = 'table') - (NEW.source = 'table')),
        total = total + NEW.chips * ((NEW.target IN ('wallet', 'table')) - (NEW.source IN ('wallet', 'table')))
    WHERE id = NEW.player;
END;

-- Open tables. `state` is a `Table` as JSON, and `messages` says which Discord messages show it.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL UNIQUE,
    messages BLOB,
    state BLOB NOT NULL
) STRICT;

-- Finished hands. `record` is a `Record` as JSON.
CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    number INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    at INTEGER NOT NULL,
    record BLOB NOT NULL,
    UNIQUE (club, number)
) STRICT;

CREATE TABLE results (
    player INTEGER NOT NULL REFERENCES players,
    hand INTEGER NOT NULL,  -- Its number in the player's server.
    net INTEGER NOT NULL,  -- 0 in a tournament, or while the pot is carried.
    dealt INTEGER NOT NULL,  -- 0 for someone who had only paid into the carried pot.
    at INTEGER NOT NULL,
    winnings INTEGER NOT NULL,  -- The player's total after it, for the chart.
    PRIMARY KEY (player, hand)
) STRICT, WITHOUT ROWID;

CREATE TABLE finishes (
    player INTEGER NOT NULL REFERENCES players,
    tournament INTEGER NOT NULL,  -- Its table's id.
    place INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    net INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player, tournament)
) STRICT, WITHOUT ROWID;

-- Results and finishes summed for the leaderboard. A period is 'all', a month ('2027-01') or a week ('2027-W05').
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    computers INTEGER NOT NULL,  -- 1 for play that involved one.
    club INTEGER NOT NULL,
    winnings INTEGER NOT NULL,
    PRIMARY KEY (player, period, computers)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_winnings ON standings (club, period, computers, winnings DESC);

-- See `Stats`. `best` is a hand's rank as text that sorts, then its cards.
CREATE TABLE totals (
    player INTEGER PRIMARY KEY REFERENCES players,
    hands INTEGER NOT NULL,
    cash_hands INTEGER NOT NULL,
    big_blinds REAL NOT NULL,
    showdowns INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    biggest_pot INTEGER NOT NULL,
    best TEXT NOT NULL
) STRICT;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    dm_channel INTEGER,
    dms INTEGER NOT NULL DEFAULT 1,
    ping INTEGER NOT NULL DEFAULT 1,
    pictures INTEGER NOT NULL DEFAULT 1
) STRICT;

-- The slash commands as last sent to Discord, and the ids that it gave them.
CREATE TABLE commands (
    application INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,
    ids BLOB NOT NULL
) STRICT;
