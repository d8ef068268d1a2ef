"""`/fleet`: bringing your own ships to a battle."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.chat.commands import play, suggestions
from bot.chat.commands.autocomplete import suggesting
from bot.chat.files import text_file
from bot.chat.handlers import add_ships, turn
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Refusal
from bot.core.files import MOST_FLEET_BYTES, check_size
from bot.referee import fleets
from bot.referee.drafting import completions
from bot.referee.drafting.lines import without_detail
from bot.referee.records import game_lists
from bot.referee.workers.match_work import work_on

fleet = app_commands.Group(name="fleet", description="Bring your own ships to this channel's battle")
FOR_ANOTHER = "For the GM: the computer's side, or one with no player"


def _choices(lines: list[str]) -> list[tuple[str, str]]:
    return [(line, line) for line in lines if len(line) <= completions.LONGEST]


@suggesting
async def _designs(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    match = await current_match(interaction)
    side = fleets.own_side(match, interaction.user.id, interaction.namespace.side)
    return _choices(await asyncio.to_thread(fleets.fleets_of(match.game).complete_picks, match.state, side, typed))


@suggesting
async def _ships(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    """Complete the last ship of a list. A label has no comma of its own, which would start another ship."""
    *earlier, last = (without_detail(part).strip() for part in typed.split(","))
    start = "".join(f"{part}, " for part in earlier if part)
    match = await current_match(interaction)
    found = completions.units_like(match, match.viewer(interaction.user.id), last)
    choices = [(start + label.replace(",", "").replace(";", ""), start + tag) for label, tag in found]
    return [(label, value) for label, value in choices if len(value) <= completions.LONGEST]


@suggesting
async def _loads(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    match = await current_match(interaction)
    viewer = match.viewer(interaction.user.id)
    unit = await work_on(match, completions.unit_named, viewer, interaction.namespace.unit or "")
    return _choices(
        await asyncio.to_thread(fleets.fleets_of(match.game).complete_loadout, match.known_to(viewer), unit.tag, typed)
    )


def _fleet_reply(lines: list[str]) -> Reply:
    return long_reply("\n".join(lines), "fleet.txt")


@fleet.command(description="Add ships from a file, a share code or the bundled designs")
@app_commands.describe(
    file="A ship, fleet or catalogue file",
    code="A share code or link",
    ships="Ships, or classes and numbers, such as: 2 destroyer, carrier",
    side=FOR_ANOTHER,
)
@app_commands.autocomplete(ships=_designs, side=suggestions.sides)
@answered
async def add(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    code: str | None = None,
    ships: str | None = None,
    side: str | None = None,
) -> Reply:
    if file and code:
        raise Refusal("Give a `file` or a `code`, one at a time.")
    if file:
        check_size(file.size, MOST_FLEET_BYTES)
    return await add_ships.add(interaction, side, await file.read() if file else code, ships)


@fleet.command(name="list", description="The fleets, with each ship's systems and points")
@app_commands.describe(side="By default, every side")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def list_(interaction: Interaction, side: str | None = None) -> Reply:
    match = await current_match(interaction)
    return _fleet_reply(await work_on(match, fleets.describe, match.viewer(interaction.user.id), side))


@fleet.command(description="Take ships out of your fleet")
@app_commands.describe(ships="Tags, such as B1 B2, or: all", side="For the GM: whose, with all")
@app_commands.autocomplete(ships=_ships, side=suggestions.sides)
@answered
async def remove(interaction: Interaction, ships: str, side: str | None = None) -> Reply:
    action = partial(fleets.remove, user=interaction.user.id, typed=ships, side=side)
    _, lines = await act(interaction, "fleet remove", action)
    return _fleet_reply(lines)


@fleet.command(description="Choose a unit's fighters, ordnance and weapon settings")
@app_commands.describe(unit="A ship or a fighter group", text="Such as: hangar-a heavy; pulser L; magazine-a 1 + 2 er")
@app_commands.autocomplete(unit=suggestions.units, text=_loads)
@answered
async def loadout(interaction: Interaction, unit: str, text: str) -> Reply:
    action = partial(fleets.change_loadout, user=interaction.user.id, name=unit, text=text)
    _, lines = await act(interaction, "fleet loadout", action)
    return _fleet_reply(lines)


@fleet.command(description="GM: let ships fly without the systems that Airboss does not support")
@app_commands.describe(ships="By default, all that are waiting for a ruling")
@app_commands.autocomplete(ships=_ships)
@answered
async def allow(interaction: Interaction, ships: str | None = None) -> Reply:
    action = partial(fleets.allow, user=interaction.user.id, typed=ships)
    _, lines = await act(interaction, "fleet allow", action)
    return _fleet_reply(lines)


@fleet.command(description="Save the survivors, with their damage, as a file that /fleet add reads")
@app_commands.describe(side="By default, yours", game=suggestions.EARLIER_GAME)
@app_commands.autocomplete(side=suggestions.sides, game=suggestions.games)
@answered
async def export(interaction: Interaction, side: str | None = None, game: str | None = None) -> Reply:
    match = await game_lists.by_number(interaction.client.referee, interaction.channel_id or 0, game)
    text, lines = await work_on(match, fleets.survivors, interaction.user.id, side)
    return Reply("\n".join(lines), files=[text_file("airboss-fleet.toml", text)])


@fleet.command(description="Place your ships in your zone, in secret, once the game has started")
@app_commands.describe(text="Deployment orders")
@app_commands.autocomplete(text=play.lines_for("orders"))
@answered
async def deploy(interaction: Interaction, text: str) -> Reply:
    return await turn.send_lines(interaction, text, "orders")
