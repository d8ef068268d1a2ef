"""Changing doctrine by menu, from the panel."""

from dataclasses import replace
from functools import partial

from discord import ui

from bot.chat.base import Call, game_here, request
from bot.chat.components import Address, option, picked, view_of
from bot.chat.replies import Reply
from bot.core.orders import Doctrine
from bot.referee.drafting import doctrine
from bot.referee.match import Match


async def show(call: Call, at: Address) -> Reply:
    return _menus(call, await game_here(call, at.match), at, None)


async def pick_topic(call: Call, at: Address) -> Reply:
    return _menus(call, await game_here(call, at.match), at, picked(call))


async def pick_answer(call: Call, at: Address) -> Reply:
    action = partial(doctrine.set_doctrine, user=call.user.id, topic_name=at.stage, answer=picked(call), unit=None)
    match, _ = await call.client.referee.act(request(call, "doctrine", at.match), action)
    return _menus(call, match, at, at.stage)


def _menus(call: Call, match: Match, at: Address, topic_name: str | None) -> Reply:
    """The topic in hand rides in the address, where a panel's has its stage."""
    text = doctrine.describe(match, call.user.id)
    here = Address("topic", at.match, at.wait, stage=topic_name or "")
    topics = [option(each.title, each.name, "", default=each.name == topic_name) for each in match.game.topics]
    items: list[ui.Item[ui.View]] = [ui.Select(custom_id=str(here), placeholder="Change a topic…", options=topics)]
    if topic_name:
        topic, side = doctrine.topic_named(match, topic_name), match.seats_of(call.user.id)[0].side
        now = Doctrine(match.info.doctrine.get(side, {})).on(topic)
        answers = [option(name, name, meaning, default=name == now) for name, meaning in topic.answers.items()]
        items.append(ui.Select(custom_id=str(replace(here, action="answer")), placeholder=topic.title, options=answers))
    items.append(ui.Button(label="Back to my draft", custom_id=str(replace(here, action="turn"))))
    return Reply(text, view_of(items))
