"""The real bot under simcord, with the checks that simcord leaves out made after every action."""

import copy
import json
import logging
from contextlib import AsyncExitStack

import discord

from bot.chat.client import Airboss
from bot.storage.database import open_database
from tests import openapi

UPLOAD_LIMIT = 10 * 1024 * 1024
COMMAND_BUDGET = 8000


def budget(node):
    """Every name, description and choice value in one command's tree."""
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(budget(child) for child in node.get("options", []) + node.get("choices", []))


class Wire(list):
    """simcord's request log. Each request is judged by how the server stood when it was made."""

    def __init__(self, env):
        super().__init__()
        self.backend, self.faults, self.nonces, self.answered = env.backend, [], set(), False
        for request in env.backend.http_requests:
            self.append(request)

    def append(self, request):
        super().append(request)
        self.faults += openapi.faults(request.method, request.path, request.params, request.json)
        body = request.json if isinstance(request.json, dict) else {}
        if request.method == "PUT" and request.path.endswith("/commands"):
            self.faults += [f"/{each['name']} is too long" for each in request.json if budget(each) > COMMAND_BUDGET]
        if request.path.endswith("/callback"):
            self.answered = True
            if body.get("data", {}).get("attachments"):
                self.faults.append("a file in the first answer, which has only three seconds")
        if not request.path.startswith("/channels/") or "/messages" not in request.path:
            return
        channel = self.backend.channels.get(int(request.path.split("/")[2]))
        if channel is None or channel.guild_id is None:
            return
        granted = discord.Permissions(
            self.backend.compute_permissions(channel.guild_id, self.backend.bot_user.id, channel.id)
        )
        checks = {
            "a file without Attach Files": body.get("attachments") and not granted.attach_files,
            "an embed without Embed Links": body.get("embeds") and not granted.embed_links,
            "a pin without Pin Messages": "/pins/" in request.path and not granted.pin_messages,
            "an edit in an archived thread": request.method == "PATCH"
            and channel.is_thread
            and channel.thread_metadata.archived,
            "a channel post with no allowed_mentions": request.method in ("POST", "PATCH")
            and "allowed_mentions" not in body,
        }
        self.faults += [fault for fault, failed in checks.items() if failed]


