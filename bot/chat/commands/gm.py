"""`/gm`: keeping a game moving."""

from functools import partial

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.commands import suggestions
from bot.chat.commands.autocomplete import suggesting
from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.handlers import backups, recover, rewinding, seating
from bot.chat.interaction import Interaction, act, current_match, request
from bot.chat.replies.answering import answer, answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Refusal
from bot.core.files import check_size
from bot.referee.backups import backup, restore
from bot.referee.clock import deadlines
from bot.referee.gm_tools import gm as gm_actions
from bot.referee.gm_tools.peek import peek
from bot.referee.match_info import MOST_HOURS
from bot.referee.posts import board
from bot.referee.posts.post import Control
from bot.referee.seating.reseating import SeatChange

gm = app_commands.Group(name="gm", description="The GM's tools")


@gm.command(description="Run the drafts of those who have not answered")
@answered
async def force(interaction: Interaction) -> Reply:
    match = await current_match(interaction)
    question = gm_actions.force_question(match, interaction.user.id)
    return Reply(
        question, widgets.controls(match.id, match.info.wait_number, [Control(action="force", label="Confirm")])
    )


@gm.command(description="Go back one wait at once, or pick an earlier one and see first what that undoes")
@app_commands.describe(to="A wait from the list. Type a turn, such as 3, or a turn and a step, to narrow it")
@app_commands.autocomplete(to=suggesting(rewinding.suggest))
@answered
async def rewind(interaction: Interaction, to: str | None = None) -> Reply:
    return await (rewinding.preview(interaction, to) if to else rewinding.go_back(interaction))


@gm.command(description="Give a player's seat, with its draft, to a substitute or the computer")
@app_commands.describe(
    player="Who is to be replaced",
    side="Their side, if they have left the server or play several",
    substitute="Who takes over. Leave it out for the computer",
)
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def replace(
    interaction: Interaction,
    player: discord.User | None = None,
    side: str | None = None,
    substitute: discord.Member | None = None,
) -> Reply:
    if substitute and substitute.bot:
        raise Refusal("A bot cannot take a seat. Leave `substitute` out to give it to the computer.")
    old, new = (each.id if each else None for each in (player, substitute))
    return await seating.change(interaction, SeatChange("replace", side, old=old, new=new))


@gm.command(description="Make someone else this game's GM")
@app_commands.describe(to="The new GM")
@answered
async def transfer(interaction: Interaction, to: discord.Member) -> Reply:
    if to.bot:
        raise Refusal("A bot cannot be a GM.")
    await act(interaction, "transfer", partial(gm_actions.transfer, user=interaction.user.id, new_gm=to.id))
    return Reply(f"{to.mention} is now the GM.")


@gm.command(description="Channel managers: become the GM, in place of one who has gone")
@answered
async def takeover(interaction: Interaction) -> Reply:
    action = partial(
        gm_actions.take_over, user=interaction.user.id, manages_channel=interaction.permissions.manage_channels
    )
    await act(interaction, "takeover", action)
    return Reply("You are now the GM, and the channel has been told. `/gm transfer` passes the game on.")


@gm.command(name="peek", description="See sealed orders and doctrine. The channel is told")
@app_commands.describe(side="By default, every side")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def peek_(interaction: Interaction, side: str | None = None) -> Reply:
    _, text = await act(interaction, "peek", partial(peek, user=interaction.user.id, side=side))
    return long_reply(text, "sealed.txt")


@gm.command(name="backup", description="Save the whole game, sealed orders and all. The channel is told")
@answered
async def backup_(interaction: Interaction) -> Reply:
    return await backups.back_up(interaction, request(interaction, "backup"))


@gm.command(name="recover", description="Move a deleted channel's game to this channel, or back it up")
@answered
async def recover_(interaction: Interaction) -> Reply:
    return await recover.offer(interaction)


@gm.command(name="restore", description="Go on with a game from its backup, in this channel, with you as its GM")
@app_commands.describe(file="From /gm backup")
async def restore_(interaction: Interaction, file: discord.Attachment) -> None:
    await interaction.response.defer(ephemeral=True, thinking=True)  # checking a backup always takes seconds
    await answer(interaction, _restore(interaction, file))


async def _restore(interaction: Interaction, file: discord.Attachment) -> Reply:
    warnings = await permissions.check_may_open(interaction)
    check_size(file.size, backup.MOST_BYTES)
    match = await restore.restore(
        interaction.client.referee, request(interaction, "restore"), interaction.guild_id or 0, await file.read()
    )
    advice = "You are its GM. `/gm replace` fills the seat of anyone who is not in this server."
    return Reply("\n".join([f"Restored: {board.headline(match)}", advice, *warnings]))


@gm.command(description="End the game with no winner")
@answered
async def end(interaction: Interaction) -> Reply:
    match = await current_match(interaction)
    question = gm_actions.end_question(
        match, interaction.user.id, manages_channel=interaction.permissions.manage_channels
    )
    return widgets.question(question, "End the game", CustomId("end", match.id, match.info.wait_number))


@gm.command(description="Set how long each wait lasts, starting now")
@app_commands.describe(hours="0 turns deadlines off")
@answered
async def deadline(interaction: Interaction, hours: app_commands.Range[float, 0, MOST_HOURS]) -> Reply:
    match, _ = await act(interaction, "deadline", partial(deadlines.set_hours, user=interaction.user.id, hours=hours))
    if not hours:
        return Reply("Deadlines are off.")
    clock = board.clock(match) if match.deadline else ""
    return Reply(f"Each wait now has {board.duration(hours)}. {clock}")


@gm.command(description="Stop the clock")
@answered
async def pause(interaction: Interaction) -> Reply:
    match, _ = await act(interaction, "pause", partial(deadlines.pause, user=interaction.user.id))
    if match.waits_for_computer:
        return Reply("The computer is paused. `/gm resume` lets it go on.")
    return Reply("The clock is paused.")


@gm.command(description="Start the clock again, with the time that was left")
@answered
async def resume(interaction: Interaction) -> Reply:
    match, _ = await act(interaction, "resume", partial(deadlines.resume, user=interaction.user.id))
    if match.waits_for_computer and not match.info.held_for:
        return Reply("The computer is playing again. `/gm pause` stops it.")
    return Reply(board.clock(match))


@gm.command(name="role", description="Server managers: let a role open games")
@app_commands.describe(role="@everyone lets anyone. Leave it out to allow only those with Manage Threads")
@answered
async def gm_role(interaction: Interaction, role: discord.Role | None = None) -> Reply:
    if not interaction.permissions.manage_guild:
        raise Refusal("Choosing the GM role needs the Manage Server permission.")
    await interaction.client.referee.set_gm_role(interaction.guild_id or 0, role.id if role else None)
    if role and role.is_default():
        return Reply("Anyone on this server can now open games.")
    who = f"Manage Threads or {role.mention}" if role else "Manage Threads"
    return Reply(f"Games can be opened by those with {who}.")
