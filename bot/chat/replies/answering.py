"""Runs the handler of every command, button and menu, and answers the player whatever happens."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate

import discord

from bot.chat import uploads
from bot.chat.failures import AUTOMOD, SEND_ERRORS
from bot.chat.files import text_file
from bot.chat.interaction import Interaction
from bot.chat.replies import undelivered
from bot.chat.replies.pictures import picture_files
from bot.chat.replies.reply import Reply
from bot.core.errors import Refusal
from bot.core.text import plain, shorten
from bot.logs import describe
from bot.referee.posts.post import MESSAGE_LIMIT
from bot.referee.workers.process import Unfinished
from bot.storage import actions

DEFER_AFTER = 2  # seconds, of the three that Discord allows
STOPPING = "The bot is stopping, so nothing was changed. Try again when it is back."
log = logging.getLogger(__name__)


def _is_on_panel(interaction: Interaction) -> bool:
    """Whether the button is on a private message, which is updated in place. A public one never is."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def answer(interaction: Interaction, work: Coroutine[Any, Any, Reply]) -> None:
    """Run a handler and send its reply. A reply that Discord does not take is kept for the player's next visit."""
    started, answering = time.perf_counter(), interaction.client.answering
    if task := asyncio.current_task():
        answering.add(task)
        task.add_done_callback(answering.discard)
    reply, in_place = await _run_handler(interaction, work)
    text = reply.text or "That did not open. Press it again."
    try:
        message = await _send_text(interaction, reply, in_place=in_place)
        log.debug("%s was answered in %.0f ms.", _log_name(interaction), 1000 * (time.perf_counter() - started))
        await _add_files(interaction, reply, message)
    except Exception as error:
        log.warning("%s could not be answered (%s).", _log_name(interaction), describe(error))
        if not isinstance(error, SEND_ERRORS):
            log.exception("%s had an answer that cannot be sent.", _log_name(interaction))
        await undelivered.keep(interaction, text, reply.files, public=reply.public)
        return
    if not reply.modal:
        with suppress(*SEND_ERRORS):
            await undelivered.deliver(interaction)


def _log_name(interaction: Interaction) -> str:
    """The interaction's name in the log. It leaves out the options, which may be sealed orders."""
    what = f"/{interaction.command.qualified_name}" if interaction.command else interaction.type.name
    return f"Interaction {interaction.id} ({what} in channel {interaction.channel_id})"


async def _run_handler(interaction: Interaction, work: Coroutine[Any, Any, Reply]) -> tuple[Reply, bool]:
    """Run a handler, deferring if it is slow. Returns its reply, and whether that replaces the pressed panel."""
    if interaction.client.stopping:
        work.close()
        return Reply(STOPPING), False
    in_place = _is_on_panel(interaction)
    task = asyncio.create_task(work)
    if not interaction.response.is_done():
        await asyncio.wait([task], timeout=DEFER_AFTER)
        if not task.done():
            with suppress(*SEND_ERRORS):
                await interaction.response.defer(ephemeral=True, thinking=not in_place)
    try:
        return await task, in_place
    except Refusal as refusal:
        return Reply(str(refusal)), False
    except Exception:
        log.exception("%s failed.", _log_name(interaction))
        return Reply(f"Something went wrong (reference {interaction.id}). {await _whether_saved(interaction)}"), False


async def _whether_saved(interaction: Interaction) -> str:
    """Tell the player whether their action was saved, since an error may come after the commit."""
    try:
        saved = await actions.was_committed(interaction.client.referee.database, interaction.id)
    except Exception:
        return "`/turn` shows how things stand."
    return "What you sent was saved, and `/turn` shows it." if saved else "The game is as it was."


async def _send_text(interaction: Interaction, reply: Reply, *, in_place: bool) -> discord.WebhookMessage | None:
    """Send all but the files. Text that AutoMod blocks is added to the files instead."""
    try:
        return await _respond(interaction, reply, in_place=in_place)
    except discord.HTTPException as error:
        if error.code not in AUTOMOD:
            raise
        reply.files = [*reply.files, text_file("answer.txt", plain(reply.text) + "\n")]
        reply.text = "This server's AutoMod blocked the text of my answer, so it is attached."
        return await _respond(interaction, reply, in_place=in_place)


async def _respond(interaction: Interaction, reply: Reply, *, in_place: bool) -> discord.WebhookMessage | None:
    """Respond in whichever way Discord still allows. Returns the message if it had to be a follow-up."""
    text = shorten(reply.text, MESSAGE_LIMIT)
    if reply.modal and not interaction.response.is_done():
        await interaction.response.send_modal(reply.modal)
    elif reply.modal:
        await interaction.followup.send("That took too long for Discord to open. Press it again.", ephemeral=True)
    elif reply.public and interaction.response.is_done():
        # Privacy is fixed when an answer is deferred, so this needs a message of its own.
        await interaction.edit_original_response(content="Done.")
        return await interaction.followup.send(text, wait=True)
    elif interaction.response.is_done():
        await interaction.edit_original_response(content=text, view=reply.view, attachments=[])
    elif in_place:
        # The old picture stays until the new one is drawn, so that the menus do not jump.
        await interaction.response.edit_message(
            content=text, view=reply.view, attachments=discord.utils.MISSING if reply.picture else []
        )
    else:
        await interaction.response.send_message(
            text, view=reply.view or discord.utils.MISSING, ephemeral=not reply.public
        )
    return None


async def _add_files(interaction: Interaction, reply: Reply, message: discord.WebhookMessage | None) -> None:
    """Attach the reply's picture and files. Raises only if files are lost: a picture can be asked for again."""
    files = [*await _picture(interaction, reply), *reply.files]
    if reply.files:
        await uploads.attach(interaction, files, message)
    elif files:
        with suppress(*SEND_ERRORS):
            await uploads.attach(interaction, files, message)


async def _picture(interaction: Interaction, reply: Reply) -> list[discord.File]:
    try:
        return await picture_files(interaction, reply)
    except Unfinished as error:
        why = f"The picture was not drawn, because it {error.cause}."
    except Exception:
        log.exception("%s has no picture.", _log_name(interaction))
        why = f"The picture could not be drawn (reference {interaction.id})."
    with suppress(*SEND_ERRORS):
        await interaction.followup.send(why, ephemeral=True)
    return []


def answered[**Options](
    handler: Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, Reply]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a slash command's callback from a function that returns a `Reply`."""

    @wraps(handler)
    async def command(interaction: Interaction, /, *arguments: Options.args, **options: Options.kwargs) -> None:
        await answer(interaction, handler(interaction, *arguments, **options))

    return command
