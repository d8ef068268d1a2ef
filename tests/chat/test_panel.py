"""The panel: its recap, menus and text form."""

from tests.chat.harness import buttons, values
from tests.chat.scenarios import BROADSIDES, CARRIERS, to_activations


async def test_the_panel_opens_with_what_happened_since_the_last_look(server):
    await server.begin(CARRIERS, pace="standard")
    await server.red.slash("orders", text="R1 launch RF1")
    await server.ready_all()
    assert "**R1** launches RF1." in await server.blue.say("turn")
    assert "launches" not in await server.blue.say("turn")


async def test_menus_turn_and_speed_a_ship_and_reset_it(server):
    await server.begin(pace="standard")
    panel = await server.blue.select(await server.blue.slash("turn"), "unit", "orders B1")
    panel = await server.blue.select(panel, "Turn", next(line for line in values(panel, "Turn") if "P1" in line))
    assert values(panel, "Speed") == [f"B1 P1{speed}" for speed in ("+3", "+2", "+1", "", "-1", "-2", "-3")]
    panel = await server.blue.select(panel, "Speed", "B1 P1-3")
    assert "✏️ `B1 P1-3`" in panel.content
    assert "✏️ `" not in (await server.blue.click(panel, "Reset B1")).content


async def test_the_turn_and_speed_menus_keep_a_roll_wherever_there_is_thrust_for_it(server):
    await server.begin(pace="standard")
    await server.blue.slash("orders", text="B1 roll")
    panel = await server.blue.select(await server.blue.slash("turn"), "unit", "orders B1")
    assert {"B1 roll P1", "B1 P2", "B1 -"} <= set(values(panel, "Turn"))
    panel = await server.blue.select(panel, "Turn", "B1 roll P1")
    assert values(panel, "Speed")[:4] == ["B1 P1+3", "B1 roll P1+2", "B1 roll P1+1", "B1 roll P1"]


async def test_the_text_form_is_prefilled_and_survives_a_restart(server):
    await server.begin(BROADSIDES, pace="standard")
    await server.blue.slash("plan", text="B1 +1; B2 +1; B2 fire R1")
    shown = await server.blue.click(await server.blue.slash("turn"), "Edit as text")
    assert shown.modal["components"][0]["component"]["value"].startswith(
        "orders:\nB1 +1\nB2 +1\nactivation:\nB2 fire R1"
    )
    await server.restart()
    panel = await server.blue.submit(shown, "Orders:\r\nB1 +2\r\nB2 +9\r\nactivation:\r\nB1 hold")
    assert [line.split("`")[1] for line in panel.content.splitlines() if line.startswith("✏️")] == [
        "B2 +1",
        "B1 +2",
        "B2 hold",
        "B1 hold",
    ]
    assert "needs 9 thrust" in panel.content
    assert "Ready" in buttons(panel)


def written(panel):
    return [line.split("`")[1] for line in panel.content.splitlines() if line.startswith(("✏️", "⚠️ `"))]


async def edit_sheet(player, change):
    shown = await player.click(await player.slash("turn"), "Edit as text")
    return shown, change(shown.modal["components"][0]["component"]["value"])


async def test_a_typo_in_the_sheet_keeps_the_old_line_and_a_deleted_line_stays_deleted(server):
    await server.begin(CARRIERS)
    assert "takes `B1 launch BF1 BF2` out" in await server.blue.say("orders", text="B1 +1")
    panel = await server.blue.submit(*await edit_sheet(server.blue, lambda text: text.replace("+1", "+9")))
    assert written(panel) == ["B1 +1"]
    panel = await server.red.submit(*await edit_sheet(server.red, lambda text: text.replace("R1 launch RF1 RF2", "")))
    assert written(panel) == ["R1 launch none", "R1 -"]


async def test_an_unchanged_sheet_changes_nothing_and_a_late_one_is_handed_back(server):
    await server.begin(BROADSIDES, pace="express")
    assert written(await server.blue.submit(*await edit_sheet(server.blue, str))) == []
    shown, text = await edit_sheet(server.blue, lambda text: text + "\nB1 fire R2")
    await server.ready_all()
    late = await server.blue.submit(shown, text)
    assert (await late.attachments[-1].read()).decode() == text


async def test_a_line_written_while_the_sheet_is_open_is_not_lost(server):
    await server.begin(BROADSIDES)
    shown, _ = await edit_sheet(server.blue, str)
    await server.blue.slash("plan", text="B2 fire R1")
    assert written(await server.blue.submit(shown, "B1 +1")) == ["B1 +1", "B2 fire R1"]


async def test_a_battle_plan_is_retargeted_reordered_and_given_a_break_from_the_panel(server):
    await server.begin(BROADSIDES, pace="standard")
    await to_activations(server)
    panel = await server.blue.slash("activate", text="B1 fire R1; B2 fire R1")
    panel = await server.blue.select(await server.blue.select(panel, "unit", "activation B1"), "Fire", "B1 fire R2")
    assert written(panel) == ["B1 fire R2", "B2 fire R1"]
    panel = await server.blue.click(await server.blue.select(panel, "unit", "activation B2"), "B2 first")
    panel = await server.blue.select(panel, "Breaks", "break if ship lost")
    assert written(panel) == ["B2 fire R1", "B1 fire R2", "break if ship lost"]
    assert written(await server.blue.select(panel, "Breaks", "break clear")) == ["B2 fire R1", "B1 fire R2"]
