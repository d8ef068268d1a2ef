"""The Discord client: it wires the referee to the commands, the outbox and the clock."""

import hashlib
import json
import logging
from pathlib import Path

import aiohttp
import discord
from discord import app_commands

from bot.chat import clicks
from bot.chat.base import Call, RefereeClient
from bot.chat.commands import COMMANDS
from bot.chat.outbox import Outbox
from bot.chat.permissions import INVITE
from bot.chat.replies import Reply, answer
from bot.core.errors import Refusal
from bot.referee.service import Referee
from bot.referee.timekeeper import Timekeeper
from bot.storage import settings
from bot.storage.database import Database, open_database

SYNCED = "synced commands"
log = logging.getLogger(__name__)


class Airboss(RefereeClient):
    def __init__(self, database: Database) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self._database = database
        self._connected = False
        self._timekeeper: Timekeeper | None = None
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(_on_command_error)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.referee = Referee(self._database, lambda: discord.utils.utcnow().timestamp())
        self._outbox = Outbox(self)
        self.referee.on_post = self._outbox.wake
        self._timekeeper = Timekeeper(self.referee, lambda: self._connected)
        await self._timekeeper.beat()
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations new commands."""
        tree = json.dumps([self.application_id, *(command.to_dict(self.tree) for command in COMMANDS)])
        digest = hashlib.sha256(tree.encode()).hexdigest()
        if await settings.get(self._database, SYNCED) != digest:
            await self.tree.sync()
            await settings.put(self._database, SYNCED, digest)

    async def on_ready(self) -> None:
        self._connected = True
        await self._outbox.resume()
        if self._timekeeper:
            await self._timekeeper.tick()

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self._connected = False

    async def on_interaction(self, call: Call) -> None:
        if call.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answer(call, clicks.route(call))

    async def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.stop()
            self._outbox.stop()
        await super().close()


async def _on_command_error(call: Call, error: app_commands.AppCommandError) -> None:
    """For what fails before a handler is reached, such as naming someone who is not in the server."""

    async def explain() -> Reply:
        if isinstance(error, app_commands.TransformerError):
            raise Refusal("One of those options names someone or something that is not in this server.")
        raise error

    await answer(call, explain())


async def serve(token: str, path: Path) -> None:
    discord.utils.setup_logging()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with open_database(path) as database, Airboss(database) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise Refusal("Discord refused DISCORD_TOKEN. Copy it again from the application's Bot page.") from None
        except aiohttp.ClientError as error:
            raise Refusal(f"Discord cannot be reached: {error}") from None
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=INVITE)
        print(f"Airboss is running, with its games in {path}. Invite it to a server:\n{invite}", flush=True)
        await client.connect()
