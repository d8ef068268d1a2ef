-- `compress` and `zlib_to_zstd` are in bot/storage/compressing.py.
BEGIN;

ALTER TABLE games RENAME COLUMN state TO old_state;
ALTER TABLE games ADD COLUMN state BLOB NOT NULL DEFAULT x'';
UPDATE games SET state = compress(old_state), old_state = '';
ALTER TABLE games DROP COLUMN old_state;

-- At depth 0 a snapshot is whole. Any other is compressed with the game's previous checkpoint as its prefix.
ALTER TABLE checkpoints ADD COLUMN depth INTEGER NOT NULL DEFAULT 0;
UPDATE checkpoints SET snapshot = zlib_to_zstd(snapshot);

-- A row of the log is now a batch, in the form that bot/storage/batches.py describes.
ALTER TABLE events RENAME TO old_events;
ALTER TABLE rolls RENAME TO old_rolls;
ALTER TABLE frames RENAME TO old_frames;

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL,
    batch BLOB NOT NULL
);

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    batch BLOB NOT NULL
);

CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    wait INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    batch BLOB NOT NULL
);

-- A batch takes the id of its last row. One also ends where a player has read to, so that no recap changes.
INSERT INTO events
WITH ends AS (
    SELECT id, game, wait, undone, turn,
        (wait, undone, turn) IS NOT (lead(wait) OVER log, lead(undone) OVER log, lead(turn) OVER log)
            OR id IN (SELECT event FROM visits) AS is_last
    FROM old_events WINDOW log AS (PARTITION BY game ORDER BY id)
), runs AS (
    SELECT *, lag(id, 1, 0) OVER (PARTITION BY game ORDER BY id) AS previous FROM ends WHERE is_last
)
SELECT id, game, wait, undone, turn, compress((
    SELECT json_group_array(json_array(step, audience, outcome, working, routine, data))
    FROM (SELECT * FROM old_events WHERE game = runs.game AND id > runs.previous AND id <= runs.id ORDER BY id)
)) FROM runs ORDER BY id;

INSERT INTO rolls
WITH ends AS (
    SELECT id, game, wait, undone, (wait, undone) IS NOT (lead(wait) OVER log, lead(undone) OVER log) AS is_last
    FROM old_rolls WINDOW log AS (PARTITION BY game ORDER BY id)
), runs AS (
    SELECT *, lag(id, 1, 0) OVER (PARTITION BY game ORDER BY id) AS previous FROM ends WHERE is_last
)
SELECT id, game, wait, undone, compress((
    SELECT group_concat(data, char(10))
    FROM (SELECT data FROM old_rolls WHERE game = runs.game AND id > runs.previous AND id <= runs.id ORDER BY id)
)) FROM runs ORDER BY id;

INSERT INTO frames SELECT id, game, wait, undone, compress(data) FROM old_frames;

DROP TABLE old_events;
DROP TABLE old_rolls;
DROP TABLE old_frames;
CREATE INDEX events_by_game ON events (game, id);
CREATE INDEX rolls_by_game ON rolls (game, id);
CREATE INDEX frames_by_game ON frames (game, id);

PRAGMA user_version = 6;
COMMIT;

-- Gives the room back to the disk.
VACUUM;
