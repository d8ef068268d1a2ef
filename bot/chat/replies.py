"""The one funnel through which every interaction is answered, whatever happens."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import Any, Concatenate

import discord

from bot.chat import easel, unheard, uploads
from bot.chat.base import Call
from bot.chat.failures import AUTOMOD, UNSENT
from bot.core.errors import Refusal
from bot.core.pictures import Map, Picture
from bot.core.text import plain, shorten
from bot.drawing import draw
from bot.logs import describe
from bot.referee.fair_threads import ASKER
from bot.referee.posts.post import MESSAGE_LIMIT
from bot.storage import actions

PATIENCE = 2  # seconds, of the three that Discord allows
STOPPING = "The bot is stopping, so nothing was changed. Try again when it is back."
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Reply:
    text: str = ""
    view: discord.ui.View | None = None
    picture: Callable[[], Picture] | None = None  # drawn after the text has gone
    files: Sequence[discord.File] = ()
    modal: discord.ui.Modal | None = None
    public: bool = False


def text_file(name: str, text: str) -> discord.File:
    return discord.File(BytesIO(text.encode()), name)


def long_reply(text: str, name: str) -> Reply:
    """What does not fit in a message is attached whole."""
    if len(text) <= MESSAGE_LIMIT:
        return Reply(text)
    start = text[: MESSAGE_LIMIT - 50].rpartition("\n")[0]
    return Reply(f"{start}\n… The rest is in the file.", files=[text_file(name, plain(text) + "\n")])


async def picture_file(make: Callable[[], Picture]) -> discord.File:
    def render() -> discord.File:
        picture = make()
        name = "map.png" if isinstance(picture, Map) else f"{type(picture).__name__.lower()}.png"
        return discord.File(BytesIO(draw(picture)), name, description=picture.alt)

    try:
        return await easel.paint(render)
    except OSError as error:  # Pillow's, which must not pass for the network's and be retried for ever
        raise RuntimeError("the picture cannot be drawn") from error


def _is_on_panel(call: Call) -> bool:
    """A private panel is updated in place. A button in the channel must never edit its own public message."""
    return call.message is not None and call.message.flags.ephemeral


async def answer(call: Call, work: Coroutine[Any, Any, Reply]) -> None:
    ASKER.set((call.guild_id, call.channel_id))
    started, in_hand = time.perf_counter(), call.client.in_hand
    if this := asyncio.current_task():
        in_hand.add(this)
        this.add_done_callback(in_hand.discard)
    reply, in_place = await _outcome(call, work)
    text = reply.text or "That did not open. Press it again."
    try:
        message = await _send_somehow(call, reply, in_place=in_place)
        log.debug("%s was answered in %.0f ms.", _named(call), 1000 * (time.perf_counter() - started))
        await _add_files(call, reply, message)
    except Exception as error:
        log.warning("%s could not be answered (%s).", _named(call), describe(error))
        if not isinstance(error, UNSENT):
            log.exception("%s had an answer that cannot be sent.", _named(call))
        await unheard.keep(call, text, reply.files, public=reply.public)
        return
    if not reply.modal:
        with suppress(*UNSENT):
            await unheard.hand_over(call)


def _named(call: Call) -> str:
    """For the log: never its options, which may be sealed orders."""
    what = f"/{call.command.qualified_name}" if call.command else call.type.name
    return f"Interaction {call.id} ({what} in channel {call.channel_id})"


async def _outcome(call: Call, work: Coroutine[Any, Any, Reply]) -> tuple[Reply, bool]:
    """The reply, and whether it takes the place of the panel that was pressed."""
    if call.client.stopping:
        work.close()
        return Reply(STOPPING), False
    in_place = _is_on_panel(call)
    task = asyncio.create_task(work)
    if not call.response.is_done() and not (await asyncio.wait([task], timeout=PATIENCE))[0]:
        with suppress(*UNSENT):
            await call.response.defer(ephemeral=True, thinking=not in_place)
    try:
        return await task, in_place
    except Refusal as refusal:
        return Reply(str(refusal)), False
    except Exception:
        log.exception("%s failed.", _named(call))
        return Reply(f"Something went wrong (reference {call.id}). {await _what_stands(call)}"), False


async def _what_stands(call: Call) -> str:
    """An error may come after the commit, while the answer is being written."""
    try:
        saved = await actions.was_committed(call.client.referee.database, call.id)
    except Exception:
        return "`/turn` shows how things stand."
    return "What you sent was saved, and `/turn` shows it." if saved else "The game is as it was."


async def _send_somehow(call: Call, reply: Reply, *, in_place: bool) -> discord.WebhookMessage | None:
    try:
        return await _send(call, reply, in_place=in_place)
    except discord.HTTPException as error:
        if error.code not in AUTOMOD:
            raise
        reply.files = [*reply.files, text_file("answer.txt", plain(reply.text) + "\n")]
        reply.text = "This server's AutoMod blocked the text of my answer, so it is attached."
        return await _send(call, reply, in_place=in_place)


async def _send(call: Call, reply: Reply, *, in_place: bool) -> discord.WebhookMessage | None:
    """Send all but the files. Returns the message if it had to be a follow-up."""
    text = shorten(reply.text, MESSAGE_LIMIT)
    if reply.modal and not call.response.is_done():
        await call.response.send_modal(reply.modal)
    elif reply.modal:
        await call.followup.send("That took too long for Discord to open. Press it again.", ephemeral=True)
    elif reply.public and call.response.is_done():
        # Privacy is fixed when an answer is deferred, so this needs a message of its own.
        await call.edit_original_response(content="Done.")
        return await call.followup.send(text, wait=True)
    elif call.response.is_done():
        await call.edit_original_response(content=text, view=reply.view, attachments=[])
    elif in_place:
        # The old picture stays until the new one is drawn, so that the menus do not jump.
        await call.response.edit_message(
            content=text, view=reply.view, attachments=discord.utils.MISSING if reply.picture else []
        )
    else:
        await call.response.send_message(text, view=reply.view or discord.utils.MISSING, ephemeral=not reply.public)
    return None


async def _add_files(call: Call, reply: Reply, message: discord.WebhookMessage | None) -> None:
    """Raises if the reply's own files are lost. A picture can always be asked for again."""
    files = [*await _picture(call, reply), *reply.files]
    if reply.files:
        await uploads.attach(call, files, message)
    elif files:
        with suppress(*UNSENT):
            await uploads.attach(call, files, message)


async def _picture(call: Call, reply: Reply) -> list[discord.File]:
    try:
        return [await picture_file(reply.picture)] if reply.picture else []
    except Exception:
        log.exception("%s has no picture.", _named(call))
        with suppress(*UNSENT):
            await call.followup.send(f"The picture could not be drawn (reference {call.id}).", ephemeral=True)
        return []


def answered[**Options](
    handler: Callable[Concatenate[Call, Options], Coroutine[Any, Any, Reply]],
) -> Callable[Concatenate[Call, Options], Coroutine[Any, Any, None]]:
    @wraps(handler)
    async def command(call: Call, /, *arguments: Options.args, **options: Options.kwargs) -> None:
        await answer(call, handler(call, *arguments, **options))

    return command
