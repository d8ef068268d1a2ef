"""`airboss run` in a process of its own, pointed at the stub."""

import asyncio
import multiprocessing
import os
import socket
import sqlite3
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import discord
import yarl

from bot.chat import serving
from bot.cli import app
from bot.referee import action_context
from tests.faults.stub import TOKEN

BLUE, RED = 2, 3
# Forked from a process that has done the importing, a bot starts in a moment.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["bot.cli", "bot.settings", "bot.chat.serving", "aiohttp.web"])


def _run(url, path, output, environment, request_seconds, secrets):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(path.parent)
    os.environ.update({"DISCORD_TOKEN": TOKEN, "AIRBOSS_DATABASE": str(path), **environment})
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway")
    serving.REQUEST_SECONDS = request_seconds or serving.REQUEST_SECONDS
    if secrets:
        action_context.secrets = SimpleNamespace(token_hex=lambda _size: secrets.pop(0))
    app(["run"])


class Host:
    def __init__(self, stub, path):
        self.stub, self.path = stub, path
        self.process = self._reading = None
        self.log = ""

    @classmethod
    @asynccontextmanager
    async def of(cls, stub, path):
        host = cls(stub, path)
        try:
            yield host
        finally:
            if host.process:
                await host.kill()

    async def launch(self, request_seconds=None, secrets=None, **environment):
        """`secrets` are the dice secrets to draw, in place of random ones."""
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = self.stub.url, self.path, theirs, environment, request_seconds, secrets
            self.process = PROCESSES.Process(target=_run, args=arguments, daemon=True)
            self.process.start()
        self._reading = asyncio.create_task(self._read(ours))

    async def start(self, **options):
        await self.launch(**options)
        await self.stub.until(lambda: len(self.stub.sockets) == self.stub.shards or self._reading.done())
        assert self.process.is_alive(), self.log

    async def _read(self, output):
        with output:
            output.setblocking(False)
            while text := await asyncio.get_running_loop().sock_recv(output, 65536):
                self.log += text.decode(errors="replace")
                self.stub.changed()
        self.stub.changed()

    async def exit_code(self):
        await asyncio.wait_for(self._reading, 60)
        await asyncio.to_thread(self.process.join)
        return self.process.exitcode

    async def kill(self):
        if self.process.is_alive():
            self.process.kill()
        await self.exit_code()

    async def begin(self, place):
        """Blue is also the GM."""
        await self.stub.slash(place, BLUE, "game new", scenario="first-contact")
        for player in (BLUE, RED):
            await self.stub.slash(place, player, "game join")
        await self.stub.slash(place, BLUE, "game start")

    def rows(self, sql):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    async def sent_all(self):
        """Fails if a minute passes with nothing sent."""
        while waiting := self.rows("SELECT id FROM outbox"):
            async with asyncio.timeout(60):
                while self.rows("SELECT id FROM outbox") == waiting:  # noqa: ASYNC110 (it is another process's table)
                    await asyncio.sleep(0.03)
