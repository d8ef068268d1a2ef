"""Many games and many commands at once, sent faster than simcord's players could send them."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing

from simcord.interactions import base_payload

DEFERRAL = 5  # the type of an answer that only asks for more time


def copy_games(path, copies):
    """Copy games, with their rows from every table. `copies` has each original's id and a channel for its copy."""
    with closing(sqlite3.connect(path)) as sql, sql:

        def copier(table, key, **changes):
            changes = {"id": "NULL", "interaction": "NULL", "board": "NULL", "channel": ":channel"} | changes
            columns = [
                changes.get(column[1], f'"{column[1]}"') for column in sql.execute(f"PRAGMA table_info({table})")
            ]
            return f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {key} = :original"

        owned = "SELECT name FROM sqlite_master, pragma_foreign_key_list(name) WHERE \"table\" = 'games'"
        tables = [table for (table,) in sql.execute(owned)]
        for table in tables:
            sql.execute(f"CREATE INDEX copying_{table} ON {table} (game)")
        game, rest = copier("games", "id"), [copier(table, "game", game=":copy") for table in tables]
        for original, channel in copies:
            values = {"original": original, "channel": channel}
            values["copy"] = sql.execute(game, values).lastrowid
            for statement in rest:
                sql.execute(statement, values)
        for table in tables:
            sql.execute(f"DROP INDEX copying_{table}")


def dispatch(server, channel, command, line, player=None):
    """Hand an interaction straight to discord.py. simcord would wait for it to finish, and track its every callback."""
    backend = server.env.backend
    options = [{"name": "text", "type": 3, "value": line}] if line else []
    command, _, subcommand = command.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    data = {"id": backend.find_command(command, None)["id"], "name": command, "type": 1, "options": options}
    user = (player or server.players[0]).id
    record, payload = base_payload(
        backend, type=2, channel_id=channel, guild_id=server.guild.id, user_id=user, data=data
    )
    with server.env.time_context():
        server.env.bot._connection.parse_interaction_create(payload)
    return record.id


async def send_at_rate(server, actions, rate, *, to_the_end=False):
    """Send the actions at this rate, and return the ms to each answer. `to_the_end` also waits for pictures and posts.

    Each is timed from when it was due, so a busy loop cannot hide its delay by sending late.
    """
    start, due, others = time.perf_counter(), {}, asyncio.all_tasks()
    for number, action in enumerate(actions):
        at = start + number / rate
        if at > time.perf_counter():
            await asyncio.sleep(at - time.perf_counter())
        due[dispatch(server, *action)] = at
    while due.keys() - server.stopwatch.answered.keys():  # noqa: ASYNC110 (the answers are already timed)
        await asyncio.sleep(0.05)
    while to_the_end and (work := asyncio.all_tasks() - others):
        await asyncio.wait(work)
    return [(server.stopwatch.answered[interaction] - at) * 1000 for interaction, at in due.items()]


class Webhooks:
    """simcord answers the first request of each kind, and the rest are encoded and given the same answer."""

    def __init__(self, server):
        self.stopwatch, self.pictures, self.deferred, self._answers = server.stopwatch, 0, 0, {}
        adapter = server.env._webhook_adapter
        self._request, adapter.request = adapter.request, self.request

    async def request(self, route, *arguments, **options):
        if route.path not in self._answers:
            self._answers[route.path] = await self._request(route, *arguments, **options)
        elif route.path.endswith("/callback"):
            self.stopwatch.answered[route.webhook_id] = time.perf_counter()
            self.deferred += options["payload"]["type"] == DEFERRAL
        json.dumps(options.get("payload"))
        self.pictures += bool(options.get("files"))
        return self._answers[route.path]
