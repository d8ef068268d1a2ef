"""Taking, leaving and handing over seats: the questions and their buttons."""

from functools import partial
from typing import cast

from bot.chat import components
from bot.chat.components import CustomId
from bot.chat.interaction import Interaction, current_match, request
from bot.chat.replies.reply import Reply
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.seating import assigning, reseating, seats
from bot.referee.seating.reseating import Change, Kind

UNITS = "\n-# Units: "  # a button's id has no room for them, so it reads them from its question


async def join(interaction: Interaction, side: str | None, match_id: int | None = None) -> Reply:
    action = partial(seats.join, user=interaction.user.id, side=side)
    match, side = await interaction.client.referee.act(request(interaction, "join", match_id), action)
    next_step = "You will be pinged when the GM starts." if match.info.phase == "lobby" else "`/turn` shows your draft."
    if match.info.phase == "lobby" and not any(unit.side == side for unit in match.game.display.units(match.view())):
        next_step = f"Bring its ships with `/fleet add`. {next_step}"
    return Reply(f"You play **{escape(side)}**. {next_step} `/help` explains the rest.")


async def join_by_button(interaction: Interaction, custom_id: CustomId) -> Reply:
    return await join(
        interaction, (await current_match(interaction, custom_id.match)).status.sides[custom_id.number], custom_id.match
    )


async def change(interaction: Interaction, wanted: Change, custom_id: CustomId | None = None) -> Reply:
    """Change the seats, or ask first. `custom_id` is the button of a question that has been asked."""
    match = await current_match(interaction, custom_id.match if custom_id else None)
    action = partial(reseating.carry_out, user=interaction.user.id, change=wanted)
    if custom_id:
        action = partial(action, wait=custom_id.wait, agreed=custom_id.number)
    try:
        await interaction.client.referee.act(request(interaction, wanted.kind, match.id), action)
    except reseating.NeedsConfirming as question:
        return _ask(match, wanted, question, again=custom_id is not None)
    return Reply(_done(wanted))


def _ask(match: Match, wanted: Change, question: reseating.NeedsConfirming, *, again: bool) -> Reply:
    side = match.status.sides.index(match.side_named(wanted.side)) if wanted.side else None
    options = ",".join("" if each is None else str(each) for each in (side, wanted.old, wanted.new))
    custom_id = CustomId("seat", match.id, match.info.wait_number, question.fingerprint, wanted.kind, options)
    text = f"Things have changed since you were asked.\n{question}" if again else str(question)
    if tags := [unit.tag for unit in assigning.units_named(match, wanted.units)]:
        text += UNITS + " ".join(dict.fromkeys(tags))
    return components.question(text, "Leave" if wanted.kind == "leave" else "Hand over", custom_id)


async def confirm(interaction: Interaction, custom_id: CustomId) -> Reply:
    sides = (await current_match(interaction, custom_id.match)).status.sides
    side, old, new = (int(each) if each else None for each in custom_id.unit.split(","))
    units = interaction.message.content.partition(UNITS)[2] if interaction.message else None
    wanted = Change(cast(Kind, custom_id.stage), None if side is None else sides[side], units, old, new)
    return await change(interaction, wanted, custom_id)


def _done(wanted: Change) -> str:
    if wanted.kind == "leave":
        return "You have left the game."
    if wanted.kind == "assign":
        return "Done. The board shows who commands what."
    if wanted.kind == "computer":
        return "The computer has taken its seat."
    heir = f"<@{wanted.new}>" if wanted.new else "The computer"
    return f"{heir} has the seat, with its draft and doctrine."
