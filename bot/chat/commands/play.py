"""The commands of a turn: `/turn`, `/orders`, `/declare`, `/activate`, `/plan`, `/ready`, `/unready` and `/roll`."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from discord import app_commands

from bot.chat.commands.autocomplete import suggesting
from bot.chat.handlers import turn
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply
from bot.core.orders import Command
from bot.referee.drafting import completions
from bot.referee.play import house_rolls
from bot.referee.workers.match_work import work_on


def lines_for(
    command: Command | None,
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Autocomplete for the order lines that a command takes."""

    async def find(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        match = await current_match(interaction)
        return await work_on(match, completions.complete, interaction.user.id, command, typed)

    return suggesting(find)


@app_commands.command(name="turn", description="Your private panel: what happened, what you owe, your draft and Ready")
@answered
async def turn_(interaction: Interaction) -> Reply:
    return await turn.open_panel(interaction)


@app_commands.command(description="Movement, launches, fighter missions and repairs")
@app_commands.describe(text="Such as: B1 P2+2; B2 salvo R1")
@app_commands.autocomplete(text=lines_for("orders"))
@answered
async def orders(interaction: Interaction, text: str) -> Reply:
    return await turn.send_lines(interaction, text, "orders")


@app_commands.command(description="Attacks, interceptions, fight or continue, and point defence")
@app_commands.describe(text="Such as: BF1 attack R2; B1 pd RF1")
@app_commands.autocomplete(text=lines_for("declare"))
@answered
async def declare(interaction: Interaction, text: str) -> Reply:
    return await turn.send_lines(interaction, text, "declare")


@app_commands.command(description="Activate a unit and fire")
@app_commands.describe(text="Such as: B1 fire R2")
@app_commands.autocomplete(text=lines_for("activate"))
@answered
async def activate(interaction: Interaction, text: str) -> Reply:
    return await turn.send_lines(interaction, text, "activate")


@app_commands.command(description="Write lines ahead, in secret, for later steps of this turn")
@app_commands.describe(text="Such as: B1 fire R2 else R3; B2 fire R2; break if ship lost")
@app_commands.autocomplete(text=lines_for(None))
@answered
async def plan(interaction: Interaction, text: str) -> Reply:
    return await turn.send_lines(interaction, text, None)


@app_commands.command(description="Hand in your draft for what you owe now")
@answered
async def ready(interaction: Interaction) -> Reply:
    return await turn.or_fresh_panel(interaction, partial(turn.ready, interaction))


@app_commands.command(description="Take back your Ready, if the step has not yet closed")
@answered
async def unready(interaction: Interaction) -> Reply:
    return await turn.take_back(interaction)


@app_commands.command(description="Roll dice in public, for a house rule")
@app_commands.describe(
    dice="Such as 2d6, d10+1, or 6 4d6 for six sets; by default, one d6", reason="What the roll is for"
)
@answered
async def roll(
    interaction: Interaction,
    dice: str = "1d6",
    reason: app_commands.Range[str, 1, house_rolls.LONGEST_REASON] | None = None,
) -> Reply:
    referee = interaction.client.referee
    action = partial(house_rolls.roll, user=interaction.user.id, typed=dice, reason=reason)
    match = await referee.find(interaction.channel_id or 0)
    if match is None or match.info.phase != "playing":
        return Reply(action(None), public=True)
    _, text = await act(interaction, "roll", action)
    return Reply(text, public=True)