class Errors(logging.Handler):
    """discord.py only logs what is raised in components and autocomplete."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


class Server:
    """A guild with a channel, a GM, two players and a spectator."""

    def __init__(self, env, path, stack: AsyncExitStack):
        self.env, self.path, self._stack = env, path, stack
        self.wire = env.backend.http_requests = Wire(env)
        self.errors = Errors()
        logging.getLogger().addHandler(self.errors)
        stack.callback(logging.getLogger().removeHandler, self.errors)
        self._posted = set()
        env.backend.subscribers.append(self._on_gateway)
        self._found_guild(shard=0)

    def _found_guild(self, shard):
        self.guild = self.env.create_guild(shard_id=shard)
        self.channel = self.guild.create_text_channel("battle")
        self.gm_role = self.guild.create_role("GMs", permissions=discord.Permissions(manage_threads=True))
        self.gm = self.member("gm", self.gm_role)
        self.blue, self.red, self.spectator = self.member("blue"), self.member("red"), self.member("spectator")

    def neighbour(self, shard):
        """Another guild, with the same bot."""
        other = copy.copy(self)
        other._found_guild(shard)
        return other

    def _on_gateway(self, event, payload, *_):
        """A retry may repeat a nonce, but two messages may not share one."""
        request = self.wire[-1] if event == "MESSAGE_CREATE" and self.wire else None
        if request and request.method == "POST" and request.path.startswith("/channels/"):
            nonce = request.json.get("nonce")
            if nonce is None or nonce in self.wire.nonces or len(str(nonce)) > 25:
                self.wire.faults.append(f"a missing, long or repeated nonce: {nonce}")
            self.wire.nonces.add(nonce)

    def member(self, name, *roles):
        return Player(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    async def checked(self, action):
        self.wire.answered = False
        result = await action
        assert self.wire.answered, "the interaction was never answered"
        self.check()
        return result

    def check(self):
        assert self.wire.faults == []
        assert self.errors.seen == []
        self.env.raise_errors()
        for messages in self.env.backend.messages.values():
            assert all(file["size"] <= UPLOAD_LIMIT for message in messages.values() for file in message.attachments)

    async def restart(self):
        """A new bot on a new connection, with nothing carried over but the database file."""
        await self.env.restart_bot(Airboss(await self._stack.enter_async_context(open_database(self.path))))
        await self.env.settle()
        self.check()

    async def wait(self, hours):
        await self.env.advance_time(hours * 3600)
        self.check()

    async def open(self, scenario="first-contact", pace="live", channel=None):
        """A bundled scenario's name, or the text of a file."""
        source = {"file": ("scenario.toml", scenario.encode())} if "\n" in scenario else {"scenario": scenario}
        return await self.gm.slash("game new", channel=channel, pace=pace, **source)

    async def begin(self, scenario="first-contact", pace="live", channel=None):
        await self.open(scenario, pace, channel)
        await self.blue.slash("game join", channel=channel, side="Blue")
        await self.red.slash("game join", channel=channel, side="Red")
        await self.gm.slash("game start", channel=channel)

    async def export(self, channel=None):
        reply = await self.spectator.slash("game export", channel=channel)
        return json.loads(await reply.attachments[0].read())

    async def unit(self, tag):
        return next(unit for unit in (await self.export())["units"] if unit["tag"] == tag)

    def posts(self, channel=None):
        """The bot's public messages, the board and pin notices aside."""
        history = (channel or self.channel).history(viewer=self.spectator.actor)
        return [message for message in history if message.type is discord.MessageType.default and not message.pinned]

    def board(self, channel=None):
        return (channel or self.channel).pinned_messages()[-1]

    def awaited(self, channel=None):
        lines = self.board(channel).content.splitlines()
        players = (self.blue, self.red, self.gm, self.spectator)
        return [player for player in players if any(line.startswith("⏳") and player.mention in line for line in lines)]

    def pinged(self, message):
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    async def ready_all(self, channel=None):
        for player in self.awaited(channel):
            await player.slash("ready", channel=channel)

    async def play_until(self, words, limit=200):
        """Accept every draft until the board says this."""
        for _ in range(limit):
            if words in self.board().content:
                return
            await self.ready_all()
        raise AssertionError(f"the board never said {words!r}")


class Player:
    def __init__(self, server, actor):
        self.server, self.actor, self.id, self.mention = server, actor, actor.id, actor.mention

    async def slash(self, name, channel=None, **options):
        result = await self.server.checked(self.actor.slash(channel or self.server.channel, name, **options))
        assert result.response.ephemeral or name == "roll", "only a roll is answered in public"
        return result.response

    async def say(self, name, **options):
        return (await self.slash(name, **options)).content

    async def confirm(self, name, **options):
        """Give a command that asks first, and press its one button."""
        question = await self.slash(name, **options)
        (label,) = buttons(question)
        return await self.click(question, label)

    async def complete(self, name, option, typed, /, **filled):
        choices = await self.server.checked(self.actor.autocomplete(self.server.channel, name, option, typed, **filled))
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def click(self, message, label):
        result = await self.server.checked(self.actor.click(message, label=label))
        return result if result.modal else result.response

    async def select(self, message, placeholder, value):
        custom_id = menu(message, placeholder)["custom_id"]
        return (await self.server.checked(self.actor.select(message, [value], custom_id=custom_id))).response

    async def submit(self, shown, text):
        return (await self.server.checked(self.actor.submit_modal(shown, {"lines": text}))).response


def parts(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [part for row in rows for part in row["components"]]


def buttons(message):
    return [part["label"] for part in parts(message) if "label" in part]


def menus(message):
    return {part["placeholder"]: part for part in parts(message) if "placeholder" in part}


def menu(message, placeholder):
    return next(part for name, part in menus(message).items() if placeholder in name)


def values(message, placeholder):
    return [option["value"] for option in menu(message, placeholder)["options"]]
