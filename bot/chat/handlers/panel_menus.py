"""The panel's menus, and its buttons that change the draft."""

from functools import partial

from bot.chat.components.custom_id import CustomId
from bot.chat.components.panel import TURN_PAGE
from bot.chat.handlers import turn
from bot.chat.interaction import Interaction, act, picked
from bot.chat.replies.reply import Reply
from bot.referee.play import player_actions


async def pick_unit(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Show the menus of the unit that was picked."""
    value = picked(interaction)
    if value.startswith(TURN_PAGE):
        return await _turn_page(interaction, custom_id, value)
    stage, _, unit = value.partition(" ")
    return await turn.show_panel(interaction, await turn.match_at_wait(interaction, custom_id), focus=(stage, unit))


async def pick_order(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Add the order that was picked to the draft."""
    value = picked(interaction)
    if value.startswith(TURN_PAGE):
        return await _turn_page(interaction, custom_id, value)
    stage, unit = custom_id.texts
    return await turn.send_lines(interaction, f"{stage}: {value}", None, custom_id, focus=(stage, unit))


async def _turn_page(interaction: Interaction, custom_id: CustomId, value: str) -> Reply:
    stage, unit = custom_id.texts
    pages = {custom_id.argument: int(value.removeprefix(TURN_PAGE))}
    match = await turn.match_at_wait(interaction, custom_id)
    return await turn.show_panel(interaction, match, focus=(stage, unit), pages=pages)


async def reset_unit(interaction: Interaction, custom_id: CustomId) -> Reply:
    stage, unit = custom_id.texts
    return await turn.send_lines(interaction, f"{stage}: {unit} clear", None, custom_id, focus=(stage, unit))


async def confirm_lines(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Send the order lines that the player was asked to confirm."""
    _, lines = custom_id.texts
    return await turn.send_lines(interaction, lines, None, custom_id)


async def activate_first(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Move a unit to the head of the battle plan."""
    stage, unit = custom_id.texts
    action = partial(
        player_actions.activate_first, user=interaction.user.id, stage=stage, unit=unit, wait=custom_id.wait
    )
    match, _ = await act(interaction, "first", action, custom_id.match)
    return await turn.show_panel(interaction, match, focus=(stage, unit))


async def choose_rounds(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Switch between being asked round by round and fighting to the end."""
    user, round_by_round = interaction.user.id, bool(custom_id.argument)
    action = partial(player_actions.choose_rounds, user=user, wait=custom_id.wait, round_by_round=round_by_round)
    match, _ = await act(interaction, "rounds", action, custom_id.match)
    return await turn.show_panel(interaction, match)
