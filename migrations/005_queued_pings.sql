-- Brings the posts that were queued in format 1 up to date.
BEGIN;

UPDATE outbox SET post = json_remove(json_set(post, '$.game_report', json('true')), '$.chronicle')
WHERE iif(json_valid(post), json_extract(post, '$.chronicle'), 0);

-- A ping did not say which deadline it shows, so its clock would run while it waits.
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
