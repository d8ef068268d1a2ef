"""An empty counter changes fleets in movement and between rounds, through the real bot."""

import pytest

from tests.chat.wars import events, play, war

pytestmark = pytest.mark.rule("5H.33")


async def assignments(server):
    return [(each["step"], each["squadron"], each["fleet"]) for each in await events(server, "Assigned")]


async def test_a_counter_goes_to_a_fleet_that_is_formed_in_movement(server):
    await server.begin(war(["0201 4xCA"], ["0209 FF"]), pace="standard")
    await play(server.blue, "B1 split 2xCA to 0203; B2 hold; movement: BH4 assign B2")
    assert ("3", "BH4", "B2") in await assignments(server)


async def test_a_counter_is_assigned_between_rounds(server):
    await server.begin(war(["0204 9xCA"], ["0206 9xCA"]), pace="standard")
    await play(server.blue, "B1 move 0206")
    await play(server.blue, "B1 stay; BH4 assign B1", "declare")
    await play(server.red, "R1 stay; RH4 assign R1", "declare")
    assert {("4D", "BH4", "B1"), ("4D", "RH4", "R1")} <= set(await assignments(server))
    assert len(await events(server, "RoundFought")) > 1
    assert "could not be followed" not in await server.blue.say("log", turn=1)
