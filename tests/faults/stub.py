"""As much of Discord's API and gateway as the bot uses, on loopback, so that discord.py's own network code runs."""

import asyncio
import itertools
import json
import re
from collections import defaultdict
from contextlib import asynccontextmanager, suppress

import discord
from aiohttp import web

from bot.chat.permissions import INVITE
from tests import openapi

TOKEN = "a-token-that-must-stay-secret"
BOT, GUILD = 900, 1 << 40
STAMP = "2026-01-01T00:00:00+00:00"
COMMAND, AUTOCOMPLETE, DEFERRED = 2, 4, 5


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def member(number):
    return {"user": user(number), "roles": [], "joined_at": STAMP, "flags": 0}


def channel(number):
    return {"id": str(number), "guild_id": str(GUILD), "type": 0, "name": "battle", "position": 0}


def respond(data, status=200, headers=None):
    """discord.py takes a body for JSON only if its type names no character set."""
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Stub:
    def __init__(self):
        self.url = ""
        self.shards, self.identifies_left, self.resets_in = 1, 1000, 86400
        self.sockets = {}  # by shard
        self.identified = 0
        self.messages = defaultdict(dict)  # by channel, then id
        self.answers = {}  # by interaction
        self.requests = []
        self.invalid = []  # what Discord's description of its API does not allow
        self.faults = []  # (pattern, fault); each is used once
        self._nonces, self._ids = {}, itertools.count(10**6)
        self._changed = asyncio.Event()

    @classmethod
    @asynccontextmanager
    async def serving(cls):
        stub, app = cls(), web.Application(client_max_size=2**25)
        app.router.add_get("/gateway", stub._gateway)
        app.router.add_route("*", "/api{path:.*}", stub._api)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        stub.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield stub
        finally:
            await runner.cleanup()
        assert stub.invalid == []

    def changed(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await self._changed.wait()

    def inject(self, pattern, *faults):
        """Each fault meets one request whose "METHOD /path" fits. It is given the request, and its usual handler."""
        self.faults += [(pattern, fault) for fault in faults]

    def posts(self, place):
        return [message["content"] for message in self.messages[place].values() if not message["pinned"]]

    def boards(self, place):
        return [message["content"] for message in self.messages[place].values() if message["pinned"]]

    def interaction(self, place, player, command, kind=COMMAND, **options):
        name, *subcommand = command.split()
        given = [{"name": key, "type": 3, "value": value, "focused": kind != COMMAND} for key, value in options.items()]
        given = [{"name": subcommand[0], "type": 1, "options": given}] if subcommand else given
        number = next(self._ids)
        return {
            "id": str(number),
            "token": f"interaction-{number}",
            "application_id": str(BOT),
            "type": kind,
            "version": 1,
            "attachment_size_limit": 10**7,
            "guild_id": str(GUILD),
            "channel": channel(place),
            "member": member(player) | {"permissions": str(discord.Permissions(manage_threads=True).value)},
            "app_permissions": str(INVITE.value),
            "data": {"id": "1", "name": name, "type": 1, "options": given},
        }

    async def deliver(self, interaction):
        """The answer, or None if the bot went away without giving one."""
        shard, number = (GUILD >> 22) % self.shards, int(interaction["id"])
        if socket := self.sockets.get(shard):
            with suppress(ConnectionError):
                await _dispatch(socket, "INTERACTION_CREATE", interaction)
            await self.until(lambda: number in self.answers or self.sockets.get(shard) is not socket)
        return self.answers.get(number)

    async def slash(self, place, player, command, **options):
        return (await self.deliver(self.interaction(place, player, command, **options)))["content"]

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(), None
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
                async for message in socket:
                    packet = message.json() if message.type is web.WSMsgType.TEXT else {"op": None}
                    if packet["op"] == 1:
                        await socket.send_json({"op": 11})
                    elif packet["op"] == 2:
                        shard = packet["d"]["shard"][0]
                        await self._welcome(socket, shard)
                    elif packet["op"] == 6:
                        shard = int(packet["d"]["session_id"])
                        await _dispatch(socket, "RESUMED", {})
                        self.sockets[shard] = socket
                        self.changed()
        finally:
            if self.sockets.get(shard) is socket:
                del self.sockets[shard]
            self.changed()
        return socket

    async def _welcome(self, socket, shard):
        guilds = [{"id": str(GUILD), "unavailable": True}] if (GUILD >> 22) % self.shards == shard else []
        ready = {"user": user(BOT), "guilds": guilds, "shard": [shard, self.shards], "session_id": str(shard)}
        await _dispatch(socket, "READY", ready | {"resume_gateway_url": f"{self.url}/gateway"})
        for guild in guilds:
            everyone = {"id": str(GUILD), "name": "@everyone", "permissions": str(INVITE.value), "colors": {}}
            whole = {"unavailable": False, "roles": [everyone], "members": [member(BOT)], "member_count": 1}
            await _dispatch(socket, "GUILD_CREATE", guild | whole | {"channels": list(map(channel, self.messages))})
        self.sockets[shard] = socket
        self.identified += 1
        self.changed()

    async def _api(self, request):
        line = f"{request.method} {request.match_info['path']}"
        try:
            if request.content_type.startswith("multipart"):
                body = json.loads((await request.post())["payload_json"])
            else:
                body = await request.json() if request.can_read_body else {}
        except ConnectionError:
            return web.Response(status=400)

        def handle():
            response = self._route(line, body)
            self.changed()
            return response

        self.invalid += openapi.faults(request.method, request.match_info["path"], request.query, body)
        self.requests.append(line)
        self.changed()
        for entry in self.faults:
            if re.fullmatch(entry[0], line):
                self.faults.remove(entry)
                return await entry[1](request, handle)
        return handle()

    def _route(self, line, body):
        match [int(part) if part.isdigit() else part for part in re.split(r" ?/", line)]:
            case ["GET", "users", "@me"]:
                return respond(user(BOT))
            case ["GET", "users", "@me", "guilds"]:
                return respond([{"id": str(GUILD), "name": "Stub"}])
            case ["GET", "oauth2", "applications", "@me"]:
                blank = ("name", "description", "icon", "bot_public", "bot_require_code_grant", "verify_key")
                return respond(dict.fromkeys(blank) | {"id": str(BOT), "owner": user(1)})
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": self.identifies_left, "reset_after": 1000 * self.resets_in}
                gateway = {"url": f"{self.url}/gateway", "shards": self.shards}
                return respond(gateway | {"session_start_limit": limit | {"max_concurrency": 1}})
            case ["PUT", "applications", _, "commands"]:
                return respond([])
            case ["POST", "interactions", number, _, "callback"]:
                if body["type"] != DEFERRED:
                    self.answers[number] = body["data"]
                return respond({"interaction": {"id": str(number), "type": COMMAND}})
            case ["PATCH" | "POST", "webhooks", _, token, *_]:
                if "content" in body:
                    self.answers.setdefault(int(token.partition("-")[2]), body)
                return respond(self._message(0, body))
            case ["GET", "channels", place]:
                return respond(channel(place))
            case ["POST", "channels", place, "messages"]:
                if body["nonce"] not in self._nonces:
                    message = self._nonces[body["nonce"]] = self._message(place, body)
                    self.messages[place][int(message["id"])] = message
                return respond(self._nonces[body["nonce"]])
            case [_, "channels", place, "messages", *_, number] if number not in self.messages[place]:
                return respond({"code": 10008, "message": "Unknown Message"}, 404)
            case ["PATCH", "channels", place, "messages", number]:
                self.messages[place][number]["content"] = body["content"]
                return respond(self.messages[place][number])
            case ["PUT", "channels", place, "messages", "pins", number]:
                self.messages[place][number]["pinned"] = True
                return web.Response(status=204)
            case ["DELETE", "channels", place, "messages", number]:
                del self.messages[place][number]
                return web.Response(status=204)
        raise NotImplementedError(line)

    def _message(self, place, body):
        message = {"id": str(next(self._ids)), "channel_id": str(place), "author": user(BOT), "type": 0}
        return message | {"content": body.get("content", ""), "pinned": False, "timestamp": STAMP}


async def _dispatch(socket, event, data):
    await socket.send_json({"op": 0, "t": event, "s": 1, "d": data})
