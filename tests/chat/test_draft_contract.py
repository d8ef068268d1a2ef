"""What a player writes, and is shown, is what runs."""

import re

import pytest

from bot.referee.drafting import addressing
from tests.chat.harness import buttons, values
from tests.chat.scenarios import BROADSIDES, CARRIERS, scenario, to_activations
from tests.chat.test_panel import edit_sheet, written
from tests.chat.test_plans import SLAUGHTER, plan, shots

THREE = scenario(
    Blue=[("gunboat", 0, 0), ("gunboat", 0, 2), ("gunboat", 0, 4)], Red=[("gunboat", 8, 0), ("gunboat", 8, 2)]
)


def battle_plan(panel):
    return re.findall(r"(?m)^(?:✏️|▫️|⚙️) `(.*?)`", panel.content.partition("**Activations**")[2])


def suggested(panel):
    return re.findall(r"(?m)^▫️ `(.*?)`", panel.content)


def units(lines):
    return [line.split()[0] for line in lines]


async def at_activations(server, source=THREE, pace="standard"):
    await server.begin(source, pace=pace)
    await to_activations(server)
    return await server.blue.slash("turn")


async def test_a_line_deleted_from_the_text_holds_and_the_other_suggestions_stay_suggestions(server):
    shown = battle_plan(await at_activations(server))
    gone = shown[1]
    panel = await server.blue.submit(*await edit_sheet(server.blue, lambda text: text.replace(gone, "")))
    assert written(panel) == [f"{gone.split()[0]} hold"]
    assert units(battle_plan(panel)) == units(shown)
    await server.ready_all()
    assert [firer for firer, _ in await shots(server, "B")] == units([shown[0], shown[2]])


async def test_lines_moved_in_the_text_reorder_the_plan_without_becoming_written(server):
    shown = battle_plan(await at_activations(server))
    panel = await server.blue.submit(*await edit_sheet(server.blue, lambda _: "\n".join(["activation:", *shown[::-1]])))
    assert (units(battle_plan(panel)), written(panel)) == (units(shown[::-1]), [])


@pytest.mark.parametrize("choice", ["fire R1", "fire R2", "hold"])
async def test_a_pick_from_the_menu_keeps_the_ships_place(server, choice):
    panel = await at_activations(server)
    order = units(battle_plan(panel))
    panel = await server.blue.select(panel, "unit", f"activation {order[-1]}")
    panel = await server.blue.select(panel, "Fire", f"{order[-1]} {choice}")
    assert units(battle_plan(panel)) == order
    assert units(battle_plan(await server.blue.click(panel, f"Reset {order[-1]}"))) == order


async def test_a_suggested_plan_runs_as_it_was_shown(server):
    shown = battle_plan(await at_activations(server))
    await server.ready_all()
    assert [f"{firer} fire {target}" for firer, target in await shots(server, "B")] == shown


async def test_all_reaches_every_ship_that_can_fire_even_from_point_defence(server):
    fleets = {"Blue": [("gunboat", 0, 0), ("monitor", 0, 14)], "Red": [("carrier", 6, 0), ("gunboat", 8, 8)]}
    await server.begin(scenario(**fleets).replace('"30 beam1"', '"beam1"'), pace="standard")
    await server.red.slash("plan", text="R1 launch RF1; R2 -; RF1 close B1; RF1 attack B1")
    await server.blue.slash("orders", text="all -")
    await server.play_until("step 3B")
    assert [value for value in values(await server.blue.slash("turn"), "unit") if "defence" in value] == ["defence B1"]
    assert sorted(written(await server.blue.slash("activate", text="all fire R2"))) == ["B1 fire R2", "B2 fire R2"]


async def test_a_ship_named_all_hands_takes_its_own_order(server):
    await server.begin(BROADSIDES.replace("Kestrel", "All Hands"))
    assert written(await server.blue.slash("orders", text="all hands +1")) == ["B1 +1"]


async def test_notices_head_every_panel_until_the_player_answers(server):
    await server.begin(SLAUGHTER, pace="express")
    await plan(server, "B1 fire R5; B2 fire R5", "R1 fire B1")
    for panel in (await server.blue.say("turn"), await server.blue.say("orders", text="B1 -")):
        assert re.match(r"⚠️ `B2 fire R5` could not be followed: .*destroyed.* Doctrine gave `B2 fire R\d", panel)
    assert "`B2 fire R5` could not be followed" in await server.blue.say("ready")
    await server.red.slash("ready")
    assert "`B2 fire R5`" not in await server.blue.say("turn")


async def test_a_line_for_a_unit_with_nothing_to_decide_has_a_notice(server):
    await server.begin(scenario(Blue=[("gunboat", 0, 0)], Red=[("gunboat", 40, 0)]), pace="express")
    await plan(server, "B1 fire R1", "")
    assert (await server.blue.say("turn")).startswith("⚠️ `B1 fire R1` could not be followed: ")


