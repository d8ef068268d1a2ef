"""Who may change which ships in the lobby, and how the channel hears of it."""

import pytest

from tests.games.fullthrust.ship_files import as_file, built


@pytest.fixture
async def lobby(server):
    await server.gm.slash("game new")
    for player, side in ((server.blue, "Blue"), (server.red, "Red"), (server.spectator, "Blue")):
        await player.slash("game join", side=side)
    await server.blue.click(server.posts()[-1], "Yes")
    return server


async def tags(server):
    return [unit["tag"] for unit in (await server.export())["units"]]


async def test_every_change_to_a_fleet_names_who_made_it(lobby):
    graser = ("SSD.json", as_file(built({"name": "graser", "class": 2})))
    for player, command, options, words in [
        (lobby.blue, "fleet add", {"ships": "carrier"}, "has added B1"),
        (lobby.blue, "fleet loadout", {"unit": "BF1", "text": "empty"}, "load-out of BF1"),
        (lobby.red, "fleet add", {"file": graser}, "has added R1"),
        (lobby.gm, "fleet allow", {}, "**R1** will fly without"),
        (lobby.gm, "fleet remove", {"ships": "B1"}, "has removed B1"),
    ]:
        await player.slash(command, **options)
        post = lobby.posts()[-1]
        assert post.content.startswith(player.mention) and words in post.content
        assert lobby.pinged(post) == set()
    assert f"{lobby.gm.mention} has removed B1" in await lobby.red.say("log")


async def test_team_mates_command_the_ships_that_they_brought(lobby):
    await lobby.spectator.slash("fleet add", ships="carrier, destroyer")
    await lobby.blue.slash("fleet add", ships="2 destroyer")
    await lobby.red.slash("fleet add", ships="destroyer")
    await lobby.gm.slash("game start")
    told = "\n".join(post.content for post in lobby.posts())
    assert f"{lobby.spectator.mention} commands B1, B2." in told
    assert f"{lobby.blue.mention} commands B3, B4." in told
    assert "is commanded by" in await lobby.blue.say("fleet deploy", text="B1 deploy 10,20 course 2 velocity 4")


async def test_a_team_mates_ships_are_not_mine_to_change(lobby):
    await lobby.spectator.slash("fleet add", ships="carrier")
    theirs = await tags(lobby)
    await lobby.blue.slash("fleet add", ships="destroyer")
    assert lobby.spectator.mention in await lobby.blue.say("fleet remove", ships="B1")
    assert lobby.spectator.mention in await lobby.blue.say("fleet loadout", unit="BF1", text="empty")
    await lobby.blue.slash("fleet remove", ships="all")
    assert await tags(lobby) == theirs


@pytest.mark.parametrize("name", ["Heron", "Heron, B3; too"])
async def test_more_ships_can_be_typed_after_a_label(lobby, name):
    await lobby.blue.slash("fleet add", file=("SSD.json", as_file(built() | {"name": name})))
    await lobby.blue.slash("fleet add", ships="2 destroyer")
    label = (await lobby.blue.complete("fleet remove", "ships", "heron"))["B1"]
    assert list(await lobby.blue.complete("fleet remove", "ships", f"{label}, B2")) == ["B1, B2"]
    await lobby.blue.slash("fleet remove", ships=f"{label}, B2")
    assert await tags(lobby) == ["B3"]
