"""What each button, menu and sheet does. Every one reloads the game and checks who is asking."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, cast

from bot.chat import components
from bot.chat.components import TURN_PAGE, CustomId, picked
from bot.chat.files import text_file
from bot.chat.handlers import add_ships, deleting, doctrine_menu, privacy, proposals, recover, rewinding, seating, turn
from bot.chat.interaction import Interaction, current_match, request
from bot.chat.replies.reply import Reply
from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee.drafting import text_sheet
from bot.referee.gm_tools import gm
from bot.referee.match import Match
from bot.referee.play import player_actions, waits
from bot.referee.seating import assigning, lobby


async def route(interaction: Interaction) -> Reply:
    custom_id = CustomId.read(_data(interaction)["custom_id"])
    return await turn.or_fresh_panel(interaction, partial(_HANDLERS[custom_id.action], interaction, custom_id))


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


async def _current(interaction: Interaction, custom_id: CustomId) -> Match:
    match = await current_match(interaction, custom_id.match)
    waits.check(match, custom_id.wait)
    return match


async def _choose(interaction: Interaction, custom_id: CustomId) -> Reply:
    """A pick from the unit menu, or from one of a unit's own."""
    value = picked(interaction)
    focus = (custom_id.stage, custom_id.unit)
    if value.startswith(TURN_PAGE):
        return await turn.show_panel(
            interaction, await _current(interaction, custom_id), focus=focus, turned=(custom_id.number, int(value[1:]))
        )
    if custom_id.action == "pick":
        return await turn.send_lines(interaction, f"{custom_id.stage}: {value}", None, custom_id, focus)
    stage, _, unit = value.partition(" ")
    return await turn.show_panel(interaction, await _current(interaction, custom_id), focus=(stage, unit))


async def _open_sheet(interaction: Interaction, custom_id: CustomId) -> Reply:
    text = await asyncio.to_thread(text_sheet.sheet, await _current(interaction, custom_id), interaction.user.id)
    return Reply(modal=components.sheet(custom_id, text))


async def _rewrite(interaction: Interaction, custom_id: CustomId) -> Reply:
    text = _data(interaction)["components"][0]["component"].get("value") or ""
    action = partial(
        text_sheet.rewrite, user=interaction.user.id, text=text, wait=custom_id.wait, opened_as=custom_id.number
    )
    try:
        match, receipt = await interaction.client.referee.act(request(interaction, "sheet", custom_id.match), action)
    except Stale as stale:
        reply = await turn.open_panel(interaction, [f"⌛ {stale} What you typed is attached."])
        reply.files = [*reply.files, text_file("orders.txt", text)]
        return reply
    reply = await turn.show_panel(interaction, match, receipt.remarks)
    return components.with_confirmation(reply, match.id, match.info.wait_number, "; ".join(receipt.instead))


async def _activate_first(interaction: Interaction, custom_id: CustomId) -> Reply:
    action = partial(
        player_actions.activate_first,
        user=interaction.user.id,
        stage=custom_id.stage,
        unit=custom_id.unit,
        wait=custom_id.wait,
    )
    match, _ = await interaction.client.referee.act(request(interaction, "first", custom_id.match), action)
    return await turn.show_panel(interaction, match, focus=(custom_id.stage, custom_id.unit))


async def _choose_rounds(interaction: Interaction, custom_id: CustomId) -> Reply:
    action = partial(
        player_actions.choose_rounds,
        user=interaction.user.id,
        wait=custom_id.wait,
        round_by_round=bool(custom_id.number),
    )
    match, _ = await interaction.client.referee.act(request(interaction, "rounds", custom_id.match), action)
    return await turn.show_panel(interaction, match)


async def _muster(interaction: Interaction, custom_id: CustomId) -> Reply:
    side = (await current_match(interaction, custom_id.match)).status.sides[custom_id.number]
    return await add_ships.add(interaction, side, None, f"1 {picked(interaction)}", custom_id.match)


async def start(interaction: Interaction, match_id: int | None = None) -> Reply:
    await interaction.client.referee.act(
        request(interaction, "start", match_id), partial(lobby.start, gm=interaction.user.id)
    )
    return Reply("The game has started.")


async def _force(interaction: Interaction, custom_id: CustomId) -> Reply:
    await interaction.client.referee.act(
        request(interaction, "force", custom_id.match), partial(gm.force, user=interaction.user.id, wait=custom_id.wait)
    )
    return Reply("The drafts have run.")


async def _concede(interaction: Interaction, custom_id: CustomId) -> Reply:
    side = (await current_match(interaction, custom_id.match)).status.sides[custom_id.number]
    action = partial(player_actions.concede, user=interaction.user.id, side=side, wait=custom_id.wait)
    await interaction.client.referee.act(request(interaction, "concede", custom_id.match), action)
    return Reply(f"**{escape(side)}** has conceded. If that was a slip, the GM can `/gm rewind`.")


async def _end(interaction: Interaction, custom_id: CustomId) -> Reply:
    began = (await current_match(interaction, custom_id.match)).info.phase != "lobby"
    action = partial(
        gm.end, user=interaction.user.id, manages_channel=interaction.permissions.manage_channels, wait=custom_id.wait
    )
    await interaction.client.referee.act(request(interaction, "end", custom_id.match), action)
    return Reply("The game is ended." + " Until another is opened here, `/gm rewind` brings it back." * began)


async def _hand_over(interaction: Interaction, custom_id: CustomId) -> Reply:
    player = picked(interaction) if custom_id.action == "substitute" else None
    if player and _data(interaction)["resolved"]["users"][player].get("bot"):
        raise Refusal("A bot cannot take a seat. The button gives it to the computer.")
    action = partial(
        assigning.hand_over, gm=interaction.user.id, seat_id=custom_id.number, player=int(player) if player else None
    )
    await interaction.client.referee.act(request(interaction, "hand over", custom_id.match), action)
    return Reply("The seat has been handed over.")


_HANDLERS: dict[str, Callable[[Interaction, CustomId], Coroutine[Any, Any, Reply]]] = {
    "turn": lambda interaction, _: turn.open_panel(interaction),
    "unit": _choose,
    "pick": _choose,
    "reset": lambda interaction, custom_id: turn.send_lines(
        interaction, f"{custom_id.stage}: {custom_id.unit} clear", None, custom_id, (custom_id.stage, custom_id.unit)
    ),
    "confirm": lambda interaction, custom_id: turn.send_lines(interaction, custom_id.unit, None, custom_id),
    "first": _activate_first,
    "rounds": _choose_rounds,
    "doctrine": doctrine_menu.show,
    "topic": doctrine_menu.pick_topic,
    "answer": doctrine_menu.pick_answer,
    "ready": turn.ready,
    "unready": turn.take_back,
    "sheet": _open_sheet,
    "rewrite": _rewrite,
    "join": seating.join_by_button,
    "seat": seating.confirm,
    "muster": _muster,
    "start": lambda interaction, custom_id: start(interaction, custom_id.match),
    "force": _force,
    "concede": _concede,
    "end": _end,
    "preview": rewinding.step,
    "rewind": rewinding.go_back,
    "replay": rewinding.go_back,
    "substitute": _hand_over,
    "computer": _hand_over,
    "yes": proposals.yes,
    "no": proposals.no,
    "delete": deleting.confirm,
    "recover": lambda interaction, custom_id: recover.pick(interaction, custom_id, _data(interaction)["values"][0]),
    "recover-move": recover.move,
    "recover-backup": recover.back_up,
    "recover-delete": recover.delete,
    "forget-ask": privacy.ask,
    "forget": privacy.forget,
}
