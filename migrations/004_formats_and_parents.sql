BEGIN;

-- `info` is the referee's part of the snapshot, and `state` is the game's.
ALTER TABLE games RENAME COLUMN desk TO info;

-- The format of all of a game's JSON. An older one is upgraded when the game is next loaded.
ALTER TABLE games ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- The game of which this one is a part, as a battle is of its campaign.
ALTER TABLE games ADD COLUMN parent INTEGER;
CREATE INDEX games_by_parent ON games (parent) WHERE parent IS NOT NULL;

-- The maps of a game's replay. Format 1 kept them among the events, from which its upgrade moves them.
-- From format 2, an event's `audience` is a JSON list of sides, or NULL for everybody.
CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    data TEXT NOT NULL
);
CREATE INDEX frames_by_game ON frames (game, id);

PRAGMA user_version = 4;
COMMIT;
