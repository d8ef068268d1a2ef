"""The commands that only show the game, such as `/unit` and `/help`. Each shows what the asker may know."""

from functools import partial

from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.components import widgets
from bot.chat.interaction import Interaction, current_match
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.text import escape
from bot.games import GAMES
from bot.referee import pictures
from bot.referee.drafting import completions
from bot.referee.posts import board, turn_report
from bot.referee.records import recaps

HELP = """\
### Playing
When you are pinged, press **Take my turn** or use `/turn`. A draft is filled in for you: change it with the menus \
or by typing, then press **Ready** (`/ready`). Only your side sees it. `/unready` takes it back.
`/plan` writes any line ahead. `/doctrine` sets standing orders, `/pace` how often you are asked, `/notify` reminders.
`/status`, `/map`, `/unit` and `/log` show the battle, and `/roll` throws dice in public.
`/odds` gives the chances of a shot, and `/rule` looks up a rule.
### Running a game
`/game new`, then players `/game join` (or `/game computer`), then `/game start`. With no scenario, players \
bring ships with `/fleet add`. `/gm` mends what goes wrong."""


@app_commands.command(description="The turn, the step, and who is awaited")
@answered
async def status(interaction: Interaction) -> Reply:
    match = await current_match(interaction)
    post = board.board(match)
    return Reply(post.text, widgets.controls(match.id, match.info.wait_number, post.controls))


@app_commands.command(name="map", description="The map as it stands")
@answered
async def map_(interaction: Interaction) -> Reply:
    match = await current_match(interaction)
    text = board.position(match) if match.info.phase == "playing" else escape(match.status.name)
    return Reply(f"**{text}**", picture=partial(pictures.map_of, match, match.viewer(interaction.user.id)))


@app_commands.command(name="unit", description="A unit's damage sheet, with the range and arc to each enemy")
@app_commands.describe(unit="Its tag or name")
@app_commands.autocomplete(unit=suggestions.units)
@answered
async def unit_(interaction: Interaction, unit: str) -> Reply:
    match = await current_match(interaction)
    viewer = match.viewer(interaction.user.id)
    found = completions.unit_named(match, viewer, unit)
    lines, sheet = match.game.display.describe(match.view(viewer), found.tag)
    reply = long_reply("\n".join(lines), f"{found.tag}.txt")
    reply.picture = sheet
    return reply


@app_commands.command(description="What happened, with every roll and its working")
@app_commands.describe(turn="By default, the latest in which anything happened", unit="Only what involved this unit")
@app_commands.autocomplete(unit=suggestions.units)
@answered
async def log(
    interaction: Interaction, turn: app_commands.Range[int, 1] | None = None, unit: str | None = None
) -> Reply:
    match = await current_match(interaction)
    tag = completions.unit_named(match, match.viewer(interaction.user.id), unit).tag if unit else None
    entries = await recaps.log(interaction.client.referee.database, match, interaction.user.id, turn, tag)
    return long_reply(turn_report.transcript(entries) or "Nothing has happened there yet.", "log.txt")


@app_commands.command(name="help", description="How to play, and how orders are written")
@app_commands.describe(game="By default, the one in this channel")
@app_commands.choices(game=[app_commands.Choice(name=each.title, value=each.id) for each in GAMES.values()])
@answered
async def help_(interaction: Interaction, game: str | None = None) -> Reply:
    match = await interaction.client.referee.find(interaction.channel_id or 0)
    if game:
        chosen = GAMES[game]
    elif match:
        chosen = match.game
    else:
        chosen = next(iter(GAMES.values()))
    return long_reply(f"{HELP}\n### {chosen.title} orders\n{chosen.guide}", "help.txt")
