"""Taking, leaving and handing over seats: the questions and their buttons."""

from functools import partial
from typing import cast

from bot.chat import components
from bot.chat.base import Call, game_here, request
from bot.chat.components import Address
from bot.chat.replies import Reply
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.seating import assigning, reseating, seats
from bot.referee.seating.reseating import Change, Kind

UNITS = "\n-# Units: "  # a button's id has no room for them, so it reads them from its question


async def join(call: Call, side: str | None, match_id: int | None = None) -> Reply:
    action = partial(seats.join, user=call.user.id, side=side)
    match, side = await call.client.referee.act(request(call, "join", match_id), action)
    next_step = "You will be pinged when the GM starts." if match.info.phase == "lobby" else "`/turn` shows your draft."
    if match.info.phase == "lobby" and not any(unit.side == side for unit in match.game.units(match.view())):
        next_step = f"Bring its ships with `/fleet add`. {next_step}"
    return Reply(f"You play **{escape(side)}**. {next_step} `/help` explains the rest.")


async def join_by_button(call: Call, at: Address) -> Reply:
    return await join(call, (await game_here(call, at.match)).status.sides[at.number], at.match)


async def change(call: Call, wanted: Change, at: Address | None = None) -> Reply:
    """Change the seats, or ask first. `at` is the button of a question that has been asked."""
    match = await game_here(call, at.match if at else None)
    action = partial(reseating.carry_out, user=call.user.id, change=wanted)
    if at:
        action = partial(action, wait=at.wait, agreed=at.number)
    try:
        await call.client.referee.act(request(call, wanted.kind, match.id), action)
    except reseating.NeedsConfirming as question:
        return _ask(match, wanted, question, again=at is not None)
    return Reply(_done(wanted))


def _ask(match: Match, wanted: Change, question: reseating.NeedsConfirming, *, again: bool) -> Reply:
    side = match.status.sides.index(match.side_named(wanted.side)) if wanted.side else None
    options = ",".join("" if each is None else str(each) for each in (side, wanted.old, wanted.new))
    address = Address("seat", match.id, match.info.wait_number, question.fingerprint, wanted.kind, options)
    text = f"Things have changed since you were asked.\n{question}" if again else str(question)
    if tags := [unit.tag for unit in assigning.units_named(match, wanted.units)]:
        text += UNITS + " ".join(dict.fromkeys(tags))
    return components.question(text, "Leave" if wanted.kind == "leave" else "Hand over", address)


async def confirm(call: Call, at: Address) -> Reply:
    sides = (await game_here(call, at.match)).status.sides
    side, old, new = (int(each) if each else None for each in at.unit.split(","))
    units = call.message.content.partition(UNITS)[2] if call.message else None
    wanted = Change(cast(Kind, at.stage), None if side is None else sides[side], units, old, new)
    return await change(call, wanted, at)


def _done(wanted: Change) -> str:
    if wanted.kind == "leave":
        return "You have left the game."
    if wanted.kind == "assign":
        return "Done. The board shows who commands what."
    if wanted.kind == "computer":
        return "The computer has taken its seat."
    heir = f"<@{wanted.new}>" if wanted.new else "The computer"
    return f"{heir} has the seat, with its draft and doctrine."
