"""The one funnel through which every interaction is answered, whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.chat.base import Call
from bot.core.errors import Refusal
from bot.core.pictures import Map, Picture
from bot.core.text import plain, shorten
from bot.drawing import draw
from bot.referee.posts import MESSAGE_LIMIT

PATIENCE = 2  # seconds, of the three that Discord allows
UNKNOWN_INTERACTION = 10062
log = logging.getLogger(__name__)
Options = ParamSpec("Options")


@dataclass(slots=True)
class Reply:
    text: str = ""
    view: discord.ui.View | None = None
    picture: Callable[[], Picture] | None = None  # drawn after the text has gone
    file: discord.File | None = None
    modal: discord.ui.Modal | None = None
    public: bool = False
    more_files: tuple[discord.File, ...] = ()


def text_file(name: str, text: str) -> discord.File:
    return discord.File(BytesIO(text.encode()), name)


def long_reply(text: str, name: str) -> Reply:
    """What does not fit in a message is attached whole."""
    if len(text) <= MESSAGE_LIMIT:
        return Reply(text)
    start = text[: MESSAGE_LIMIT - 50].rpartition("\n")[0]
    return Reply(f"{start}\n… The rest is in the file.", file=text_file(name, plain(text) + "\n"))


async def picture_file(make: Callable[[], Picture]) -> discord.File:
    def render() -> discord.File:
        picture = make()
        name = "map.png" if isinstance(picture, Map) else f"{type(picture).__name__.lower()}.png"
        return discord.File(BytesIO(draw(picture)), name, description=picture.alt)

    return await asyncio.to_thread(render)


def _is_on_panel(call: Call) -> bool:
    """A private panel is updated in place. A button in the channel must never edit its own public message."""
    return call.message is not None and call.message.flags.ephemeral


async def answer(call: Call, work: Coroutine[Any, Any, Reply]) -> None:
    in_place = _is_on_panel(call)
    task = asyncio.create_task(work)
    try:
        if not call.response.is_done() and not (await asyncio.wait([task], timeout=PATIENCE))[0]:
            await call.response.defer(ephemeral=True, thinking=not in_place)
        try:
            reply = await task
        except Refusal as refusal:
            reply, in_place = Reply(str(refusal)), False
        except Exception:
            log.exception("Interaction %d failed.", call.id)
            reply, in_place = (
                Reply(f"Something went wrong (reference {call.id}). `/turn` shows how things stand."),
                False,
            )
        await _send(call, reply, in_place=in_place)
    except discord.HTTPException as error:
        # Whatever was committed still reaches the channel through the outbox.
        level = logging.WARNING if error.code == UNKNOWN_INTERACTION else logging.ERROR
        log.log(level, "Interaction %d could not be answered: %s", call.id, error)


async def _send(call: Call, reply: Reply, *, in_place: bool) -> None:
    text, files = shorten(reply.text, MESSAGE_LIMIT), [file for file in (reply.file, *reply.more_files) if file]
    if reply.modal and not call.response.is_done():
        await call.response.send_modal(reply.modal)
    elif reply.modal:
        await call.followup.send("That took too long for Discord to open. Press it again.", ephemeral=True)
    elif reply.public and call.response.is_done():
        # Privacy is fixed when an answer is deferred, so this needs a message of its own.
        await call.edit_original_response(content="Done.")
        await call.followup.send(text)
    elif call.response.is_done():
        await call.edit_original_response(content=text, view=reply.view, attachments=files)
    elif in_place:
        # The old picture stays until the new one is drawn, so that the menus do not jump.
        await call.response.edit_message(
            content=text, view=reply.view, attachments=discord.utils.MISSING if reply.picture else files
        )
    else:
        await call.response.send_message(
            text, view=reply.view or discord.utils.MISSING, files=files, ephemeral=not reply.public
        )
    if reply.picture:
        picture = await picture_file(reply.picture)
        for file in files:
            file.reset()
        await call.edit_original_response(attachments=[picture, *files])


def answered(
    handler: Callable[Concatenate[Call, Options], Coroutine[Any, Any, Reply]],
) -> Callable[Concatenate[Call, Options], Coroutine[Any, Any, None]]:
    @wraps(handler)
    async def command(call: Call, /, *arguments: Options.args, **options: Options.kwargs) -> None:
        await answer(call, handler(call, *arguments, **options))

    return command


def suggesting(
    find: Callable[[Call, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Call, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Autocomplete from labels and values. discord.py would only log an error, and leave the menu loading."""

    async def autocomplete(call: Call, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await find(call, typed)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete %d failed.", call.id)
            return []
        return [app_commands.Choice(name=shorten(label, 100), value=value) for label, value in found[:25]]

    return autocomplete
