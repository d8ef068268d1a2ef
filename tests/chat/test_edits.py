import pytest

from tests.games.fullthrust.ship_files import WORN


async def edit(server, text, reason="a test", **more):
    return await server.gm.say("gm edit", text=text, reason=reason, **more)


async def test_an_edit_is_posted_clears_ready_keeps_drafts_and_can_be_rewound(server):
    await server.begin()
    await server.blue.slash("orders", text="B2 +3")
    await server.blue.slash("ready")
    panel, before = await server.red.slash("turn"), (await server.export())["units"]
    await edit(server, "Kestrel at 30,10 hull -3; score Red +20; turns 9", "@everyone *mines*")
    post = server.posts()[-1]
    assert "hull 10 → 7" in post.content and "\\*mines\\*" in post.content and "@everyone" not in post.content
    assert post.attachments and server.pinged(post) == {server.blue.id, server.red.id}
    assert "Turn 1 of 9" in server.board().content and server.awaited() == [server.blue, server.red]
    assert "mines" in await server.spectator.say("log")
    assert "closed" in (await server.red.click(panel, "Ready")).content
    await server.restart()
    assert (await server.export())["scores"] == {"Blue": 0, "Red": 20}
    assert "B2 +3" in await server.blue.say("turn")
    await server.gm.slash("gm rewind")
    assert (await server.export())["units"] == before


async def test_an_edit_is_the_gms_and_is_all_or_nothing(server):
    await server.open()
    assert "not started" in await edit(server, "turns 3")
    await server.gm.confirm("gm end")
    await server.begin()
    posts, before = len(server.posts()), await server.export()
    assert "Only this game's GM" in await server.blue.say("gm edit", text="destroy R1", reason="why not")
    assert await server.blue.complete("gm edit", "text", "") == {}
    assert "`B2 hull 11`" in await edit(server, "B1 hull 1; B2 hull 11")
    assert "`reason`" in await edit(server, "B1 hull 1", reason=" ")
    assert "1 to 50" in await edit(server, "turns 3;" * 51)
    assert "not valid" in await edit(server, "add Red at 70,30", file=("fleet.toml", b"{oops"))
    assert (len(server.posts()), await server.export()) == (posts, before)


async def test_autocomplete_offers_a_units_edits_and_its_labels_work(server):
    await server.begin()
    assert "turns 8; B2 hull 10" in await server.gm.complete("gm edit", "text", "turns 8; kestrel hu")
    assert {"B1 remove", "B1 damage drive"} <= set(await server.gm.complete("gm edit", "text", ""))
    offers = await server.gm.complete("gm edit", "text", "reinforce")
    assert "**B3** joins Blue" in await edit(server, next(iter(offers.values())))


async def test_reinforcements_from_a_file_get_drafts_and_orders(server):
    await server.begin()
    await edit(server, "remove R1; remove R2; add Red at 70,30 velocity 2", file=("fleet.toml", WORN.encode()))
    assert "R3" in await server.red.say("turn")
    assert "Hull 12/20" in await server.spectator.say("unit", unit="Jackal")
    await server.red.slash("orders", text="R3 +1")
    await server.play_until("Turn 2")
    assert (await server.unit("R3"))["x"] == 67


async def test_the_wait_follows_the_units_and_an_edit_can_end_the_game(server):
    await server.begin()
    await edit(server, "R1 at 36,30; R2 at 36,24")
    await server.play_until("4A")
    [first] = server.awaited()
    letter = "B" if first is server.blue else "R"
    await edit(server, f"{letter}1 damage fcs damage fcs; {letter}2 damage fcs")
    assert server.awaited() == [server.red if first is server.blue else server.blue]
    await edit(server, "R1 at 300,0; R2 at 300,9")
    assert "4A" not in server.board().content and server.awaited()
    assert "**Blue** won" in await edit(server, "destroy R1; remove R2")
    assert "**Blue** won" in server.board().content and "dice secret" in server.posts()[-2].content
    assert "over" in await edit(server, "R1 return")


@pytest.mark.parametrize("pace", ["live", "standard"])
async def test_removing_the_starfighter_that_is_next_to_move(server, pace):
    await server.begin("patrol", pace)
    await server.play_until("Still to move")
    await server.ready_all()
    tag = server.board().content.partition("Still to move: ")[2][:2]
    await edit(server, f"remove {tag}")
    assert (await server.unit(tag))["status"] == "withdrawn"
    await server.play_until("Turn 2")


async def test_a_ship_added_during_deployment_is_deployed(server):
    await server.gm.slash("game new")
    for player in (server.blue, server.red):
        await player.slash("game join")
        await player.slash("fleet add", ships="destroyer")
    await server.gm.slash("game start")
    assert "0,0 to 120,80" in await edit(server, "add Blue raider at 130,40")
    await edit(server, "add Blue raider at 60,40; B1 at 50,40")
    await server.blue.slash("fleet deploy", text="B2 deploy 10,20")
    await server.play_until("1A")
    assert (await server.unit("B2"))["y"] == 20 and "B2" in await server.spectator.say("fleet list")
