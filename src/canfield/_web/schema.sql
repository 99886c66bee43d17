-- Schema 3. Times are seconds since 1970.

-- A guest has no name and no password.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    folded_name TEXT UNIQUE,
    password_hash TEXT,
    last_deal REAL NOT NULL,
    -- The folded name without what can't be seen. Accounts from schema 1 may share one.
    likeness TEXT,
    has_played INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX guests ON players (has_played, last_deal) WHERE name IS NULL;
CREATE INDEX likenesses ON players (likeness);

CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- It is moved on while the session is in use.
    created REAL NOT NULL
);
CREATE INDEX sessions_of_a_player ON sessions (player);

-- Until it is `begun`, a row is only a look at a deal, which counts for nothing.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    preset TEXT NOT NULL,
    draw INTEGER NOT NULL,
    scheme TEXT NOT NULL,
    seed TEXT NOT NULL,
    number INTEGER,
    difficulty TEXT,
    shuffled INTEGER NOT NULL,
    -- A digest of the deal, which is the same whatever the rules or the way to it.
    cards BLOB NOT NULL,
    line TEXT NOT NULL DEFAULT '',
    played INTEGER NOT NULL DEFAULT 0,
    actions INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    started REAL,
    finished REAL,
    unranked TEXT,
    -- The first move, or the first help from the solver if that came before.
    begun REAL,
    last_move REAL,
    -- What the statistics count, 'won' or 'lost', and since when. It is never changed.
    outcome TEXT,
    counted REAL,
    -- The game behind the last fair hint, which is the fair player's after `fair_start` moves.
    fair_start INTEGER,
    fair_line TEXT,
    -- The fields of the rules, other than the draw, that differ from the preset's, as JSON.
    changes TEXT NOT NULL DEFAULT '{}',
    -- The text of a position that the player gave. The seed is then empty.
    layout TEXT,
    -- Until it is played on: 1 if it came from a guest, or 2 if the account had begun its cards too.
    handed_over INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_of_a_player ON games (player, cards);
CREATE INDEX ranked_wins ON games (preset, draw, number, player, started, finished, actions)
WHERE finished IS NOT NULL AND unranked IS NULL;

-- Stretches of seeds from 0 up, all decided. `won` has a bit for each seed, the highest bit first.
CREATE TABLE numbering (
    preset TEXT NOT NULL,
    draw INTEGER NOT NULL,
    first_seed INTEGER NOT NULL,
    first_number INTEGER NOT NULL,
    seeds INTEGER NOT NULL,
    won BLOB NOT NULL,
    PRIMARY KEY (preset, draw, first_seed)
);