async def test_notices_that_do_not_fit_are_all_attached(server):
    ships = 40
    fleet = [("gunboat", 0, number) for number in range(ships)]
    await server.begin(scenario(Blue=fleet, Red=[("gunboat", 90, 0)]), pace="express")
    await plan(server, "all fire R1", "")
    panel = await server.blue.slash("turn")
    [file] = [each for each in panel.attachments if each.filename == "notices.txt"]
    text = (await file.read()).decode()
    assert all(f"B{number} fire R1" in text for number in range(1, ships + 1))
    assert panel.content.startswith("⚠️ `B1 fire R1`") and "Ready" in buttons(panel)


async def test_at_live_pace_one_ready_fires_one_ship(server):
    await server.begin(THREE)
    await server.red.slash("pace", pace="express")
    await to_activations(server)
    panel = await server.blue.slash("turn")
    for unit in units(battle_plan(panel)):
        panel = await server.blue.select(panel, "unit", f"activation {unit}")
        panel = await server.blue.select(panel, "Fire", f"{unit} fire R2")
    for fired in (1, 2):
        await server.blue.slash("ready")
        assert len(await shots(server, "B")) == fired
        assert server.awaited() == [server.blue]


async def test_what_doctrine_will_choose_is_a_forecast_and_its_rule_can_be_changed_on_the_panel(server):
    await server.begin(SLAUGHTER, pace="express")
    panel = await server.red.slash("turn")
    assert "⚙️ `R2 fire" in panel.content and "target `best`" in panel.content
    page = await server.red.select(await server.red.click(panel, "Doctrine"), "topic", "target")
    page = await server.red.select(page, "Whom to shoot", "nearest")
    panel = await server.red.click(page, "Back to my draft")
    assert "target `nearest`" in panel.content
    assert "⚙️ `R2 fire B5" in panel.content or "⚙️ `R1 fire B5" in panel.content


async def test_a_mount_taken_from_another_line_is_named(server):
    await server.begin(CARRIERS.replace('"fcs", "pds"', '"fcs", "2 pds"'))
    await server.red.slash("plan", text="R1 launch all; RF1 close B1; RF2 close B1; RF1 attack B1; RF2 attack B1")
    await server.blue.slash("orders", text="B1 hold")
    await server.play_until("step 3B")
    await server.blue.slash("declare", text="B1 pd RF1")
    reply = await server.blue.say("declare", text="B1 pd RF2 pds-b")
    assert "That changes `B1 pd RF1 pds-a pds-b` to `B1 pd RF1 pds-a`." in reply


async def test_a_team_mates_edit_leaves_the_suggestions_that_were_shown(server):
    await server.begin("carrier-strike", pace="standard")
    await server.gm.slash("game assign", player=server.spectator.actor, units="B2 B4 B6")
    shown = suggested(await server.spectator.slash("turn"))
    await server.blue.slash("orders", text="B1 launch none; B1 P2+2; B3 S2; B5 -4")
    assert suggested(await server.spectator.slash("turn")) == shown
    course = (await server.unit("B6"))["course"]
    await server.ready_all()
    turn = re.match(r"B6 ([PS])(\d)", next(line for line in shown if line.startswith("B6")))
    points = int(turn[2]) * {"P": -1, "S": 1}[turn[1]] if turn else 0
    assert ((await server.unit("B6"))["course"] - course - points) % 12 == 0


async def test_suggestions_left_in_the_text_stay_as_they_were(server):
    await server.open("narrow-front", "standard")
    for player in (server.blue, server.red):
        await player.slash("game join")
    await server.gm.slash("game start")
    [player] = server.awaited()
    shown = suggested(await player.slash("turn"))
    kept = [line for line in shown if " build " in line]
    text = "\n".join(["production:", *kept, "movement:"])
    assert len(kept) == 1 < len(shown)
    assert suggested(await player.submit(*await edit_sheet(player, lambda _: text))) == kept


async def test_the_units_that_cannot_follow_a_line_for_all_share_one_refusal(server):
    await at_activations(server, THREE.replace("at = [8, 2]", "at = [11.9, -1]"))
    reply = await server.blue.say("activate", text="all fire R2")
    assert reply.count("❌") == 1 and re.search(r"leaves out B[23], B[23]\. ", reply) and "✏️ `B1 fire R2`" in reply


@pytest.mark.parametrize(("typed", "kept"), [("B1 +2", "B1 +2"), ("B1 +2 oops", "B1 +1"), ("B1 hold", "B1 -")])
async def test_text_sent_without_its_heading_is_for_the_step_shown(server, typed, kept):
    await server.begin(BROADSIDES, pace="standard")
    await server.blue.slash("orders", text="B1 +1")
    panel = await server.blue.submit(*await edit_sheet(server.blue, lambda _: typed))
    assert sorted(written(panel)) == [kept, "B2 -"]


async def test_too_many_lines_for_all_are_refused_before_the_rest_are_spelt_out(server, monkeypatch):
    await server.begin(BROADSIDES, pace="standard")
    spelt, for_each_unit = [], addressing.for_each_unit
    monkeypatch.setattr(addressing, "for_each_unit", lambda *line: spelt.append(line) or for_each_unit(*line))
    assert "limit of 600 lines" in await server.blue.say("orders", text="all -;" * 600)
    assert len(spelt) == 301  # two ships each
