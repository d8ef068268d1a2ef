"""The Discord client: it wires the referee to the commands, the outbox and the clock."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.commands import COMMANDS
from bot.chat.commands.autocomplete import CommandTree
from bot.chat.failures import Failure, classify
from bot.chat.handlers import routes
from bot.chat.interaction import Interaction, RefereeClient
from bot.chat.posts.outbox import Outbox
from bot.chat.replies import undelivered
from bot.chat.replies.answering import answer
from bot.chat.replies.reply import Reply
from bot.chat.retention import Retention
from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee import copied_database
from bot.referee.clock.timekeeper import Timekeeper
from bot.referee.service import Referee
from bot.referee.workers.pool import WORKERS
from bot.storage import outbox, settings
from bot.storage.database import Database

SYNCED = "synced commands"
LONGEST_RATE_LIMIT = 30  # seconds; discord.py raises a longer one, instead of sleeping through it
log = logging.getLogger(__name__)


class Airboss(RefereeClient):
    def __init__(self, database: Database) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
        )
        self.undelivered = undelivered.new_cache()
        self.answering = set()
        self.previews = {}
        self._database = database
        self._connected: set[int] = set()
        self._timekeeper: Timekeeper | None = None
        self.tree = CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(_on_command_error)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.referee = Referee(self._database, lambda: discord.utils.utcnow().timestamp())
        await copied_database.retire_secrets(self.referee)
        self._outbox = Outbox(self, await outbox.nonce_prefix(self._database))
        self.referee.on_post = self._outbox.wake
        self._retention = Retention(self)
        self._timekeeper = Timekeeper(self.referee, self._reachable)
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Send Discord the commands if they have changed, since it rations new ones."""
        tree = json.dumps([self.application_id, *(command.to_dict(self.tree) for command in COMMANDS)])
        digest = hashlib.sha256(tree.encode()).hexdigest()
        if await settings.get(self._database, SYNCED) != digest:
            try:
                await self.tree.sync()
            except discord.HTTPException as error:
                if classify(error) is Failure.TEMPORARY:
                    raise
                # Nothing in the commands is secret, so the host is given all that Discord said.
                raise Refusal(f"Discord refused the bot's commands.\n{escape(str(error))}") from None
            await settings.put(self._database, SYNCED, digest)

    def _reachable(self) -> list[bool]:
        """For each shard, whether it is connected."""
        return [shard in self._connected for shard in range(self.shard_count or 1)]

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        if self._timekeeper:
            await self._timekeeper.tick()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        log.info("Shard %d has lost its connection.", shard)
        self._connected.discard(shard)

    async def on_ready(self) -> None:
        log.info("Ready. Servers: %d. Shards: %d.", len(self.guilds), len(self.shards))
        WORKERS.start()
        await self._outbox.resume()
        self._retention.sweep()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._outbox.resume(guild.id)
        await self._retention.server_present(guild.id)

    on_guild_join = on_guild_available

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._retention.server_removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._retention.channel_deleted(channel.id, channel.guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._retention.thread_deleted(event.thread_id)

    async def on_guild_channel_update(self, _before: object, after: discord.abc.GuildChannel) -> None:
        """Retry a server's posts, since any of these changes may let the bot post again."""
        await self._outbox.resume(after.guild.id)

    on_guild_role_update = on_member_update = on_thread_update = on_guild_channel_update

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Retry a server's posts when a thread is reopened, which discord.py reports as a join."""
        await self._outbox.resume(thread.guild.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answer(interaction, routes.route(interaction))

    async def finish(self, grace: float) -> None:
        """Take no more work, and wait up to `grace` seconds for the replies and posts under way."""
        self.stopping = True
        if self._timekeeper:
            self._timekeeper.stop()
            self._retention.stop()
            with suppress(TimeoutError):
                async with asyncio.timeout(grace):
                    while work := self.answering | self._outbox.tasks:
                        await asyncio.wait(work)

    async def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.stop()
            self._retention.stop()
            self._outbox.stop()
        await super().close()


async def _on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that fails before its handler, such as one that names someone who is not in the server."""

    async def explain() -> Reply:
        if isinstance(error, app_commands.TransformerError):
            raise Refusal("One of those options names someone or something that is not in this server.")
        raise error

    await answer(interaction, explain())
