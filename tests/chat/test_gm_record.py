"""The record of what a GM has done."""

from tests.chat.records import back_up, files
from tests.chat.scenarios import BROADSIDES


async def test_the_record_follows_a_restore_and_the_page_names_the_gm(server):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm peek")
    file = await back_up(server)
    await server.gm.confirm("gm force")
    await server.gm.slash("gm rewind")
    for _ in range(3):
        await server.gm.slash("gm peek")
        await server.gm.confirm("gm end")
        await server.gm.slash("gm restore", file=file)
    await server.gm.confirm("gm end")
    report = server.posts()[-1]
    assert "1 rewind, 4 looks at sealed orders, 1 forced step, 1 backup, 3 restores." in report.content
    _, page = await files(report)
    assert "someone" not in page
    assert (page.count("The GM has looked at"), page.count("The GM has restored")) == (4, 3)


async def test_another_games_record_is_left_out(server):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm peek")
    await back_up(server)
    await server.gm.confirm("gm end")
    await server.begin(BROADSIDES)
    file = await back_up(server)
    await server.gm.confirm("gm end")
    await server.gm.slash("gm restore", file=file)
    kinds = [event["kind"] for event in (await server.export())["events"]]
    assert kinds == ["BackedUp", "Ended", "Restored"]


async def test_an_edits_reason_is_never_taken_for_a_kind_or_a_unit(server):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm edit", text="R1 at 9,0", reason="ByDoctrine")
    assert "**The GM has edited the game**: ByDoctrine" in server.posts()[-1].content
    await server.gm.slash("gm edit", text="R1 at 8,0", reason="B2")
    assert "edited" not in await server.blue.say("log", unit="B2")
