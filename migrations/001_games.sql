BEGIN;

-- The snapshot is the truth: `state` is the game's, and `desk` is the referee's (seats, drafts, settings).
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    board INTEGER,
    headline TEXT NOT NULL,  -- its name and how it stands, so that a list of games loads none of them
    desk TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX games_by_channel ON games (channel, id);

-- Who owes an answer, copied out of each desk.
CREATE TABLE awaited (
    game INTEGER NOT NULL REFERENCES games,
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    PRIMARY KEY (game, user)
);
CREATE INDEX awaited_by_user ON awaited (guild, user);

CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    interaction INTEGER UNIQUE,
    user INTEGER,
    what TEXT NOT NULL,
    at REAL NOT NULL
);

-- Events and rolls carry the wait whose closing caused them, so that a rewind can mark them undone.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL,
    step TEXT NOT NULL,
    audience TEXT,
    outcome TEXT NOT NULL,
    working TEXT NOT NULL,
    routine INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX events_by_game ON events (game, id);

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    data TEXT NOT NULL
);
CREATE INDEX rolls_by_game ON rolls (game, id);

CREATE TABLE secrets (
    game INTEGER NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    secret TEXT NOT NULL,
    revealed INTEGER NOT NULL,
    PRIMARY KEY (game, secret)
);

CREATE TABLE checkpoints (
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    title TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (game, wait)
);

-- AUTOINCREMENT, because a row's id is its message's nonce and must never come round again.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games,
    channel INTEGER NOT NULL,
    post TEXT  -- NULL asks for the board to be brought up to date
);
CREATE INDEX outbox_by_channel ON outbox (channel, id);

CREATE TABLE timers (
    game INTEGER NOT NULL REFERENCES games,
    user INTEGER NOT NULL,  -- whom to remind, or 0 for the deadline itself
    due REAL NOT NULL,
    PRIMARY KEY (game, user)
);
CREATE INDEX timers_by_due ON timers (due);

CREATE TABLE visits (
    game INTEGER NOT NULL REFERENCES games,
    user INTEGER NOT NULL,
    event INTEGER NOT NULL,
    PRIMARY KEY (game, user)
);

-- Small facts that belong to no game: a player's notifications, a server's GM role, the heartbeat.
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

PRAGMA user_version = 1;
COMMIT;
