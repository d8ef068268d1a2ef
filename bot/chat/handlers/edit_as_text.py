"""The panel's Edit as text button, and the modal that it opens."""

from dataclasses import replace
from functools import partial

import discord
from discord import ui

from bot.chat.components.custom_id import CustomId
from bot.chat.components.panel import with_confirmation
from bot.chat.files import text_file
from bot.chat.handlers import turn
from bot.chat.interaction import Interaction, act, payload
from bot.chat.replies.reply import Reply
from bot.core.errors import Stale
from bot.referee.action_context import ActionContext
from bot.referee.drafting import text_form
from bot.referee.drafting.writing import WriteResult
from bot.referee.workers.match_work import require_worker_for, work_on


async def open_modal(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Open the draft as text. The modal's id has a fingerprint of it, to tell if the draft changes meanwhile."""
    match = await turn.match_at_wait(interaction, custom_id)
    text = await work_on(match, text_form.draft_as_text, interaction.user.id)
    modal_id = replace(custom_id, action="rewrite", argument=text_form.fingerprint(text))
    modal = ui.Modal(title="Your orders", custom_id=str(modal_id), timeout=None)
    lines: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="lines",
        style=discord.TextStyle.paragraph,
        default=text or None,
        required=False,
        max_length=text_form.FORM_LIMIT,
    )
    modal.add_item(
        ui.Label(text="One order a line", description="Delete a line, and that unit holds.", component=lines)
    )
    modal.stop()  # so that discord.py does not keep it
    return Reply(modal=modal)


async def submit(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Replace the draft with what was typed. If it is too late for that, hand the text back as a file."""
    text = payload(interaction)["components"][0]["component"].get("value") or ""
    user, fingerprint = interaction.user.id, custom_id.argument
    action = partial(_rewrite, user=user, text=text, wait=custom_id.wait, opened_as=fingerprint)
    try:
        match, result = await act(interaction, "sheet", action, custom_id.match)
    except Stale as stale:
        reply = await turn.open_panel(interaction, [f"⌛ {stale} What you typed is attached."])
        reply.files = [*reply.files, text_file("orders.txt", text)]
        return reply
    reply = await turn.show_panel(interaction, match, result.remarks)
    return with_confirmation(reply, match.id, match.info.wait_number, "; ".join(result.alternatives))


def _rewrite(context: ActionContext, user: int, text: str, wait: int, opened_as: int) -> WriteResult:
    require_worker_for(text)
    return text_form.rewrite(context, user, text, wait, opened_as)
