"""Giving up and ending a game ask first."""

import pytest

from tests.chat.harness import buttons


@pytest.mark.parametrize(("who", "command", "winner"), [("red", "game concede", "Blue"), ("gm", "gm end", None)])
async def test_nothing_ends_until_it_is_confirmed(server, who, command, winner):
    await server.begin()
    player, posts = getattr(server, who), len(server.posts())
    question = await player.slash(command)
    assert not (await server.export())["over"]
    assert len(server.posts()) == posts
    await server.restart()
    await player.click(question, *buttons(question))
    record = await server.export()
    assert (record["over"], record["winner"]) == (True, winner)


async def test_a_question_left_open_lapses_with_its_step(server):
    await server.begin()
    concede, end = await server.red.slash("game concede"), await server.gm.slash("gm end")
    await server.ready_all()
    assert "did nothing" in (await server.red.click(concede, "Concede")).content
    assert "did nothing" in (await server.gm.click(end, "End the game")).content
    assert not (await server.export())["over"]


async def test_only_those_who_could_do_it_are_asked_and_checked_again(server):
    await server.begin()
    assert buttons(await server.spectator.slash("game concede")) == []
    concede, end = await server.red.slash("game concede"), await server.gm.slash("gm end")
    await server.gm.confirm("gm replace", side="Red", substitute=server.spectator.actor)
    await server.gm.slash("gm transfer", to=server.blue.actor)
    await server.red.click(concede, "Concede")
    assert "Only this game's GM" in (await server.gm.click(end, "End the game")).content
    assert not (await server.export())["over"]


async def test_ending_a_lobby_warns_that_it_is_for_good(server):
    await server.gm.slash("game new")
    assert "cannot be brought back" in await server.gm.say("gm end")
