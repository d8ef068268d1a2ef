"""A group that meets two escorts answers each of them (INT-2)."""

import pytest

from tests.chat.scenarios import CARRIERS

pytestmark = pytest.mark.rule("INT-2")


async def intercepted_twice(server, pace, plan):
    """RF1 and then RF2, of one fighter each, pursue the six of BF1."""
    await server.begin(CARRIERS, pace)
    await server.gm.slash("gm edit", text="RF1 strength 1; RF2 strength 1", reason="earlier losses")
    strike = f"B1 launch BF1; BF1 close R1; BF1 attack R1; {plan}"
    guard = "R1 launch all; RF1 escort R1; RF2 escort R1; RF1 hold; RF2 hold"
    assert "❌" not in await server.blue.say("plan", text=strike)
    assert "❌" not in await server.red.say("plan", text=f"{guard}; RF1 intercept pursue; RF2 intercept pursue")
    await server.ready_all()


async def assert_passed_one_and_fought_the_other(server):
    await server.play_until("Turn 2")
    story = await server.blue.say("log", turn=1)
    assert "**RF1** pursues, and blocks 2 of BF1" in story
    assert "**BF1** turns to fight RF2" in story
    assert "could not be followed" not in story


@pytest.mark.parametrize("pace", ["live", "standard", "express"])
async def test_lines_written_ahead_can_name_the_escort(server, pace):
    await intercepted_twice(server, pace, "BF1 fight RF2; BF1 continue")
    await assert_passed_one_and_fought_the_other(server)


async def test_a_live_player_is_asked_only_about_the_escort_that_no_line_names(server):
    await intercepted_twice(server, "live", "BF1 fight RF2")
    assert server.awaited() == [server.blue]
    assert "fight or continue" in server.board().content
    await server.blue.slash("declare", text="BF1 continue RF1")
    await server.ready_all()
    assert "fight or continue" not in server.board().content
    await assert_passed_one_and_fought_the_other(server)
