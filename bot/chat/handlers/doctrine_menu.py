"""Changing doctrine by menu, from the panel."""

from dataclasses import replace
from functools import partial

from discord import ui

from bot.chat.components import CustomId, option, picked, view_of
from bot.chat.interaction import Interaction, current_match, request
from bot.chat.replies.reply import Reply
from bot.core.orders import Doctrine
from bot.referee.drafting import doctrine
from bot.referee.match import Match


async def show(interaction: Interaction, custom_id: CustomId) -> Reply:
    return _menus(interaction, await current_match(interaction, custom_id.match), custom_id, None)


async def pick_topic(interaction: Interaction, custom_id: CustomId) -> Reply:
    return _menus(interaction, await current_match(interaction, custom_id.match), custom_id, picked(interaction))


async def pick_answer(interaction: Interaction, custom_id: CustomId) -> Reply:
    action = partial(
        doctrine.set_doctrine,
        user=interaction.user.id,
        topic_name=custom_id.stage,
        answer=picked(interaction),
        unit=None,
    )
    match, _ = await interaction.client.referee.act(request(interaction, "doctrine", custom_id.match), action)
    return _menus(interaction, match, custom_id, custom_id.stage)


def _menus(interaction: Interaction, match: Match, custom_id: CustomId, topic_name: str | None) -> Reply:
    """The topic in hand rides in the address, where a panel's has its stage."""
    text = doctrine.describe(match, interaction.user.id)
    here = CustomId("topic", custom_id.match, custom_id.wait, stage=topic_name or "")
    topics = [option(each.title, each.name, "", default=each.name == topic_name) for each in match.game.topics]
    items: list[ui.Item[ui.View]] = [ui.Select(custom_id=str(here), placeholder="Change a topic…", options=topics)]
    if topic_name:
        topic, side = doctrine.topic_named(match, topic_name), match.seats_of(interaction.user.id)[0].side
        now = Doctrine(match.info.doctrine.get(side, {})).on(topic)
        answers = [option(name, name, meaning, default=name == now) for name, meaning in topic.answers.items()]
        items.append(ui.Select(custom_id=str(replace(here, action="answer")), placeholder=topic.title, options=answers))
    items.append(ui.Button(label="Back to my draft", custom_id=str(replace(here, action="turn"))))
    return Reply(text, view_of(items))
