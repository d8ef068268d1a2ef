"""`airboss run` in a process of its own, pointed at the stub."""

import asyncio
import multiprocessing
import os
import socket
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import replace

import discord
import psutil
import pytest
import yarl

from bot.chat import serving
from bot.cli import app
from bot.referee.service import Referee
from bot.storage.timers import COMPUTER
from tests.faults.stub import TOKEN
from tests.inline_workers import do_jobs_here

BLUE, RED = 2, 3
# Forked from a process that has done the importing, a bot starts in a moment.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["bot.cli", "bot.settings", "bot.chat.serving", "aiohttp.web", "tests.inline_workers"])


def _run(url, path, output, environment, request_seconds, secrets, real_workers):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(path.parent)
    os.environ.update({"DISCORD_TOKEN": TOKEN, "AIRBOSS_DATABASE": str(path), **environment})
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway")
    serving.REQUEST_SECONDS = request_seconds or serving.REQUEST_SECONDS
    if secrets:
        _draw_from(secrets)
    if not real_workers:
        do_jobs_here(pytest.MonkeyPatch(), in_threads=True)
    app(["run"])


def _draw_from(secrets):
    prepare = Referee._prepare

    async def with_secrets(referee, request, *arguments):
        attempt = await prepare(referee, request, *arguments)
        return replace(attempt, draw_secret=secrets.get(request.channel, {}).__getitem__)

    Referee._prepare = with_secrets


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

    async def launch(self, request_seconds=None, secrets=None, real_workers=False, **environment):
        """`secrets` are the dice secrets to draw, by channel and turn, in place of random ones."""
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = self.stub.url, self.path, theirs, environment, request_seconds, secrets, real_workers
            self.process = PROCESSES.Process(target=_run, args=arguments)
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

    def workers(self):
        """The bot's worker processes. Its other children only clear up after them."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if any("popen_loky" in word for word in child.cmdline()):
                    found.append(child)
        return found

    def rows(self, sql):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    async def sent_all(self):
        """Wait for every post, and for the computer. Fails if a minute passes with nothing done."""
        query = f"SELECT id FROM outbox UNION ALL SELECT due FROM timers WHERE user = {COMPUTER}"
        while waiting := self.rows(query):
            async with asyncio.timeout(60):
                while self.rows(query) == waiting:  # noqa: ASYNC110 (it is another process's table)
                    await asyncio.sleep(0.03)
