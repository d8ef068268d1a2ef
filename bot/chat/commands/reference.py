"""Looking things up. These work in any channel, with or without a game."""

import asyncio

from discord import app_commands

from bot.chat.autocomplete import suggesting
from bot.chat.base import Call
from bot.chat.replies import Reply, answered, long_reply
from bot.core.game import AnyGame
from bot.core.odds_table import MOST_COUNT
from bot.games import GAMES
from bot.referee.reference import lookup, odds


async def _games(call: Call) -> list[AnyGame]:
    """Every game, with this channel's first."""
    match = await call.client.referee.find(call.channel_id or 0)
    return sorted(GAMES.values(), key=lambda game: match is None or game is not match.game)


@suggesting
async def _weapons(call: Call, typed: str) -> list[tuple[str, str]]:
    return odds.completions(typed, odds.weapons(await _games(call)))


@suggesting
async def _targets(call: Call, typed: str) -> list[tuple[str, str]]:
    return odds.completions(typed, odds.targets(await _games(call)))


@suggesting
async def _topics(call: Call, typed: str) -> list[tuple[str, str]]:
    return [(entry.label, entry.key) for entry in lookup.search(await _games(call), typed)]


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
    call: Call, weapon: str, at: str | None = None, range: float | None = None, count: int = 1, level: int = 0
) -> Reply:
    found = await asyncio.to_thread(odds.calculate, await _games(call), weapon, at, range, count, level)
    return Reply(odds.describe(found), picture=(lambda: odds.chart(found)) if found.mean else None)


@app_commands.command(description="A rule, and our ruling on it")
@app_commands.describe(topic="A clause's id, or a few words; leave it out for the contents")
@app_commands.autocomplete(topic=_topics)
@answered
async def rule(call: Call, topic: str = "") -> Reply:
    return long_reply(lookup.answer(await _games(call), topic), "rule.txt")
