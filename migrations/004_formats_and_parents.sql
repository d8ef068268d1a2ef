BEGIN;

-- `info` is the referee's part of the snapshot, and `state` is the game's.
ALTER TABLE games RENAME COLUMN desk TO info;

-- The format of all of a game's JSON. An older one is upgraded when the game is next loaded.
ALTER TABLE games ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- The game of which this one is a part, as a battle is of its campaign.
ALTER TABLE games ADD COLUMN parent INTEGER;
CREATE INDEX games_by_parent ON games (parent) WHERE parent IS NOT NULL;

PRAGMA user_version = 4;
COMMIT;
