"""`/pace`, `/doctrine` and `/notify`: how a player likes to play."""

from functools import partial

from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.commands.autocomplete import suggesting
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply, long_reply
from bot.core.errors import Refusal
from bot.referee.clock import notify, zones
from bot.referee.drafting import doctrine
from bot.referee.drafting.lines import DETAIL
from bot.referee.match_info import Pace
from bot.referee.play import player_actions

PACES: dict[Pace, str] = {
    "live": "you are asked about every real choice, one activation at a time",
    "standard": "you are asked up to three times a turn, and your plan and doctrine do the rest",
    "express": "you are asked once a turn, for orders, and your plan and doctrine do the rest",
}
Hour = app_commands.Range[int, 0, 23]


@app_commands.command(name="pace", description="How often you are asked in this game")
@app_commands.describe(pace="live: every choice; standard: up to 3 times a turn; express: once a turn")
@answered
async def pace_(interaction: Interaction, pace: Pace) -> Reply:
    await act(interaction, "pace", partial(player_actions.set_pace, user=interaction.user.id, pace=pace))
    return Reply(f"Your pace is **{pace}**: {PACES[pace]}.")


@suggesting
async def _topics(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    labels = (
        (f"{topic.name}{DETAIL}{topic.title}", topic.name) for topic in (await current_match(interaction)).game.topics
    )
    return [(label, name) for label, name in labels if typed.lower() in label.lower()]


@suggesting
async def _answers(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    topic = doctrine.topic_named(await current_match(interaction), interaction.namespace.topic or "")
    answers = {**topic.answers, doctrine.DEFAULT: "take back what you set"}
    return [(f"{name}{DETAIL}{meaning}", name) for name, meaning in answers.items() if typed.lower() in name]


@app_commands.command(
    name="doctrine", description="See or set your standing orders, which answer when you are not asked"
)
@app_commands.describe(
    topic="What to settle", answer="What to do about it", unit="One unit, in place of your whole side"
)
@app_commands.autocomplete(topic=_topics, answer=_answers, unit=suggestions.units)
@answered
async def doctrine_(
    interaction: Interaction, topic: str | None = None, answer: str | None = None, unit: str | None = None
) -> Reply:
    match = await current_match(interaction)
    if topic:
        action = partial(
            doctrine.set_doctrine, user=interaction.user.id, topic_name=topic, answer=answer or "", unit=unit
        )
        match, _ = await act(interaction, "doctrine", action)
    elif answer:
        raise Refusal("Say which `topic` that answer is for.")
    return long_reply(doctrine.describe(match, interaction.user.id), "doctrine.txt")


@suggesting
async def _zones(_interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return [(zone, zone) for zone in zones.like(typed)]


@app_commands.command(
    name="notify", description="See or set your reminders, quiet hours and direct messages, for all games"
)
@app_commands.describe(
    zone="Your time zone, such as Europe/London or UTC+2",
    quiet_from="The hour at which quiet starts; 22 unless you change it",
    quiet_until="The hour at which it ends; 8 unless you change it",
    reminders="Whether to be reminded before a deadline",
    dm="Whether to get pings by direct message too",
)
@app_commands.autocomplete(zone=_zones)
@answered
async def notify_(
    interaction: Interaction,
    zone: str | None = None,
    quiet_from: Hour | None = None,
    quiet_until: Hour | None = None,
    reminders: bool | None = None,
    dm: bool | None = None,
) -> Reply:
    given = {
        "zone": zone and zones.find(zone),
        "quiet_from": quiet_from,
        "quiet_until": quiet_until,
        "reminders": reminders,
        "direct": dm,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    return Reply(str(await notify.update(interaction.client.referee.database, interaction.user.id, changes)))
