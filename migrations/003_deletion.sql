BEGIN;

-- Such a game waits for nobody until it is moved to another channel.
ALTER TABLE games ADD COLUMN channel_deleted INTEGER NOT NULL DEFAULT 0;

-- Servers from which the bot has been removed, and when their games are to be deleted.
CREATE TABLE removals (
    guild INTEGER PRIMARY KEY,
    due REAL NOT NULL
);

-- A player's request to delete a game, which lapses when the wait closes.
CREATE TABLE deletion_requests (
    game INTEGER NOT NULL REFERENCES games,
    user INTEGER NOT NULL,
    wait INTEGER NOT NULL,
    PRIMARY KEY (game, user)
);

PRAGMA user_version = 3;
COMMIT;

-- Without secure_delete, old copies of rows may have stayed in the file's free pages.
VACUUM;
