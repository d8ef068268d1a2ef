"""A player's turn, the same whether it comes by command, button or menu."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from bot.chat import components, render_queue
from bot.chat.interaction import Interaction, current_match, request
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Stale, Unconfirmed
from bot.core.orders import Command
from bot.referee.drafting.panel import Focus, panel
from bot.referee.match import Match
from bot.referee.play import notices, player_actions
from bot.referee.posts import board
from bot.referee.posts.post import Control
from bot.referee.records import recaps


async def show_panel(
    interaction: Interaction,
    match: Match,
    remarks: Sequence[str] = (),
    focus: Focus | None = None,
    turned: tuple[int, int] | None = None,
    recap: Sequence[str] = (),
) -> Reply:
    reply = await components.show(partial(panel, match, interaction.user.id, remarks, recap, focus), turned)
    if render_queue.is_busy(interaction.client.referee.actions_in_hand):
        reply.picture = None
    return reply


async def open_panel(interaction: Interaction, remarks: Sequence[str] = ()) -> Reply:
    match = await current_match(interaction)
    return await show_panel(
        interaction,
        match,
        remarks,
        recap=await recaps.recap(interaction.client.referee.database, match, interaction.user.id),
    )


async def or_fresh_panel(interaction: Interaction, work: Callable[[], Coroutine[Any, Any, Reply]]) -> Reply:
    try:
        return await work()
    except Stale as stale:
        return await open_panel(interaction, [f"⌛ {stale}"])


async def send_lines(
    interaction: Interaction,
    text: str,
    command: Command | None,
    custom_id: components.CustomId | None = None,
    focus: Focus | None = None,
) -> Reply:
    before = await current_match(interaction)
    action = partial(
        player_actions.send,
        user=interaction.user.id,
        text=text,
        command=command,
        wait=custom_id.wait if custom_id else None,
    )
    try:
        match, receipt = await interaction.client.referee.act(
            request(interaction, command or "plan", custom_id.match if custom_id else None), action
        )
    except Unconfirmed as refusal:
        return components.with_confirmation(Reply(str(refusal)), before.id, before.info.wait_number, refusal.line)
    if command == "activate" and match.info.wait_number != before.info.wait_number:
        done = f"`{receipt.kept[0][1]}` is carried out."
        return _handed_in(interaction, match, [*_unseen_notices(interaction, before), *receipt.remarks, done])
    stage, order = receipt.kept[-1]
    reply = await show_panel(interaction, match, receipt.remarks, focus or (stage.name, order.unit))
    return components.with_confirmation(reply, match.id, match.info.wait_number, "; ".join(receipt.instead))


async def ready(interaction: Interaction, custom_id: components.CustomId | None = None) -> Reply:
    # A command names no wait, so it is for the one that is open as it arrives. Its twin must not hand in the next.
    before = await current_match(interaction)
    wait = custom_id.wait if custom_id else before.info.wait_number
    action = partial(player_actions.ready, user=interaction.user.id, wait=wait)
    match, _ = await interaction.client.referee.act(
        request(interaction, "ready", custom_id.match if custom_id else None), action
    )
    unseen = [] if custom_id else _unseen_notices(interaction, before)
    return _handed_in(interaction, match, [*unseen, "✅ Your draft is in."])


def _unseen_notices(interaction: Interaction, match: Match) -> list[str]:
    """A draft that is handed in by command may never have been looked at, and that clears its notices."""
    return notices.pending(match, match.seats_of(interaction.user.id))


async def take_back(interaction: Interaction, custom_id: components.CustomId | None = None) -> Reply:
    action = partial(player_actions.take_back, user=interaction.user.id, wait=custom_id.wait if custom_id else None)
    match, _ = await interaction.client.referee.act(
        request(interaction, "unready", custom_id.match if custom_id else None), action
    )
    return await show_panel(interaction, match, ["↩️ Your Ready is taken back, and the game waits for you."])


def _handed_in(interaction: Interaction, match: Match, lines: list[str]) -> Reply:
    """Confirm a Ready. It has no Ready button, so a double tap cannot hand in the next wait."""
    if match.info.phase == "over":
        return long_reply("\n".join([*lines, board.result(match)]), "notices.txt")
    seats = match.seats_of(interaction.user.id)
    owes = any(seat in match.awaited for seat in seats)
    label, where = "Open my panel", board.whereabouts(match)
    if owes:
        label, where = "Take my turn", f"{board.position(match)}. It is your turn again."
    elif any(map(match.asked_about, seats)):
        label = "Change my draft"
    reply = long_reply("\n".join([*lines, where]), "notices.txt")
    reply.view = components.controls(match.id, match.info.wait_number, [Control(action="turn", label=label)])
    return reply
