"""A line that another has spoilt is flagged, and never dropped unseen."""

from tests.chat.wars import QUIET


async def test_a_flagged_line_outlasts_the_next_one_and_can_come_good(server):
    await server.begin(QUIET, "standard")
    await server.blue.slash("orders", text="B build none; BH2 assign B2; BH2 buy 2")
    await server.blue.slash("orders", text="BH2 assign B1")
    assert "⚠️ `BH2 buy 2`" in await server.blue.say("orders", text="B2 hold")
    assert "⚠️ `BH2 buy 2`" in await server.blue.say("orders", text="B build FF")
    await server.blue.slash("orders", text="BH2 assign B2")
    await server.blue.slash("ready")
    assert (await server.unit("BH2"))["strength"] == 2
