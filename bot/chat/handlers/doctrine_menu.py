"""Changing doctrine by menu, from the panel."""

from functools import partial

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction, act, current_match, picked
from bot.chat.replies.reply import Reply
from bot.core.orders import Doctrine
from bot.referee.drafting import doctrine
from bot.referee.match import Match


async def show(interaction: Interaction, custom_id: CustomId) -> Reply:
    return _menus(interaction, await current_match(interaction, custom_id.match), custom_id, None)


async def pick_topic(interaction: Interaction, custom_id: CustomId) -> Reply:
    return _menus(interaction, await current_match(interaction, custom_id.match), custom_id, picked(interaction))


async def pick_answer(interaction: Interaction, custom_id: CustomId) -> Reply:
    topic_name, _ = custom_id.texts
    user, answer = interaction.user.id, picked(interaction)
    action = partial(doctrine.set_doctrine, user=user, topic_name=topic_name, answer=answer, unit=None)
    match, _ = await act(interaction, "doctrine", action, custom_id.match)
    return _menus(interaction, match, custom_id, topic_name)


def _menus(interaction: Interaction, match: Match, pressed: CustomId, topic_name: str | None) -> Reply:
    """The player's doctrine, with a menu of topics and, once one is picked, a menu of its answers."""
    text = doctrine.describe(match, interaction.user.id)
    custom_id = partial(CustomId, match=pressed.match, wait=pressed.wait, texts=(topic_name or "", ""))
    topics = [widgets.option(each.title, each.name, default=each.name == topic_name) for each in match.game.topics]
    items = [widgets.menu("Change a topic…", custom_id("topic"), topics)]
    if topic_name:
        topic = doctrine.topic_named(match, topic_name)
        side = match.seats_of(interaction.user.id)[0].side
        current = Doctrine(match.info.doctrine.get(side, {})).on(topic)
        answers = [widgets.option(name, name, means, default=name == current) for name, means in topic.answers.items()]
        items.append(widgets.menu(topic.title, custom_id("answer"), answers))
    items.append(widgets.button("Back to my draft", custom_id("turn")))
    return Reply(text, widgets.view_of(items))
