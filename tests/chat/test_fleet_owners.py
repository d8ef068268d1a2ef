"""In the lobby, a newcomer to a side changes the fleet that they find there only with a yes."""

import pytest


@pytest.fixture
async def lobby(server):
    """Blue has brought a carrier and left, and Red has taken the seat."""
    await server.gm.slash("game new")
    await server.blue.slash("game join", side="Blue")
    await server.blue.slash("fleet add", ships="carrier")
    question = await server.blue.slash("game leave")
    assert "Its fleet stays" in question.content
    await server.blue.click(question, "Leave")
    await server.red.slash("game join", side="Blue")
    return server


@pytest.mark.parametrize(
    ("command", "options", "decider"),
    [
        ("fleet remove", {"ships": "all"}, "blue"),
        ("fleet loadout", {"unit": "BF1", "text": "empty"}, "gm"),
        ("fleet add", {"ships": "destroyer"}, "blue"),
    ],
)
async def test_a_newcomer_needs_the_yes_of_the_fleets_owner_or_the_gm(lobby, command, options, decider):
    units = (await lobby.export())["units"]
    assert "needs a yes" in await lobby.red.say(command, **options)
    assert (await lobby.export())["units"] == units
    await getattr(lobby, decider).click(lobby.posts()[-1], "Yes")
    await lobby.red.slash(command, **options)
    assert (await lobby.export())["units"] != units
    assert "needs a yes" not in await lobby.red.say("fleet add", ships="destroyer")


async def test_its_owner_who_comes_back_and_a_player_whom_the_gm_seats_need_none(lobby):
    await lobby.red.confirm("game leave")
    await lobby.blue.slash("game join", side="Blue")
    assert "needs a yes" not in await lobby.blue.say("fleet add", ships="destroyer")
    await lobby.gm.confirm("gm replace", side="Blue", substitute=lobby.spectator.actor)
    assert "Removed" in await lobby.spectator.say("fleet remove", ships="all")
