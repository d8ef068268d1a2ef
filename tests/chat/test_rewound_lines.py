"""A rewind loses no written line and no pause, and brings back no dice of a later turn."""

import pytest

from tests.chat.scenarios import BROADSIDES, CARRIERS, armada, letters, scenario, to_activations


async def rewind_to(server, wait):
    await server.gm.click(await server.gm.slash("gm rewind", to=wait), "Rewind")


async def test_lines_that_were_written_or_deleted_after_an_edit_stay_so(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("orders", text="B2 +1")
    before = await server.unit("R1")
    await server.gm.slash("gm edit", text="R1 at 9,0", reason="a slip")
    await server.blue.slash("orders", text="B1 S1+1; B2 clear")
    await server.gm.slash("gm rewind")
    panel = await server.blue.say("turn")
    assert await server.unit("R1") == before
    assert "✏️ `B1 S1+1`" in panel
    assert "✏️ `B2" not in panel


async def test_a_line_outlasts_an_edit_and_the_step_that_closed_after_it(server):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm edit", text="R1 at 9,0", reason="a slip")
    await server.blue.slash("orders", text="B1 +1")
    await server.ready_all()
    await rewind_to(server, "#1")
    assert "✏️ `B1 +1`" in await server.blue.say("turn")


async def test_a_line_that_was_written_after_a_concession_outlasts_its_undoing(server):
    await server.open(scenario(Blue=[("gunboat", 0, 0)], Red=[("gunboat", 8, 0)], Green=[("gunboat", 0, 8)]))
    for player in (server.blue, server.red, server.spectator):
        await player.slash("game join")
    await server.gm.slash("game start")
    await server.spectator.confirm("game concede")
    await server.blue.slash("orders", text="B1 +2")
    await server.gm.confirm("gm end")
    await rewind_to(server, "#1")
    assert server.awaited() == [server.blue, server.red, server.spectator]
    assert "✏️ `B1 +2`" in await server.blue.say("turn")


@pytest.mark.parametrize("pace", ["live", "standard", "express"])
async def test_each_later_turn_gets_its_drafts_back_and_still_asks(server, pace):
    await server.begin(scenario(Blue=[("gunboat", 0, 0)], Red=[("gunboat", 60, 0)]), pace)
    await server.play_until("Turn 2")
    await server.blue.slash("orders", text="B1 +1")
    await server.play_until("Turn 3")
    await server.blue.slash("orders", text="B1 +2")
    await rewind_to(server, "1")
    assert "later steps and turns are kept" in server.posts()[-1].content
    assert "✏️ `B1" not in await server.blue.say("turn")
    await server.restart()
    for turn, line in (("Turn 2", "B1 +1"), ("Turn 3", "B1 +2")):
        await server.play_until(turn)
        assert server.blue in server.awaited()
        assert f"✏️ `{line}`" in await server.blue.say("turn")
        assert line not in await server.red.say("turn")


async def test_an_answer_to_a_later_step_comes_back_when_that_step_asks_again(server):
    await server.begin(BROADSIDES, "standard")
    await to_activations(server)
    await server.blue.slash("plan", text="B2 fire R1; B1 fire R1")
    await server.play_until("Turn 2")
    await rewind_to(server, "1")
    await server.ready_all()
    assert server.blue in server.awaited()
    panel = await server.blue.say("turn")
    assert -1 < panel.find("✏️ `B2 fire R1") < panel.find("✏️ `B1 fire R1")


async def test_a_plan_keeps_the_lines_that_had_run_beside_those_written_since(server):
    await server.begin(BROADSIDES)
    first, second = await to_activations(server)
    own, enemy = letters(server, first)
    await first.slash("activate", text=f"{own}1 fire {enemy}1")
    await first.slash("plan", text=f"{own}2 fire {enemy}2")
    assert server.awaited() == [second]
    await server.gm.slash("gm rewind")
    panel = await first.say("turn")
    assert f"✏️ `{own}1 fire {enemy}1" in panel
    assert f"✏️ `{own}2 fire {enemy}2" in panel


async def test_a_kept_line_that_is_not_asked_for_again_is_reported(server):
    await server.begin(CARRIERS)
    await server.blue.slash("orders", text="B1 launch BF1")
    await server.ready_all()
    await server.blue.slash("plan", text="BF1 attack R1")
    await server.play_until("Turn 2")
    await rewind_to(server, "1")
    await server.blue.slash("orders", text="all hold")
    await server.play_until("Turn 2")
    assert "`BF1 attack R1` was written before the rewind, and is left out" in await server.blue.say("turn")


@pytest.mark.parametrize(("battle", "told"), [(BROADSIDES, "**B1** `+1` to"), (armada(16), "The moves of B1")])
async def test_a_preview_has_the_movement(server, battle, told):
    await server.begin(battle, "express")
    await server.blue.slash("orders", text="B1 +1")
    if battle == BROADSIDES:
        await server.red.slash("orders", text="R1 ftl")
    await server.play_until("Turn 2")
    assert told in await server.gm.say("gm rewind", to="1")


@pytest.mark.parametrize("ending", ["game concede", "gm end"])
async def test_a_pause_outlasts_an_ending_and_its_rewind(server, ending):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm pause")
    await (server.gm if ending == "gm end" else server.red).confirm(ending)
    await server.gm.slash("gm rewind")
    await server.wait(hours=72)
    assert "The clock is paused" in server.board().content
    assert (await server.export())["rolls"] == []
    await server.gm.slash("gm resume")
    assert f"<t:{server.env.now().timestamp() + 24 * 3600:.0f}:R>" in server.board().content


async def test_no_seen_dice_of_a_later_turn_come_again(server):
    await server.begin(scenario(turns=6, Blue=[("gunboat", 0, 0)], Red=[("gunboat", 90, 0)]), "express")
    await server.play_until("Turn 4")
    seen = {roll["hash"] for roll in (await server.export())["rolls"] if roll["turn"] >= 2}
    await rewind_to(server, "2")
    assert "The dice of turn 3 have been seen" in server.posts()[-1].content
    await server.play_until("Turn 5")
    record = await server.export()
    again = {roll["hash"] for roll in record["rolls"] if roll["turn"] >= 2}
    assert (len(seen), len(again), seen & again) == (2, 3, set())
    assert seen <= {each["hash"] for each in record["dice"] if each["secret"]}
