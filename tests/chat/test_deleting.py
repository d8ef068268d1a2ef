"""`/game delete`."""

from tests.chat.members import manager
from tests.chat.scenarios import BROADSIDES
from tests.chat.stored import places_with, tables


async def begin_with_playing_gm(server):
    await server.open(BROADSIDES)
    await server.gm.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    await server.gm.slash("game start")


async def test_it_asks_first_and_then_leaves_nothing_of_that_game_and_all_of_another(server):
    other = server.neighbour(shard=0)
    await other.begin(BROADSIDES)
    kept = await other.export()
    await server.begin(BROADSIDES)
    await server.play_until("Turn 2")
    question = await server.gm.slash("game delete")
    assert "Turn 2" in await server.blue.say("status")
    assert "is deleted" in (await server.gm.click(question, "Delete the game")).content
    assert places_with(server, server.channel.id) == places_with(server, server.blue.id) == set()
    assert f"{server.gm.mention} has deleted" in server.posts()[-1].content
    assert server.channel.pinned_messages() == []
    assert "no game in this channel" in await server.blue.say("status")
    assert await other.export() == kept


async def test_a_deleted_games_buttons_do_nothing_to_the_next_game(server):
    await server.open(BROADSIDES)
    second_question = await server.gm.slash("game delete")
    await server.gm.confirm("game delete")
    await server.open(BROADSIDES)
    assert "already been moved or deleted" in (await server.gm.click(second_question, "Delete the game")).content
    assert len(tables(server)["games"]) == 1


async def test_a_player_may_not_but_a_channel_manager_may(server):
    await server.begin(BROADSIDES)
    assert "Only this game's GM" in await server.blue.say("game delete")
    await manager(server).confirm("game delete")
    assert tables(server)["games"] == []


async def test_an_earlier_game_is_deleted_by_its_number(server):
    await server.begin(BROADSIDES)
    await server.gm.confirm("gm end")
    await server.begin("first-contact")
    await server.gm.confirm("game delete", game="1")
    assert "no winner" not in await server.gm.say("game list")
    assert server.awaited() == [server.blue, server.red]


async def test_a_gm_who_plays_needs_an_opponents_yes(server):
    await begin_with_playing_gm(server)
    assert "is kept" in (await server.gm.confirm("game delete")).content
    assert server.pinged(server.posts()[-1]) == {server.red.id}
    assert "already asked" in (await server.gm.confirm("game delete")).content
    assert "Only this game's GM" in await server.spectator.say("game delete")
    assert len(tables(server)["games"]) == 1
    await server.red.confirm("game delete", game="1")
    assert tables(server)["games"] == []


async def test_the_opponents_yes_is_still_needed_once_the_game_is_over(server):
    await begin_with_playing_gm(server)
    await server.red.confirm("game concede")
    assert "is kept" in (await server.gm.confirm("game delete")).content


async def test_a_request_lapses_when_the_step_closes(server):
    await begin_with_playing_gm(server)
    await server.gm.confirm("game delete")
    await server.ready_all()
    assert "Only this game's GM" in await server.red.say("game delete")


async def test_a_gm_who_plays_the_computer_deletes_alone(server):
    await server.open(BROADSIDES)
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    await server.gm.confirm("game delete")
    assert places_with(server, server.gm.id) == set()
