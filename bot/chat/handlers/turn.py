"""A player's turn: showing the panel, sending orders and Ready, whether by command, button or menu."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.components.panel import panel_reply, with_confirmation
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Stale, Unconfirmed
from bot.core.orders import Command
from bot.referee.drafting.menus import Pages
from bot.referee.drafting.panel import Focus, panel, preview
from bot.referee.match import Match
from bot.referee.play import notices, player_actions, waits
from bot.referee.posts import board
from bot.referee.posts.post import Control
from bot.referee.records import recaps
from bot.referee.workers.match_work import work_on


async def show_panel(
    interaction: Interaction,
    match: Match,
    remarks: Sequence[str] = (),
    focus: Focus | None = None,
    pages: Pages | None = None,
    recap: Sequence[str] = (),
) -> Reply:
    """The player's panel, with a preview of their draft."""
    user = interaction.user.id
    shown = await work_on(match, panel, user, remarks, recap, focus, pages)
    reply = panel_reply(shown)
    if shown.has_draft:
        reply.picture, reply.is_panel = partial(preview, match, user, focus[1] if focus else None), True
    return reply


async def open_panel(interaction: Interaction, remarks: Sequence[str] = ()) -> Reply:
    """The panel of this channel's game, with a recap of what has happened."""
    match = await current_match(interaction)
    recap = await recaps.recap(interaction.client.referee.database, match, interaction.user.id)
    return await show_panel(interaction, match, remarks, recap=recap)


async def open_by_button(interaction: Interaction, _custom_id: CustomId) -> Reply:
    return await open_panel(interaction)


async def match_at_wait(interaction: Interaction, custom_id: CustomId) -> Match:
    """The game that a button was made for. Raises `Stale` if the button's wait has closed."""
    match = await current_match(interaction, custom_id.match)
    waits.check(match, custom_id.wait)
    return match


async def or_fresh_panel(interaction: Interaction, work: Callable[[], Coroutine[Any, Any, Reply]]) -> Reply:
    """Run `work`. If it is for a wait that has closed, say so on a fresh panel."""
    try:
        return await work()
    except Stale as stale:
        return await open_panel(interaction, [f"⌛ {stale}"])


async def send_lines(
    interaction: Interaction,
    text: str,
    command: Command | None,
    custom_id: CustomId | None = None,
    focus: Focus | None = None,
) -> Reply:
    """Add order lines to the player's draft, and show the panel. With no `command`, they may be for any stage."""
    before = await current_match(interaction)
    match_id, wait = (custom_id.match, custom_id.wait) if custom_id else (None, None)
    action = partial(player_actions.send, user=interaction.user.id, text=text, command=command, wait=wait)
    try:
        match, result = await act(interaction, command or "plan", action, match_id)
    except Unconfirmed as refusal:
        return with_confirmation(Reply(str(refusal)), before.id, before.info.wait_number, refusal.line)
    if command == "activate" and match.info.wait_number != before.info.wait_number:
        _, order = result.kept[0]
        lines = [*_unseen_notices(interaction, before), *result.remarks, f"`{order}` is carried out."]
        return _handed_in(interaction, match, lines)
    stage, order = result.kept[-1]
    reply = await show_panel(interaction, match, result.remarks, focus or (stage.name, order.unit))
    return with_confirmation(reply, match.id, match.info.wait_number, "; ".join(result.alternatives))


async def ready(interaction: Interaction, custom_id: CustomId | None = None) -> Reply:
    """Hand in the player's draft."""
    before = await current_match(interaction)
    # A command is for the wait that is open as it arrives, so one that is sent twice cannot hand in the next.
    match_id, wait = (custom_id.match, custom_id.wait) if custom_id else (None, before.info.wait_number)
    match, _ = await act(
        interaction, "ready", partial(player_actions.ready, user=interaction.user.id, wait=wait), match_id
    )
    unseen = [] if custom_id else _unseen_notices(interaction, before)
    return _handed_in(interaction, match, [*unseen, "✅ Your draft is in."])


async def take_back(interaction: Interaction, custom_id: CustomId | None = None) -> Reply:
    """Take back the player's Ready."""
    match_id, wait = (custom_id.match, custom_id.wait) if custom_id else (None, None)
    action = partial(player_actions.take_back, user=interaction.user.id, wait=wait)
    match, _ = await act(interaction, "unready", action, match_id)
    return await show_panel(interaction, match, ["↩️ Your Ready is taken back, and the game waits for you."])


def _unseen_notices(interaction: Interaction, match: Match) -> list[str]:
    """The notices that handing in will clear. A player who uses only commands may not have seen them."""
    return notices.pending(match, match.seats_of(interaction.user.id))


def _handed_in(interaction: Interaction, match: Match, lines: list[str]) -> Reply:
    """Confirm a Ready. It has no Ready button, so a double tap cannot hand in the next wait."""
    if match.info.phase == "over":
        return long_reply("\n".join([*lines, board.result(match)]), "notices.txt")
    seats = match.seats_of(interaction.user.id)
    label, where = "Open my panel", board.whereabouts(match)
    if any(seat in match.awaited for seat in seats):
        label, where = "Take my turn", f"{board.position(match)}. It is your turn again."
    elif any(map(match.asked_about, seats)):
        label = "Change my draft"
    reply = long_reply("\n".join([*lines, where]), "notices.txt")
    reply.view = widgets.controls(match.id, match.info.wait_number, [Control(action="turn", label=label)])
    return reply
