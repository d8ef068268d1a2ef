"""Which handler each button, menu and modal runs. Every handler reloads the game and checks who is asking."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.chat.components.custom_id import CustomId
from bot.chat.handlers import (
    add_ships,
    deleting,
    doctrine_menu,
    edit_as_text,
    game_control,
    panel_menus,
    privacy,
    proposals,
    recover,
    rewinding,
    seating,
    turn,
)
from bot.chat.interaction import Interaction, payload
from bot.chat.replies.reply import Reply

type Handler = Callable[[Interaction, CustomId], Coroutine[Any, Any, Reply]]

# By the action in the id. Buttons already posted hold these keys, so none may be renamed.
HANDLERS: dict[str, Handler] = {
    # The panel
    "turn": turn.open_by_button,
    "ready": turn.ready,
    "unready": turn.take_back,
    "unit": panel_menus.pick_unit,
    "pick": panel_menus.pick_order,
    "reset": panel_menus.reset_unit,
    "confirm": panel_menus.confirm_lines,
    "first": panel_menus.activate_first,
    "rounds": panel_menus.choose_rounds,
    "sheet": edit_as_text.open_modal,
    "rewrite": edit_as_text.submit,
    "doctrine": doctrine_menu.show,
    "topic": doctrine_menu.pick_topic,
    "answer": doctrine_menu.pick_answer,
    # Seats and fleets
    "join": seating.join_by_button,
    "seat": seating.confirm,
    "substitute": seating.give_to_substitute,
    "computer": seating.give_to_computer,
    "muster": add_ships.pick_design,
    # Running the game
    "start": game_control.start,
    "force": game_control.force,
    "concede": game_control.concede,
    "end": game_control.end,
    "preview": rewinding.preview_by_button,
    "rewind": rewinding.go_back,
    "replay": rewinding.go_back,
    "yes": proposals.yes,
    "no": proposals.no,
    # Stored data
    "delete": deleting.confirm,
    "recover": recover.pick,
    "recover-move": recover.move,
    "recover-backup": recover.back_up,
    "recover-delete": recover.delete,
    "forget-ask": privacy.ask,
    "forget": privacy.forget,
}


async def route(interaction: Interaction) -> Reply:
    """Run the handler for a button, menu or modal.

    `discord.ui.DynamicItem` is not used: it cannot route modals, and it drops without an answer a click whose button
    has just been edited away.
    """
    custom_id = CustomId.parse(payload(interaction)["custom_id"])
    return await turn.or_fresh_panel(interaction, partial(HANDLERS[custom_id.action], interaction, custom_id))
