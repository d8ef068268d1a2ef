"""`airboss run`: from taking the database to a clean stop."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot import logs
from bot.chat.client import Airboss
from bot.chat.failures import SEND_ERRORS, Failure, classify
from bot.chat.permissions import invite
from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.workers.pool import WORKERS
from bot.storage import settings
from bot.storage.database import open_database
from bot.storage.lock import sole_use

GRACE = 8  # seconds, of the ten that Docker allows a stop by default
REQUEST_SECONDS = 45
IDENTIFIES_KEPT = 100  # for reconnections
TOKEN_REFUSED = 4004
BAD_TOKEN = "Discord refused DISCORD_TOKEN. Copy it again from the application's Bot page."
log = logging.getLogger(__name__)


async def serve(token: str, path: Path, log_level: str = "info") -> None:
    """Run the bot until it is told to stop."""
    if not token:
        raise Refusal(BAD_TOKEN)
    logs.start(log_level, token)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # discord.py has no setting for this. After aiohttp's own five minutes, Discord may have forgotten a post's nonce.
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(total=REQUEST_SECONDS)  # type: ignore[misc]
    with sole_use(path):
        async with open_database(path) as database, Airboss(database) as client:
            # A disk that takes no writes is better found now than by a player.
            await settings.put(database, "started", discord.utils.utcnow().isoformat())
            await _until_signalled(client, asyncio.create_task(_connect(client, token, path)))
    WORKERS.stop()
    log.info("Stopped.")


async def _until_signalled(client: Airboss, connection: asyncio.Task[None]) -> None:
    """Wait for the connection to end, or for a signal, which lets the work under way finish first."""
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    connection.add_done_callback(lambda _: signalled.set())
    await signalled.wait()
    if not connection.done():
        log.info("Stopping, once the work in hand is done.")
        await client.finish(GRACE)
        connection.cancel()
    with suppress(asyncio.CancelledError):
        await connection


async def _connect(client: Airboss, token: str, path: Path) -> None:
    try:
        await client.login(token)
        if delay := identify_delay(await client.fetch_session_start_limits()):
            log.warning("Most of today's connections to Discord are used up, so this one waits %.0f s.", delay)
            await asyncio.sleep(delay)
        print(f"Airboss is running, with its games in {path}. Invite it to a server:\n{invite(client)}", flush=True)
        await client.connect()
    except discord.LoginFailure:
        raise Refusal(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection, with code {error.code}."
        raise Refusal(BAD_TOKEN if error.code == TOKEN_REFUSED else closed) from None
    except (*SEND_ERRORS, discord.GatewayNotFound) as error:
        raise Refusal(_why_not_started(error)) from None


def _why_not_started(error: Exception) -> str:
    if isinstance(error, discord.GatewayNotFound) and isinstance(error.__cause__, Exception):
        error = error.__cause__
    if isinstance(error, discord.HTTPException) and classify(error) is not Failure.TEMPORARY:
        return f"Discord refused the bot's start: {escape(str(error))}"
    return f"Discord cannot be reached ({logs.describe(error)})."


def identify_delay(limits: discord.SessionStartLimits) -> float:
    """Seconds to wait before connecting.

    Discord resets a token that uses up its day's connections. Once half are gone, the rest are spread out.
    """
    if 2 * limits.remaining >= limits.total:
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining - IDENTIFIES_KEPT)
