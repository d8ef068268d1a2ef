BEGIN;

-- When a game's last action was, for the limit on a server's games. NULL once it is over or its channel has gone.
ALTER TABLE games ADD COLUMN active REAL;
CREATE INDEX games_by_guild ON games (guild, active, channel);

PRAGMA user_version = 2;
COMMIT;
