"""Writing ahead, pace and doctrine."""

import pytest

from tests.chat.scenarios import BROADSIDES, CARRIERS, scenario, to_activations

# Each monitor kills a buoy with a volley; nothing kills a monitor.
SLAUGHTER = scenario(
    Blue=[("monitor", 0, 0), ("monitor", 0, 1), ("monitor", 0, 2), ("monitor", 0, 3), ("buoy", 1, 1), ("buoy", 1, 2)],
    Red=[("monitor", 8, 0), ("monitor", 8, 1), ("monitor", 8, 2), ("monitor", 8, 3), ("buoy", 7, 1)],
).replace("hull = 60", "hull = 400")


async def shots(server, letter, turn=1):
    events = (await server.export())["events"]
    hits = [event for event in events if event["kind"] == "ShipHit" and event["turn"] == turn]
    return [(hit["firer"], hit["target"]) for hit in hits if hit["firer"].startswith(letter)]


async def plan(server, blue, red):
    for player, text in ((server.blue, blue), (server.red, red)):
        assert "❌" not in await player.say("plan", text=f"all -; {text}")
    await server.ready_all()


async def test_standard_is_the_default_pace(server):
    await server.gm.slash("game new", scenario="first-contact")
    assert "standard pace" in server.board().content


@pytest.mark.rule("SEQ-10")
async def test_battle_plans_alternate_in_the_order_written(server):
    await server.begin(BROADSIDES, pace="standard")
    await to_activations(server)
    assert server.awaited() == [server.blue, server.red]
    await server.blue.slash("activate", text="B2 fire R1; B1 fire R2")
    await server.red.slash("activate", text="R1 fire B2; R2 fire B2")
    assert await shots(server, "") == []
    await server.ready_all()
    assert await shots(server, "B") == [("B2", "R1"), ("B1", "R2")]
    assert "".join(firer[0] for firer, _ in await shots(server, "")) in ("BRBR", "RBRB")
    assert "by doctrine" not in server.posts()[-1].content


async def test_a_live_player_who_wrote_ahead_is_not_asked(server):
    await server.begin(BROADSIDES)
    await plan(server, "B1 fire R1; B2 fire R1", "R1 fire B1; R2 fire B1")
    assert "Turn 2" in server.board().content


async def test_players_of_different_paces_share_a_game(server):
    await server.begin(BROADSIDES, pace="standard")
    await server.blue.slash("pace", pace="live")
    await server.red.slash("pace", pace="express")
    await to_activations(server)
    for _ in range(2):
        assert server.awaited() == [server.blue]
        assert "step 4A" in server.board().content
        await server.blue.slash("ready")
    assert len(await shots(server, "")) == 4
    assert "Red by doctrine: activations" in "".join(post.content for post in server.posts())


async def test_a_plan_that_names_a_dead_target_falls_back(server):
    await server.begin(SLAUGHTER, pace="express")
    await plan(server, "B1 fire R5; B2 fire R5 else R4; B3 fire R5", "R1 fire B1")
    first, second, third, _ = await shots(server, "B")
    assert (first, second, third[0]) == (("B1", "R5"), ("B2", "R4"), "B3")
    assert "`B3 fire R5` could not be followed" in await server.blue.say("turn")
    assert "could not be followed" not in await server.red.say("turn")


async def test_a_break_stops_the_plan_once(server):
    await server.begin(SLAUGHTER, pace="express")
    await plan(
        server,
        "B1 fire R1; B2 fire R1; B3 fire R1; B4 fire R1; break if ship lost",
        "R1 fire B1; R2 fire B5; R3 hold; R4 hold",
    )
    assert server.awaited() == [server.blue]
    assert (await shots(server, ""))[-1] == ("R2", "B5")
    assert "Your plan stops here" in await server.blue.say("turn")
    await server.blue.slash("activate", text="B4 fire R2; break if ship lost")
    await server.blue.slash("ready")
    assert "Turn 2" in server.board().content
    assert (await shots(server, "B"))[-1] == ("B4", "R2")


async def test_what_was_written_ahead_ends_with_its_turn(server):
    await server.begin(BROADSIDES, pace="express")
    await plan(server, "B1 hold; B2 hold", "")
    await plan(server, "", "")
    assert await shots(server, "B", turn=1) == []
    assert len(await shots(server, "B", turn=2)) == 2


async def test_doctrine_is_set_for_a_side_and_for_a_unit(server):
    await server.begin(SLAUGHTER, pace="express")
    assert "nearest" in await server.red.complete("doctrine", "answer", "", topic="target")
    assert "takes one of these" in await server.red.say("doctrine", topic="target", answer="prettiest")
    assert "not yours" in await server.red.say("doctrine", topic="target", answer="nearest", unit="B1")
    await server.red.slash("doctrine", topic="Target", answer="biggest")
    assert "but R2 `nearest`" in await server.red.say("doctrine", topic="target", answer="nearest", unit="r2")
    await plan(server, "", "")
    targets = dict(await shots(server, "R"))
    assert targets.pop("R2") == "B5"
    assert set(targets.values()) <= {"B1", "B2", "B3", "B4"}


@pytest.mark.rule("INT-2", "INT-6")
async def test_stances_and_fight_or_continue_are_written_ahead(server):
    await server.begin(CARRIERS, pace="express")
    await server.blue.slash("plan", text="B1 launch BF1; BF1 close R1; BF1 attack R1; BF1 fight")
    await server.red.slash("plan", text="R1 launch RF1; RF1 escort R1; RF1 hold; RF1 intercept drive-off")
    await server.ready_all()
    assert "**BF1** turns to fight RF1, whose stance was drive-off" in await server.spectator.say("log", turn=1)


@pytest.mark.rule("INT-1")
async def test_a_live_player_answers_each_of_two_interceptions(server):
    await server.begin(CARRIERS)
    # Six escorts always stop a whole group, so the first is cut down to one.
    await server.gm.slash("gm edit", text="RF1 strength 1", reason="a weak escort")
    await server.blue.slash("plan", text="B1 launch BF1; BF1 close R1; BF1 attack R1")
    lines = (f"{tag} escort R1; {tag} hold; {tag} intercept drive-off" for tag in ("RF1", "RF2"))
    await server.red.slash("plan", text="R1 launch all; " + "; ".join(lines))
    await server.ready_all()
    for answer in ("continue", "fight"):
        assert "fight or continue" in server.board().content
        await server.blue.slash("declare", text=f"BF1 {answer}")
        await server.blue.slash("ready")
    assert "turns to fight RF2" in await server.spectator.say("log", turn=1)
