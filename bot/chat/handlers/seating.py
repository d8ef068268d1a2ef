"""Taking, leaving and handing over seats: the questions and their buttons."""

from functools import partial
from typing import cast

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction, act, current_match, payload, picked
from bot.chat.replies.reply import Reply
from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.seating import assigning, reseating, seats
from bot.referee.seating.reseating import Kind, SeatChange

UNITS = "\n-# Units: "  # a button's id has no room for them, so it reads them from its question


async def join(interaction: Interaction, side: str | None, match_id: int | None = None) -> Reply:
    action = partial(seats.join, user=interaction.user.id, side=side)
    match, side = await act(interaction, "join", action, match_id)
    next_step = "You will be pinged when the GM starts." if match.info.phase == "lobby" else "`/turn` shows your draft."
    if match.info.phase == "lobby" and not match.units_of(side):
        next_step = f"Bring its ships with `/fleet add`. {next_step}"
    return Reply(f"You play **{escape(side)}**. {next_step} `/help` explains the rest.")


async def join_by_button(interaction: Interaction, custom_id: CustomId) -> Reply:
    match = await current_match(interaction, custom_id.match)
    return await join(interaction, match.status.sides[custom_id.argument], custom_id.match)


async def change(interaction: Interaction, wanted: SeatChange, custom_id: CustomId | None = None) -> Reply:
    """Change the seats, or ask first. `custom_id` is the button of a question that has been asked."""
    match = await current_match(interaction, custom_id.match if custom_id else None)
    action = partial(reseating.carry_out, user=interaction.user.id, change=wanted)
    if custom_id:
        action = partial(action, wait=custom_id.wait, agreed=custom_id.argument)
    try:
        await act(interaction, wanted.kind, action, match.id)
    except reseating.NeedsConfirming as question:
        return _ask(match, wanted, question, again=custom_id is not None)
    return Reply(_done(wanted))


def _ask(match: Match, wanted: SeatChange, question: reseating.NeedsConfirming, *, again: bool) -> Reply:
    """Ask the player to confirm a change of seats. The button's id holds the change."""
    side = match.status.sides.index(match.side_named(wanted.side)) if wanted.side else None
    who = ",".join("" if each is None else str(each) for each in (side, wanted.old, wanted.new))
    custom_id = CustomId("seat", match.id, match.info.wait_number, question.fingerprint, (wanted.kind, who))
    text = f"Things have changed since you were asked.\n{question}" if again else str(question)
    if tags := [unit.tag for unit in assigning.units_named(match, wanted.units)]:
        text += UNITS + " ".join(dict.fromkeys(tags))
    return widgets.question(text, "Leave" if wanted.kind == "leave" else "Hand over", custom_id)


async def confirm(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Make the change that `_ask` wrote into the button."""
    sides = (await current_match(interaction, custom_id.match)).status.sides
    kind, who = custom_id.texts
    side, old, new = (int(each) if each else None for each in who.split(","))
    units = interaction.message.content.partition(UNITS)[2] if interaction.message else None
    wanted = SeatChange(cast(Kind, kind), None if side is None else sides[side], units, old, new)
    return await change(interaction, wanted, custom_id)


async def give_to_substitute(interaction: Interaction, custom_id: CustomId) -> Reply:
    """Give an absent player's seat to the member whom the GM picked."""
    player = picked(interaction)
    if payload(interaction)["resolved"]["users"][player].get("bot"):
        raise Refusal("A bot cannot take a seat. The button gives it to the computer.")
    return await _hand_over(interaction, custom_id, int(player))


async def give_to_computer(interaction: Interaction, custom_id: CustomId) -> Reply:
    return await _hand_over(interaction, custom_id, None)


async def _hand_over(interaction: Interaction, custom_id: CustomId, player: int | None) -> Reply:
    action = partial(assigning.hand_over, gm=interaction.user.id, seat_id=custom_id.argument, player=player)
    await act(interaction, "hand over", action, custom_id.match)
    return Reply("The seat has been handed over.")


def _done(wanted: SeatChange) -> str:
    if wanted.kind == "leave":
        return "You have left the game."
    if wanted.kind == "assign":
        return "Done. The board shows who commands what."
    if wanted.kind == "computer":
        return "The computer has taken its seat."
    holder = f"<@{wanted.new}>" if wanted.new else "The computer"
    return f"{holder} has the seat, with its draft and doctrine."
