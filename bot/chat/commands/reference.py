"""`/odds` and `/rule`, which work in any channel, with or without a game."""

from discord import app_commands

from bot.chat.commands.autocomplete import suggesting
from bot.chat.interaction import Interaction
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.game import AnyGame
from bot.core.odds_table import MOST_COUNT
from bot.games import GAMES
from bot.referee.reference import lookup, odds
from bot.referee.workers.pool import WORKERS


async def _games(interaction: Interaction) -> list[AnyGame]:
    """Every game, with this channel's first."""
    match = await interaction.client.referee.find(interaction.channel_id or 0)
    return sorted(GAMES.values(), key=lambda game: match is None or game is not match.game)


@suggesting
async def _weapons(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return odds.completions(typed, odds.weapons(await _games(interaction)))


@suggesting
async def _targets(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return odds.completions(typed, odds.targets(await _games(interaction)))


@suggesting
async def _topics(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return [(entry.label, entry.key) for entry in lookup.search(await _games(interaction), typed)]


@app_commands.command(name="odds", description="The exact odds of a shot")
@app_commands.describe(
    weapon="What fires",
    at="The kind of target, if the game has several",
    range="How far away it is, if that matters; 0 is a close attack",
    count=f"How many fire, up to {MOST_COUNT}; by default 1",
    level="The target's screens, or its own defence level",
)
@app_commands.autocomplete(weapon=_weapons, at=_targets)
@answered
async def odds_(
    interaction: Interaction,
    weapon: str,
    at: str | None = None,
    range: float | None = None,
    count: int = 1,
    level: int = 0,
) -> Reply:
    shot = weapon, at, range, count, level
    found = await WORKERS.run(interaction.guild_id or 0, odds.calculate, await _games(interaction), *shot)
    return Reply(odds.describe(found), picture=odds.chart(found) if found.mean else None)


@app_commands.command(description="A rule, and our ruling on it")
@app_commands.describe(topic="A clause's id, or a few words; leave it out for the contents")
@app_commands.autocomplete(topic=_topics)
@answered
async def rule(interaction: Interaction, topic: str = "") -> Reply:
    return long_reply(lookup.answer(await _games(interaction), topic), "rule.txt")
