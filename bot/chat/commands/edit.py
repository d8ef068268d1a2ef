"""`/gm edit`: changing the game's position by hand."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.commands.autocomplete import suggesting
from bot.chat.commands.gm import gm
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.files import MOST_FLEET_BYTES, check_size
from bot.referee.gm_tools import edit_completions, edits
from bot.referee.posts import board


@suggesting
async def _examples(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return edit_completions.complete(await current_match(interaction), interaction.user.id, typed)


@gm.command(description="Move, damage, repair, add or remove units, or change points. The channel is told.")
@app_commands.describe(
    text="Edits, split by ; as in the suggestions",
    reason="Posted with the edit",
    file="A fleet file, for a line that adds units",
)
@app_commands.autocomplete(text=_examples)
@answered
async def edit(
    interaction: Interaction,
    text: str,
    reason: app_commands.Range[str, 1, edits.LONGEST_REASON],
    file: discord.Attachment | None = None,
) -> Reply:
    if file:
        (await current_match(interaction)).require_gm(interaction.user.id)
        check_size(file.size, MOST_FLEET_BYTES)
    action = partial(
        edits.edit, user=interaction.user.id, text=text, reason=reason, file=await file.read() if file else None
    )
    match, changes = await act(interaction, "edit", action)
    now = board.result(match) if match.status.over else board.whereabouts(match)
    return long_reply("\n".join([f"Edited. {now} `/gm rewind` undoes it.", *changes]), "edit.txt")
