"""`/gm`: keeping a game moving."""

from functools import partial

import discord
from discord import app_commands

from bot.chat import components
from bot.chat.base import Call, game_here, request
from bot.chat.replies import Reply, answered
from bot.core.errors import Refusal
from bot.referee import board, deadlines
from bot.referee import gm as powers
from bot.referee.posts import Control

gm = app_commands.Group(name="gm", description="The GM's tools")


@gm.command(description="Run the drafts of those who have not answered")
@answered
async def force(call: Call) -> Reply:
    match = await game_here(call)
    question = powers.force_question(match, call.user.id)
    return Reply(question, components.controls(match.id, match.desk.wait, [Control(action="force", label="Confirm")]))


@gm.command(description="Go back one wait")
@answered
async def rewind(call: Call) -> Reply:
    await call.client.referee.rewind(
        request(call, "rewind"), lambda sitting, to: powers.rewind(sitting, call.user.id, to)
    )
    return Reply(f"Rewound. {board.whereabouts(await game_here(call))}")


@gm.command(description="End the game with no winner")
@answered
async def end(call: Call) -> Reply:
    action = partial(powers.end, user=call.user.id, manages_channel=call.permissions.manage_channels)
    await call.client.referee.act(request(call, "end"), action)
    return Reply("The game is ended. Until another is opened here, `/gm rewind` brings it back.")


@gm.command(description="Set how long each wait lasts, starting now")
@app_commands.describe(hours="0 turns deadlines off")
@answered
async def deadline(call: Call, hours: app_commands.Range[float, 0, 720]) -> Reply:
    match, _ = await call.client.referee.act(
        request(call, "deadline"), partial(deadlines.set_hours, user=call.user.id, hours=hours)
    )
    return Reply(
        f"Each wait now has {hours:g} hours. {board.clock(match) if match.deadline else ''}"
        if hours
        else "Deadlines are off."
    )


@gm.command(description="Stop the clock")
@answered
async def pause(call: Call) -> Reply:
    await call.client.referee.act(request(call, "pause"), partial(deadlines.pause, user=call.user.id))
    return Reply("The clock is paused.")


@gm.command(description="Start the clock again, with the time that was left")
@answered
async def resume(call: Call) -> Reply:
    match, _ = await call.client.referee.act(request(call, "resume"), partial(deadlines.resume, user=call.user.id))
    return Reply(board.clock(match))


@gm.command(name="role", description="Server managers: let a role open games")
@app_commands.describe(role="Leave it out to allow only those with Manage Threads")
@answered
async def gm_role(call: Call, role: discord.Role | None = None) -> Reply:
    if not call.permissions.manage_guild:
        raise Refusal("Choosing the GM role needs the Manage Server permission.")
    await call.client.referee.set_gm_role(call.guild_id or 0, role.id if role else None)
    return Reply(f"Games can be opened by those with Manage Threads{f' or {role.mention}' if role else ''}.")
