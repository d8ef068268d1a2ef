"""`/game`: opening, seating, starting and leaving a game."""

from functools import partial

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.commands import suggestions
from bot.chat.commands.autocomplete import suggesting
from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.files import text_file
from bot.chat.handlers import deleting, game_control, seating
from bot.chat.interaction import Interaction, act, current_match, request
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Refusal
from bot.core.files import check_size
from bot.core.scenarios import MOST_SIDES, MOST_TURNS
from bot.core.text import escape, listed
from bot.referee import fleets, scenarios
from bot.referee.action_context import ActionContext
from bot.referee.drafting.lines import DETAIL
from bot.referee.gm_tools import gm
from bot.referee.match_info import Pace
from bot.referee.play import player_actions
from bot.referee.records import game_lists
from bot.referee.records.export import export_text
from bot.referee.seating.reseating import SeatChange
from bot.referee.workers.match_work import in_worker, work_on
from bot.referee.workers.pool import WORKERS

USUAL_SIDES, USUAL_TURNS = 2, 12
game = app_commands.Group(name="game", description="Open, join, start and leave this channel's game")


@suggesting
async def _scenarios(_interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    labels = (
        (f"{name}{DETAIL}{game}", name) for game, names in scenarios.menu_of_scenarios().items() for name in names
    )
    return [(label, name) for label, name in labels if typed.strip().lower() in label.lower()]


@game.command(description="Open a game in this channel or thread, with you as its GM")
@app_commands.describe(
    scenario="A bundled scenario. With none, and no file, players bring their own fleets",
    file="Your own scenario, as a TOML file",
    pace="How often players are asked",
    sides=f"For players' own fleets: how many sides; by default, {USUAL_SIDES}",
    points="For players' own fleets: each side's limit; by default, none",
    turns=f"For players' own fleets: the turn limit; by default, {USUAL_TURNS}",
)
@app_commands.autocomplete(scenario=_scenarios)
@answered
async def new(
    interaction: Interaction,
    scenario: str | None = None,
    file: discord.Attachment | None = None,
    pace: Pace = "standard",
    sides: app_commands.Range[int, 2, MOST_SIDES] | None = None,
    points: app_commands.Range[int, 1, 1_000_000] | None = None,
    turns: app_commands.Range[int, 1, MOST_TURNS] | None = None,
) -> Reply:
    warnings = await permissions.check_may_open(interaction)
    if scenario and file:
        raise Refusal(f"Give either a `scenario` ({listed(scenarios.bundled())}) or a `file` of your own.")
    place = interaction.guild_id or 0, interaction.channel_id or 0, interaction.user.id
    if not (scenario or file):
        match = scenarios.open_for_fleets(sides or USUAL_SIDES, points, turns or USUAL_TURNS, *place)
        notes = ["Each side brings its ships with `/fleet add`, and `/game settings` sets the options."]
    elif sides or points or turns:
        raise Refusal("A scenario has its own `sides`, `points` and `turns`. `/game settings` can change its turns.")
    else:
        check_size(file.size if file else 0)
        source = await file.read() if file else scenarios.read_bundled(scenario or "")
        match, notes = await WORKERS.run(interaction.guild_id or 0, scenarios.open_match, source, *place)
    match.info.pace = pace
    await interaction.client.referee.open(request(interaction, "new"), match)
    lines = [
        f"**{escape(match.status.name)}** is open, and you are its GM.",
        *warnings,
        *notes,
        "Players take sides with the board's buttons or `/game join`, and `/game computer` fills the rest. "
        "Then `/game start`.",
    ]
    return Reply("\n".join(lines))


@game.command(description="Take a side")
@app_commands.describe(side="By default, the first that has no player")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def join(interaction: Interaction, side: str | None = None) -> Reply:
    return await seating.join(interaction, side)


@game.command(description="Give up your seat, for someone else to take")
@answered
async def leave(interaction: Interaction) -> Reply:
    return await seating.change(interaction, SeatChange("leave"))


@game.command(description="GM: give a player some units, or a whole side")
@app_commands.describe(player="Who commands them", units="Tags, such as B1 B2", side="A side to hand over whole")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def assign(
    interaction: Interaction, player: discord.Member, units: str | None = None, side: str | None = None
) -> Reply:
    if player.bot:
        raise Refusal("A bot cannot take a seat. `/game computer` gives one to the computer.")
    return await seating.change(interaction, SeatChange("assign", side, units, new=player.id))


@game.command(description="GM: have the computer play a side")
@app_commands.describe(side="By default, every empty seat", units="Just these, such as your wingmen: B2 B3")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def computer(interaction: Interaction, side: str | None = None, units: str | None = None) -> Reply:
    return await seating.change(interaction, SeatChange("computer", side, units))


@suggesting
async def _options(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    match, wanted = await current_match(interaction), typed.strip().lower().replace(" ", "_")
    return [(each.name, each.name) for each in match.game.setup.settings(match.state) if wanted in each.name]


@suggesting
async def _values(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    match = await current_match(interaction)
    chosen = [each for each in match.game.setup.settings(match.state) if each.name == interaction.namespace.option]
    return [(value, value) for each in chosen for value in each.examples if value.startswith(typed.strip().lower())]


@game.command(description="See the game's settings, or as its GM change them")
@app_commands.describe(
    pace="The pace of players who have not chosen their own",
    option="A rule option, the turns or the points limit, before the start",
    value="What that option is to be",
)
@app_commands.autocomplete(option=_options, value=_values)
@answered
async def settings(
    interaction: Interaction, pace: Pace | None = None, option: str | None = None, value: str | None = None
) -> Reply:
    if (option is None) != (value is None):
        raise Refusal("Give an `option` and its `value` together. `/game settings` alone lists the options.")

    if pace or option:
        action = partial(_change_settings, user=interaction.user.id, pace=pace, option=option, value=value)
        _, lines = await act(interaction, "settings", action)
        return Reply("\n".join(lines))
    match = await current_match(interaction)
    options = [f"`{each.name}`: {each.value}" for each in match.game.setup.settings(match.state)]
    return Reply("\n".join([f"The game's pace is {match.info.pace}.", *options]))


def _change_settings(
    context: ActionContext, user: int, pace: Pace | None, option: str | None, value: str | None
) -> list[str]:
    lines = []
    if pace:
        gm.set_default_pace(context, user, pace)
        lines.append(f"The game's pace is now {pace}.")
    if option and value:
        setting = fleets.configure(context, user, option, value)
        lines.append(f"`{setting.name}` is now {setting.value}.")
    return lines


@game.command(description="GM: begin turn 1")
@answered
async def start(interaction: Interaction) -> Reply:
    return await game_control.start(interaction)


@game.command(description="Give up the battle for your side")
@app_commands.describe(side="Which, if you play several")
@app_commands.autocomplete(side=suggestions.sides)
@answered
async def concede(interaction: Interaction, side: str | None = None) -> Reply:
    match = await current_match(interaction)
    side = await work_on(match, player_actions.side_to_concede, interaction.user.id, side)
    custom_id = CustomId("concede", match.id, match.info.wait_number, match.status.sides.index(side))
    return widgets.question(f"Give up the battle for **{escape(side)}**?", "Concede", custom_id)


@game.command(name="list", description="The games that have been played in this channel")
@answered
async def list_(interaction: Interaction) -> Reply:
    return long_reply(await game_lists.in_channel(interaction.client.referee, interaction.channel_id or 0), "games.txt")


@game.command(description="Every game on this server that is waiting for you")
@answered
async def waiting(interaction: Interaction) -> Reply:
    return long_reply(
        await game_lists.awaiting(interaction.client.referee, interaction.guild_id or 0, interaction.user.id),
        "games.txt",
    )


@game.command(description="GM: delete a game and its whole record for good, once you confirm")
@app_commands.describe(game=suggestions.EARLIER_GAME)
@app_commands.autocomplete(game=suggestions.games)
@answered
async def delete(interaction: Interaction, game: str | None = None) -> Reply:
    return await deleting.ask(
        interaction, await game_lists.by_number(interaction.client.referee, interaction.channel_id or 0, game)
    )


@game.command(description="Save the game's public record as JSON")
@app_commands.describe(game=suggestions.EARLIER_GAME)
@app_commands.autocomplete(game=suggestions.games)
@answered
async def export(interaction: Interaction, game: str | None = None) -> Reply:
    referee = interaction.client.referee
    match, past = await referee.with_past(await game_lists.by_number(referee, interaction.channel_id or 0, game))
    text = await in_worker(match, export_text, past)
    return Reply("The public record: positions, events and every roll.", files=[text_file("airboss-game.json", text)])
