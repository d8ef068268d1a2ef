"""In Full Thrust, what a player wrote or was shown is what runs, and every choice is in a menu."""

import pytest

from tests.chat.harness import values
from tests.chat.scenarios import CARRIERS, scenario

JUMPER = scenario(Blue=[("gunboat", 0, 0)], Red=[("gunboat", 8, 0), ("buoy", 200, 0)]).replace(
    "[designs.gunboat]", "[designs.gunboat]\nftl = true"
)
RAID = scenario(Blue=[("gunboat", 0, 0)], Red=[("carrier", 10, 0)]).replace('"2 beam1"', '"beam1", "beam2 all"')


async def strike_unescorted_carrier(server, interception, escorts):
    """At 2C, RF1 has only just launched. It is about to escort R1, and to intercept BF1."""
    await server.begin(CARRIERS, "standard")
    await server.gm.slash("gm edit", text=f"RF1 strength {escorts}", reason="earlier losses")
    await server.blue.slash("orders", text="B1 hold; B1 launch BF1")
    await server.red.slash("orders", text="R1 hold; R1 launch RF1")
    await server.ready_all()
    await server.red.slash("plan", text=f"RF1 escort R1; attacks: RF1 hold; intercepts: RF1 intercept {interception}")
    return await server.blue.slash("orders", text="BF1 close R1; BF1 attack R1")


async def story_of_turn(server):
    await server.play_until("Turn 2")
    return await server.blue.say("log", turn=1)


@pytest.mark.rule("INT-2", "INT-6")
async def test_fight_can_be_picked_before_the_interceptor_is_an_escort(server):
    panel = await strike_unescorted_carrier(server, "pursue", 1)
    assert "if intercepted" in panel.content
    panel = await server.blue.select(panel, "unit", "responses BF1")
    assert values(panel, "If intercepted") == ["BF1 continue", "BF1 fight"]
    await server.blue.select(panel, "If intercepted", "BF1 fight")
    assert "**BF1** turns to fight RF1" in await story_of_turn(server)


@pytest.mark.rule("INT-5", "INT-7")
@pytest.mark.parametrize(("line", "fights"), [("BF1 retaliate", True), ("BF1 hold", False)])
async def test_whether_to_hit_back_is_picked_for_the_group_and_binds_its_part(server, line, fights):
    panel = await strike_unescorted_carrier(server, "drive-off", 1)
    panel = await server.blue.select(panel, "unit", "responses BF1")
    panel = await server.blue.select(panel, "If intercepted", "BF1 continue")
    panel = await server.blue.select(panel, "unit", "retaliation BF1")
    await server.blue.select(panel, "Driven off", line)
    story = await story_of_turn(server)
    assert "**RF1** drives off" in story
    assert ("Dogfight: " in story) == fights


async def test_fire_is_not_previewed_at_a_ship_that_will_have_left_by_ftl(server):
    await server.begin(JUMPER, "express")
    assert "`B1 fire R1" in await server.blue.say("orders", text="B1 -")
    await server.red.slash("plan", text="R1 -; R1 ftl; activation: R1 hold")
    await server.blue.slash("plan", text="activation: B1 hold")
    await server.ready_all()
    assert "fire R1" not in await server.blue.say("orders", text="B1 -")


@pytest.mark.rule("SEQ-15")
async def test_a_mount_used_for_point_defence_is_left_out_of_the_fire_line(server):
    await server.begin(RAID, "standard")
    await server.blue.slash("orders", text="B1 hold")
    await server.red.slash("plan", text="R1 -; R1 launch RF1; RF1 to 4,0; attacks: RF1 hold")
    await server.play_until("point defence")
    await server.blue.slash("declare", text="B1 pd RF1 pds beam1")
    panel = await server.blue.say("activate", text="B1 fire R1 beam1 beam2")
    assert "2 dice" in panel
    assert "`beam1` is on point defence, so only `beam2` fires" in panel
    await server.ready_all()
    assert "ran only in part" in await server.blue.say("turn")
    story = await story_of_turn(server)
    assert "B1 beam2 → R1, 10.0 mu: 2 dice" in story
    assert "B1 beam1 → R1" not in story


@pytest.mark.rule("ATK-9")
@pytest.mark.parametrize(("line", "fires"), [("BF1 attack RF1", True), ("BF1 hold", False)])
async def test_a_parting_shot_is_picked_before_the_foe_is_known_to_break_away(server, line, fires):
    # Attack fighters kill only on a 6, with no re-roll, so both groups outlast the first turn's dogfight.
    await server.begin(CARRIERS.replace('"standard"', '"attack"'), "standard")
    await server.blue.slash("plan", text="B1 -; B1 launch BF1; BF1 stay; attacks: BF1 hold")
    await server.red.slash("plan", text="R1 -; R1 launch RF1; RF1 to 0,0; RF1 dogfight BF1")
    await server.blue.slash("plan", text="defence: B1 hold")
    await server.play_until("Turn 2")
    await server.red.slash("plan", text="RF1 to 0,-12")
    await server.play_until("fighter missions")
    panel = await server.blue.select(await server.blue.slash("orders", text="BF1 stay"), "unit", "parting BF1")
    await server.blue.select(panel, "Parting shot", line)
    await server.ready_all()
    assert ("BF1 → RF1, 0.0 mu" in await server.blue.say("log", turn=2)) == fires


async def test_a_declared_attack_cannot_be_held_and_the_refusal_says_so(server):
    await server.begin(scenario(Blue=[("gunboat", 0, 0)], Red=[("carrier", 10, 0), ("gunboat", 8, 0)]), "standard")
    await server.blue.slash("orders", text="B1 hold")
    await server.red.slash("plan", text="R1 -; R2 -; R1 launch RF1; RF1 close B1; attacks: RF1 attack B1")
    await server.play_until("point defence")
    assert "must make the attack that it declared" in await server.red.say("activate", text="RF1 hold")
