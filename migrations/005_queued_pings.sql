-- A ping that was queued in format 1 does not say which deadline it shows, so its clock would run while it waits.
BEGIN;

UPDATE outbox SET post = json_set(post, '$.due', json_object(
    'wait', json_extract(games.info, '$.wait'),
    'at', timers.due,
    'allowed', json_extract(games.info, '$.hours') * 3600
))
FROM games JOIN timers ON timers.game = games.id AND timers.user = 0
WHERE games.id = outbox.game AND games.format = 1 AND outbox.id IN (
    SELECT max(id) FROM outbox WHERE json_valid(post) AND post LIKE '%Waiting for %Due <t:%' GROUP BY game
);

PRAGMA user_version = 5;
COMMIT;
