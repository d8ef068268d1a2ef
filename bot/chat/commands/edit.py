"""`/gm edit`."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.autocomplete import suggesting
from bot.chat.base import Call, game_here, request
from bot.chat.commands.gm import gm
from bot.chat.replies import Reply, answered, long_reply
from bot.core.files import MOST_FLEET_BYTES, check_size
from bot.referee.gm_tools import edits
from bot.referee.posts import board


@suggesting
async def _examples(call: Call, typed: str) -> list[tuple[str, str]]:
    return edits.complete(await game_here(call), call.user.id, typed)


@gm.command(description="Move, damage, repair, add or remove units, or change points. The channel is told.")
@app_commands.describe(
    text="Edits, split by ; as in the suggestions",
    reason="Posted with the edit",
    file="A fleet file, for a line that adds units",
)
@app_commands.autocomplete(text=_examples)
@answered
async def edit(
    call: Call,
    text: str,
    reason: app_commands.Range[str, 1, edits.LONGEST_REASON],
    file: discord.Attachment | None = None,
) -> Reply:
    if file:
        (await game_here(call)).require_gm(call.user.id)
        check_size(file.size, MOST_FLEET_BYTES)
    action = partial(edits.edit, user=call.user.id, text=text, reason=reason, file=await file.read() if file else None)
    match, changes = await call.client.referee.act(request(call, "edit"), action)
    now = board.result(match) if match.status.over else board.whereabouts(match)
    return long_reply("\n".join([f"Edited. {now} `/gm rewind` undoes it.", *changes]), "edit.txt")
