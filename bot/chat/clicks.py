"""What each button, menu and sheet does. Every one reloads the game and checks who is asking."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, cast

from bot.chat import (
    components,
    consenting,
    deleting,
    doctrine_menu,
    muster,
    privacy,
    recovering,
    rewinding,
    seating,
    turn,
)
from bot.chat.base import Call, game_here, request
from bot.chat.components import TURN_PAGE, Address, picked
from bot.chat.replies import Reply, text_file
from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee.drafting import text_sheet
from bot.referee.gm_tools import gm
from bot.referee.match import Match
from bot.referee.play import player_actions, waits
from bot.referee.seating import assigning, lobby


async def route(call: Call) -> Reply:
    at = Address.read(_data(call)["custom_id"])
    return await turn.or_fresh_panel(call, partial(_HANDLERS[at.action], call, at))


def _data(call: Call) -> dict[str, Any]:
    return cast(dict[str, Any], call.data)


async def _current(call: Call, at: Address) -> Match:
    match = await game_here(call, at.match)
    waits.check(match, at.wait)
    return match


async def _choose(call: Call, at: Address) -> Reply:
    """A pick from the unit menu, or from one of a unit's own."""
    value = picked(call)
    focus = (at.stage, at.unit)
    if value.startswith(TURN_PAGE):
        return await turn.show_panel(call, await _current(call, at), focus=focus, turned=(at.number, int(value[1:])))
    if at.action == "pick":
        return await turn.send_lines(call, f"{at.stage}: {value}", None, at, focus)
    stage, _, unit = value.partition(" ")
    return await turn.show_panel(call, await _current(call, at), focus=(stage, unit))


async def _open_sheet(call: Call, at: Address) -> Reply:
    text = await asyncio.to_thread(text_sheet.sheet, await _current(call, at), call.user.id)
    return Reply(modal=components.sheet(at, text))


async def _rewrite(call: Call, at: Address) -> Reply:
    text = _data(call)["components"][0]["component"].get("value") or ""
    action = partial(text_sheet.rewrite, user=call.user.id, text=text, wait=at.wait, opened_as=at.number)
    try:
        match, receipt = await call.client.referee.act(request(call, "sheet", at.match), action)
    except Stale as stale:
        reply = await turn.open_panel(call, [f"⌛ {stale} What you typed is attached."])
        reply.files = [*reply.files, text_file("orders.txt", text)]
        return reply
    reply = await turn.show_panel(call, match, receipt.remarks)
    return components.with_confirmation(reply, match.id, match.info.wait_number, "; ".join(receipt.instead))


async def _activate_first(call: Call, at: Address) -> Reply:
    action = partial(player_actions.activate_first, user=call.user.id, stage=at.stage, unit=at.unit, wait=at.wait)
    match, _ = await call.client.referee.act(request(call, "first", at.match), action)
    return await turn.show_panel(call, match, focus=(at.stage, at.unit))


async def _choose_rounds(call: Call, at: Address) -> Reply:
    action = partial(player_actions.choose_rounds, user=call.user.id, wait=at.wait, round_by_round=bool(at.number))
    match, _ = await call.client.referee.act(request(call, "rounds", at.match), action)
    return await turn.show_panel(call, match)


async def _muster(call: Call, at: Address) -> Reply:
    side = (await game_here(call, at.match)).status.sides[at.number]
    return await muster.add(call, side, None, f"1 {picked(call)}", at.match)


async def start(call: Call, match_id: int | None = None) -> Reply:
    await call.client.referee.act(request(call, "start", match_id), partial(lobby.start, gm=call.user.id))
    return Reply("The game has started.")


async def _force(call: Call, at: Address) -> Reply:
    await call.client.referee.act(request(call, "force", at.match), partial(gm.force, user=call.user.id, wait=at.wait))
    return Reply("The drafts have run.")


async def _concede(call: Call, at: Address) -> Reply:
    side = (await game_here(call, at.match)).status.sides[at.number]
    action = partial(player_actions.concede, user=call.user.id, side=side, wait=at.wait)
    await call.client.referee.act(request(call, "concede", at.match), action)
    return Reply(f"**{escape(side)}** has conceded. If that was a slip, the GM can `/gm rewind`.")


async def _end(call: Call, at: Address) -> Reply:
    began = (await game_here(call, at.match)).info.phase != "lobby"
    action = partial(gm.end, user=call.user.id, manages_channel=call.permissions.manage_channels, wait=at.wait)
    await call.client.referee.act(request(call, "end", at.match), action)
    return Reply("The game is ended." + " Until another is opened here, `/gm rewind` brings it back." * began)


async def _hand_over(call: Call, at: Address) -> Reply:
    player = picked(call) if at.action == "substitute" else None
    if player and _data(call)["resolved"]["users"][player].get("bot"):
        raise Refusal("A bot cannot take a seat. The button gives it to the computer.")
    action = partial(assigning.hand_over, gm=call.user.id, seat_id=at.number, player=int(player) if player else None)
    await call.client.referee.act(request(call, "hand over", at.match), action)
    return Reply("The seat has been handed over.")


_HANDLERS: dict[str, Callable[[Call, Address], Coroutine[Any, Any, Reply]]] = {
    "turn": lambda call, _: turn.open_panel(call),
    "unit": _choose,
    "pick": _choose,
    "reset": lambda call, at: turn.send_lines(call, f"{at.stage}: {at.unit} clear", None, at, (at.stage, at.unit)),
    "confirm": lambda call, at: turn.send_lines(call, at.unit, None, at),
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
    "start": lambda call, at: start(call, at.match),
    "force": _force,
    "concede": _concede,
    "end": _end,
    "preview": rewinding.step,
    "rewind": rewinding.go_back,
    "replay": rewinding.go_back,
    "substitute": _hand_over,
    "computer": _hand_over,
    "yes": consenting.yes,
    "no": consenting.no,
    "delete": deleting.confirm,
    "recover": lambda call, at: recovering.pick(call, at, _data(call)["values"][0]),
    "recover-move": recovering.move,
    "recover-backup": recovering.back_up,
    "recover-delete": recovering.delete,
    "forget-ask": privacy.ask,
    "forget": privacy.forget,
}
