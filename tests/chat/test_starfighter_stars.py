"""Each player has a Star, however the sides are shared and the options are set."""

import pytest

from tests.chat.test_starfighter import mission

pytestmark = pytest.mark.rule("SF-14", "SF-5")


async def stars(server):
    return [unit["tag"] for unit in (await server.export())["units"] if unit["star"]]


async def seat(server, **sides):
    for side, players in sides.items():
        for player in players:
            await player.slash("game join", side=side)
    await server.gm.slash("game computer")
    await server.gm.slash("game start")


async def test_a_team_mate_has_a_star_of_their_own(server):
    await server.open("patrol", pace="standard")
    await seat(server, Blue=[server.blue])
    assert await stars(server) == ["B1", "R1"]

    server.channel = server.guild.create_text_channel("teams")
    await server.open("patrol", pace="standard")
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game assign", player=server.spectator.actor, units="B2")
    await seat(server, Red=[server.red])
    assert await stars(server) == ["B1", "B2", "R1"]
    assert any("Stars: B1, B2" in post.content for post in server.posts())


async def test_a_star_that_the_scenario_names_is_its_players_only_one(server):
    text = mission(Blue=["B1 5 5 N", "B2 6 5 N"], Red=["R1 5 20 S"]).replace('tag = "B2"', 'tag = "B2"\nstar = true')
    await server.begin(text)
    assert await stars(server) == ["B2", "R1"]


@pytest.mark.parametrize("side", ["Blue", "Red"])
async def test_solo_from_the_settings_leaves_the_player_the_only_star(server, side):
    await server.open("patrol", pace="express")
    await server.gm.slash("game settings", option="solo", value="on")
    await seat(server, **{side: [server.blue]})
    star = f"{side[0]}1"
    assert await stars(server) == [star]
    await server.blue.slash("ready")
    rolled = {roll["unit"] for roll in (await server.export())["rolls"] if roll["purpose"] == "throttle"}
    assert rolled == {"B1", "B2", "R1", "R2"} - {star}


async def test_turning_solo_off_gives_the_enemy_its_star(server):
    await server.open("gauntlet", pace="express")
    await server.gm.slash("game settings", option="solo", value="off")
    await seat(server, Blue=[server.blue])
    assert await stars(server) == ["B1", "R1"]


async def test_the_computers_wingman_on_a_persons_side_is_no_star(server):
    await server.open("patrol", pace="standard")
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game computer", units="B2")
    await seat(server, Red=[server.red])
    assert await stars(server) == ["B1", "R1"]
